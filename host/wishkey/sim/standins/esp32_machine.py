"""Stands in for the ESP32-S3's `machine`, where it differs from a Pico's."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from wishkey.sim.standins import machine
else:
    import machine

PWM, Timer, devices = machine.PWM, machine.Timer, machine.devices
_EDGES = machine.Pin.IRQ_RISING | machine.Pin.IRQ_FALLING


class Pin(machine.Pin):
    def __init__(self, gpio: int, mode: int = -1, pull: int = -1, **value: int) -> None:
        if gpio not in range(49) or gpio in range(22, 26):
            raise ValueError("invalid pin")
        super().__init__(gpio, mode, pull, **value)

    def irq(self, handler: "Callable[[Pin], None]", trigger: int = _EDGES) -> None:  # type: ignore[override]
        """There is no `hard`."""
        super().irq(handler, trigger)  # type: ignore[arg-type]


class I2C(machine.I2C):
    def __init__(self, bus: int, *, sda: Pin, scl: Pin, freq: int = 400_000) -> None:
        if bus not in (0, 1):
            raise ValueError("I2C doesn't exist")


class SPI(machine.SPI):
    def __init__(self, bus: int, baudrate: int, *, sck: Pin, mosi: Pin, miso: None) -> None:
        if bus not in (1, 2):
            raise ValueError("SPI doesn't exist")


class Counter:
    """A pulse counter. Its filter is too short for bounce, so this one counts every edge."""

    RISING, FALLING = 1, 2

    def __init__(self, unit: int, pin: Pin, *, edge: int = RISING, filter_ns: int = 0) -> None:
        self._count = 0
        self._watch(pin, lambda: int(bool(edge & (Counter.RISING if pin() else Counter.FALLING))))

    def value(self) -> int:
        return self._count

    def _watch(self, pin: Pin, step: "Callable[[], int]") -> None:
        def count(_pin: object) -> None:
            self._count += step()

        machine.handlers[pin.gpio] = (pin, count, _EDGES)


class Encoder(Counter):
    """Each edge counts up or down by the other pin's level, as the port sets the counter up."""

    def __init__(self, unit: int, a: Pin, b: Pin, *, phases: int = 1, filter_ns: int = 0) -> None:
        if phases != 4:
            raise NotImplementedError("only four phases are modelled")
        self._count = 0
        self._watch(a, lambda: 1 if a() != b() else -1)
        self._watch(b, lambda: 1 if a() == b() else -1)
