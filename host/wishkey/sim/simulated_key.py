"""The firmware's `Key` on an in-memory cable."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from scorekey import settings
from scorekey.buzzer import Cues
from scorekey.key import Key
from shared_rules import wire
from wishkey.boards.firmware import build, key_words, language_names
from wishkey.boards.models import MODELS
from wishkey.link.link import Sink
from wishkey.link.switchboard import Switchboard
from wishkey.sim.gestures import Gesture
from wishkey.table.seating import Holder

if TYPE_CHECKING:
    from scorekey.buzzer import Notes
    from scorekey.drawing.screen import Painter

AnyKey = TypeVar("AnyKey", bound=Key)


def new_painter(model: str = "pico") -> "Painter":
    module = import_module(f"scorekey.drawing.{MODELS[model]['display']}.painter")
    painter: Painter = module.Painter()
    return painter


def power_on(kind: type[AnyKey], stored: dict[str, object], now_ms: int, model: str) -> AnyKey:
    """Start a key that has these settings in its flash."""
    completed = settings.complete(stored, MODELS[model])
    return kind(completed, language_names(), key_words, build(), new_painter(model), now_ms)


def new_key(stored: dict[str, object], now_ms: int, model: str = "pico") -> Key:
    return power_on(Key, stored, now_ms, model)


def touch(key: Key, gesture: Gesture, now_ms: int) -> None:
    if gesture.kind == "turn":
        key.turn(gesture.clicks, now_ms)
    elif gesture.kind == "press":
        key.press(now_ms)
    else:
        key.hold(now_ms)


class PolledKey(ABC):
    """A key on CPython, which does nothing between two calls to `poll`."""

    key: Key

    def __init__(self, now_ms: Callable[[], int]) -> None:
        self._clock, self._waited_ms = now_ms, 0

    def do(self, gesture: Gesture) -> None:
        touch(self.key, gesture, self._now_ms())
        self.poll()

    def wait(self, ms: int) -> None:
        self._waited_ms += ms
        self.poll()

    @abstractmethod
    def poll(self) -> None:
        """Do what a board's main loop does, until the key has nothing more to do."""

    def _now_ms(self) -> int:
        return self._clock() + self._waited_ms


class SimulatedKey(PolledKey):
    """A key plugged into `switchboard`. `wrap` may put noise on both directions of its cable."""

    def __init__(
        self,
        switchboard: Switchboard,
        holder: Holder,
        wrap: Callable[[Sink], Sink] = lambda sink: sink,
    ) -> None:
        super().__init__(switchboard.now_ms)
        self._inbox = bytearray()
        self._cues = Cues()
        self.sound: tuple[int, Notes] = 0, ()  # how many its buzzer has begun, and the last
        self._start({"id": holder.id}, "pico")
        self.link = switchboard.attach("simulated key", wrap(self._inbox.extend), holder.kind)
        self._send = wrap(lambda data: switchboard.hear(self.link, data))

    def become(self, model: str) -> None:
        """Change boards. The settings and the question stay, but a half-made choice does not."""
        if model != self.model:
            view = self.key.view
            self._start(self.key.settings, model)
            if view:
                self.key.receive(wire.encode(wire.TO_KEY, {**view}), self._now_ms())
            self.poll()

    def poll(self) -> None:
        while True:
            now, received = self._now_ms(), bytes(self._inbox)
            self._inbox.clear()
            self.key.receive(received, now)
            self.key.tick(now)
            if "buzzer" in MODELS[self.model]["pins"] and (notes := self._cues.due(self.key)):
                self.sound = self.sound[0] + 1, notes
            line = self.key.status_line(now)
            if not line:
                return
            self._send(line)

    def _start(self, stored: dict[str, object], model: str) -> None:
        self.model, self.key = model, new_key(stored, self._now_ms(), model)
        self.key.can_leave = False
