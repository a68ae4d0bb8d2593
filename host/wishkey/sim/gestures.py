"""The three things that a hand can do to a key."""

from dataclasses import dataclass
from typing import Literal, Protocol


@dataclass(frozen=True)
class Gesture:
    kind: Literal["turn", "press", "hold"]
    clicks: int = 0


PRESS, HOLD = Gesture("press"), Gesture("hold")


class Touchable(Protocol):
    """A key that takes simulated gestures."""

    def do(self, gesture: Gesture) -> None: ...

    def wait(self, ms: int) -> None:
        """Advance the key's clock, without really waiting."""
