"""Stands in for the board's `machine` module, on MicroPython's unix port and on CPython.

It is a Pico's, and `esp32_machine` builds on it. Whoever plays the outside world calls `drive` to
move a pin, fills `devices` with what is on the I2C bus, and hears the rest by `listeners`.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_EIO = 5

levels: dict[int, int] = {}  # of pins that something outside drives
pulled_up: set[int] = set()
handlers: "dict[int, tuple[Pin, Callable[[Pin], None], int]]" = {}
devices: "dict[int, Callable[[bytes], None]]" = {}  # by address
analogue: dict[int, int] = {}  # what the converter reads on each pin, of 65,535
outputs: dict[int, int] = {}  # the levels that the board itself drives
# Each is called with ("pin", GPIO, LEVEL), ("pwm", GPIO, HERTZ, DUTY) or ("spi", BYTES).
listeners: "list[Callable[..., None]]" = []
running: "list[Timer]" = []


def drive(gpio: int, level: int) -> None:
    """Set a pin's level from outside, and run its interrupt handler at once."""
    before, levels[gpio] = _read(gpio), level
    if gpio in handlers and _read(gpio) != before:
        pin, handler, trigger = handlers[gpio]
        if trigger & (Pin.IRQ_RISING if level else Pin.IRQ_FALLING):
            handler(pin)


def idle() -> None:
    import time  # its stand-in imports this module

    time.sleep_ms(1)  # type: ignore[attr-defined]


def _tell(*news: "Any") -> None:
    for listener in listeners:
        listener(*news)


def _read(gpio: int) -> int:
    # A contact only ever pulls a pin down, so without its pull-up the pin never reads high.
    return levels.get(gpio, 1) if gpio in pulled_up else 0


class Pin:
    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8

    def __init__(
        self, gpio: int, mode: int = -1, pull: int = -1, *, value: "int | None" = None
    ) -> None:
        self.gpio = gpio
        if pull == Pin.PULL_UP:
            pulled_up.add(gpio)
        elif mode != -1:
            pulled_up.discard(gpio)
        if mode == Pin.OUT:
            outputs[gpio] = outputs.get(gpio, 0)
            self(outputs[gpio] if value is None else value)
        elif mode == Pin.IN:
            outputs.pop(gpio, None)

    def __call__(self, level: "int | None" = None) -> int:
        if level is not None and self.gpio in outputs:
            outputs[self.gpio] = int(bool(level))
            _tell("pin", self.gpio, outputs[self.gpio])
        return outputs[self.gpio] if self.gpio in outputs else _read(self.gpio)

    value = __call__

    def irq(self, handler: "Callable[[Pin], None]", trigger: int = 12, hard: bool = False) -> None:
        handlers[self.gpio] = (self, handler, trigger)


class Timer:
    """It runs out only when whoever plays the outside world finds it `running`, and calls it."""

    ONE_SHOT = 0

    def __init__(self, number: int) -> None:
        if number not in range(4):
            raise ValueError("invalid Timer number")

    def init(self, *, mode: int, period: int, callback: "Callable[[Timer], None]") -> None:
        self.period, self.callback = period, callback
        self.left_us = 1000 * period
        if self not in running:
            running.append(self)


class PWM:
    def __init__(self, pin: Pin, *, freq: int = 1000, duty_u16: int = 0) -> None:
        self._gpio, self._hertz = pin.gpio, freq
        self.duty_u16(duty_u16)

    def freq(self, hertz: int) -> None:
        self._hertz = hertz
        self.duty_u16(self._duty)

    def duty_u16(self, duty: int) -> None:
        self._duty = duty
        _tell("pwm", self._gpio, self._hertz, duty)


class SPI:
    def __init__(self, bus: int, baudrate: int, *, sck: Pin, mosi: Pin, miso: None) -> None:
        if (sck.gpio & 0b1011, mosi.gpio & 0b1011) != (8 * bus + 2, 8 * bus + 3):
            raise ValueError("bad SCK or MOSI pin")

    def write(self, data: bytes) -> None:
        _tell("spi", data)


class ADC:
    def __init__(self, gpio: int) -> None:
        self._gpio = gpio

    def read_u16(self) -> int:
        return analogue.get(self._gpio, 0)


class I2C:
    def __init__(self, bus: int, sda: Pin, scl: Pin, freq: int = 400_000) -> None:
        if sda.gpio % 4 != 2 * bus or scl.gpio % 4 != 2 * bus + 1:
            raise ValueError("bad SDA or SCL pin")

    def scan(self) -> list[int]:
        return sorted(devices)

    def writeto(self, address: int, data: bytes) -> int:
        if address not in devices:
            raise OSError(_EIO)
        devices[address](bytes(data))
        return len(data)
