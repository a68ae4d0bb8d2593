"""Which GPIO pins can carry a key's wires, and where they are on a Pico."""

from collections.abc import Mapping

from wishkey.boards.models import PICO
from wishkey.boards.ui import Pins
from wishkey.refusal import Refusal

GPIO = (*range(23), *range(26, 30))  # 23 to 25 serve the board itself

# A Pico's 40 pins, from pin 1: a GPIO number, or a name.
HEADER: tuple[int | str, ...] = (
    *(0, 1, "GND", 2, 3, 4, 5, "GND", 6, 7, 8, 9, "GND", 10, 11, 12, 13, "GND", 14, 15),
    *(16, 17, "GND", 18, 19, 20, 21, "GND", 22, "RUN", 26, 27, "GND", 28),
    *("ADC_VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)


def checked_pins(asked: Mapping[str, object]) -> Pins:
    pins = {}
    for name in PICO["pins"]:
        gpio = asked.get(name)
        if type(gpio) is not int or gpio not in GPIO:
            raise Refusal("pins_unknown")
        pins[name] = gpio
    if len(set(pins.values())) < len(pins):
        raise Refusal("pins_shared")
    # The pins take turns: SDA and SCL of one bus, then of the other.
    if pins["sda"] % 2 or pins["scl"] % 4 != pins["sda"] % 4 + 1:
        raise Refusal("pins_no_bus")
    return pins
