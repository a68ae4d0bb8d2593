"""The dial's push switch. An interrupt times its edges, so a short press survives a redraw."""

from time import ticks_ms  # type: ignore[attr-defined]

from machine import Pin


class Button:
    """Notes when the switch first closed and when it last moved; `Controls` judges them."""

    def __init__(self, gpio: int) -> None:
        self.closed_at = -1  # until the switch closes; `Controls` sets it back
        self.moved_at = 0
        self._pin = Pin(gpio, Pin.IN, Pin.PULL_UP)
        self._pin.irq(self._on_edge, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)

    def is_closed(self) -> bool:
        return not self._pin()

    def _on_edge(self, _pin: Pin) -> None:
        self.moved_at = ticks_ms()
        if self.closed_at < 0 and not self._pin():
            self.closed_at = self.moved_at
