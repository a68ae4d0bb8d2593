"""The dial's push switch. A pulse counter takes its edges, so a short press survives a redraw.

An interrupt would wait for the screen's bus, and its bounce would fill the queue of 8 that the
buzzer's timer needs.
"""

from time import ticks_ms  # type: ignore[attr-defined]

from machine import Counter, Pin

from scorekey.chips.esp32.dial import FILTER_NS
from scorekey.clock import elapsed

_LONGEST_GUESS_MS = 100  # so that a long wait for the radio does not turn a press into a hold


class Button:
    """The counter keeps no times, so an edge is known only to lie between two looks.

    The switch is taken to have closed at the first, and to have last moved at the second.
    """

    def __init__(self, gpio: int) -> None:
        self.moved_at = 0
        self._pin = Pin(gpio, Pin.IN, Pin.PULL_UP)
        both = Counter.RISING | Counter.FALLING
        self._counter = Counter(1, self._pin, edge=both, filter_ns=FILTER_NS)
        self._edges, self._closed_at = 0, -1
        self._looked_at: int = ticks_ms()

    def is_closed(self) -> bool:
        return not self._pin()

    @property
    def closed_at(self) -> int:
        edges, now = self._counter.value(), ticks_ms()
        if edges != self._edges:
            if self._closed_at < 0 and (edges - self._edges > 1 or self.is_closed()):
                unseen_ms = min(elapsed(now, self._looked_at), _LONGEST_GUESS_MS)
                self._closed_at = elapsed(now, unseen_ms)  # that long ago, across a wrap too
            self._edges, self.moved_at = edges, now
        self._looked_at = now
        return self._closed_at

    @closed_at.setter
    def closed_at(self, ms: int) -> None:
        self._closed_at = ms
