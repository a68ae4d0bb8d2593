"""The rotary dial, on the chip's pulse counter, which counts whatever the processor is doing."""

from machine import Encoder, Pin

FILTER_NS = 12_800  # the most that the counter allows: enough for a spike, but not for bounce
# Where each pair of levels (A * 2 + B) lies in the clockwise cycle 11, 01, 00, 10.
_PHASES = b"\x02\x01\x03\x00"


class Dial:
    """Counts as a Pico's does: quarter steps become a click only on reaching a detent.

    The counter takes every edge of both pins, so bounce moves it back and forth and cancels out.
    """

    def __init__(self, a: int, b: int, steps_per_click: int = 4, rest_level: int = 1) -> None:
        if steps_per_click not in (1, 2, 4) or rest_level not in (0, 1):
            raise ValueError("steps_per_click is 1, 2 or 4, and rest_level 0 or 1")
        self.stirred = False  # set when `position` finds any step, even one that makes no click
        pin_a, pin_b = Pin(a, Pin.IN, Pin.PULL_UP), Pin(b, Pin.IN, Pin.PULL_UP)
        self._counter = Encoder(0, pin_a, pin_b, phases=4, filter_ns=FILTER_NS)
        self._steps = steps_per_click
        self._count = self._clicks = 0
        past = (_PHASES[pin_a() << 1 | pin_b()] - (0 if rest_level else 2)) % steps_per_click
        self._detent = -past  # the count at the last detent reached, or else at the one below
        # After power-on between two detents, settling into one is not a click.
        self._anchored = not past

    @property
    def position(self) -> int:
        count = self._counter.value()
        if count != self._count:
            self._count, self.stirred = count, True
            self._follow(count)
        return self._clicks

    def _follow(self, count: int) -> None:
        steps = self._steps
        if not self._anchored:
            if 0 < count - self._detent < steps:
                return
            self._detent += steps if count > self._detent else 0
            self._anchored = True
        travel = count - self._detent
        clicks = travel // steps if travel > 0 else -(-travel // steps)
        self._clicks += clicks
        self._detent += clicks * steps
