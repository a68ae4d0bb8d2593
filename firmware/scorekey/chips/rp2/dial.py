"""The rotary dial, decoded in hard interrupts so that no click is lost during a redraw."""

from machine import Pin

# Where each pair of levels (A * 2 + B) lies in the clockwise cycle 11, 01, 00, 10.
_PHASES = b"\x02\x01\x03\x00"


class Dial:
    """Counts clicks in `position`: signed, and rising when A leads B.

    `steps_per_click` is 4 for a full-step part and 2 for a half-step one. `rest_level` is what
    both pins read in a detent of a full-step part.

    Quarter steps are summed, and become a click only on reaching a detent. Contact bounce and a
    dial that falls back then cancel out, with no timing involved.
    """

    def __init__(self, a: int, b: int, steps_per_click: int = 4, rest_level: int = 1) -> None:
        if steps_per_click not in (1, 2, 4) or rest_level not in (0, 1):
            raise ValueError("steps_per_click is 1, 2 or 4, and rest_level 0 or 1")
        self.position = 0
        self.stirred = False  # set by every step, even one that makes no click
        self._a = Pin(a, Pin.IN, Pin.PULL_UP)
        self._b = Pin(b, Pin.IN, Pin.PULL_UP)
        self._steps = steps_per_click
        self._rest = 0 if rest_level else 2
        self._phase = _PHASES[self._a() << 1 | self._b()]
        self._travel = 0
        self._direction = 1
        # After power-on between two detents, settling into one is not a click.
        self._anchored = (self._phase - self._rest) % self._steps == 0
        for pin in (self._a, self._b):
            pin.irq(self._on_edge, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)

    def _on_edge(self, _pin: Pin) -> None:
        # A hard interrupt handler may not allocate: small integers only.
        phase = _PHASES[self._a() << 1 | self._b()]
        step = (phase - self._phase) & 3
        if not step:
            return
        self._phase, self.stirred = phase, True
        if step == 2:  # an edge went unseen; the dial most likely kept its direction
            self._travel += 2 * self._direction
        else:
            self._direction = 2 - step
            self._travel += self._direction
        if (phase - self._rest) % self._steps == 0:
            if self._anchored:
                self.position += self._travel // self._steps
            self._travel = 0
            self._anchored = True
