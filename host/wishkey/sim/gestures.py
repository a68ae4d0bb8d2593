"""The three things that a hand can do to a key."""

from dataclasses import dataclass
from typing import Literal, Protocol


@dataclass(frozen=True)
class Gesture:
    kind: Literal["turn", "press", "hold"]
    clicks: int = 0


PRESS, HOLD = Gesture("press"), Gesture("hold")


class Touchable(Protocol):
    """A key that a finger can work."""

    def do(self, gesture: Gesture) -> None: ...

    def wait(self, ms: int) -> None:
        """Let time pass for the key, without anyone really waiting."""
