"""Which GPIO pins can carry a key's wires, and where they are on a Pico."""

from collections.abc import Mapping

from wishkey.boards.models import PICO, Model
from wishkey.boards.ui import Pins
from wishkey.refusal import Refusal

GPIO = {
    "rp2": (*range(23), *range(26, 30)),  # 23 to 25 serve the board itself
    "esp32": (*range(1, 19), 21, *range(38, 43), 47, 48),  # others serve USB, memory or starting
}

# A Pico's 40 pins, from pin 1: a GPIO number, or a name.
HEADER: tuple[int | str, ...] = (
    *(0, 1, "GND", 2, 3, 4, 5, "GND", 6, 7, 8, 9, "GND", 10, 11, 12, 13, "GND", 14, 15),
    *(16, 17, "GND", 18, 19, 20, 21, "GND", 22, "RUN", 26, 27, "GND", 28),
    *("ADC_VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)


def checked_pins(asked: Mapping[str, object], model: Model = PICO) -> Pins:
    pins = {}
    for name in model["pins"]:
        gpio = asked.get(name)
        if type(gpio) is not int or gpio not in GPIO[model["chip"]]:
            raise Refusal("pins_unknown")
        pins[name] = gpio
    if len(set(pins.values())) < len(pins):
        raise Refusal("pins_shared")
    if model["chip"] == "rp2":  # an ESP32 can lead a bus to any pins
        _check_bus(pins)
    return pins


def _check_bus(pins: Pins) -> None:
    # The pins take turns: SDA and SCL of one I2C bus, then of the other. SPI's turns are of eight.
    if "sda" in pins and (pins["sda"] % 2 or pins["scl"] % 4 != pins["sda"] % 4 + 1):
        raise Refusal("pins_no_bus")
    if "sck" in pins and (pins["sck"] % 4 != 2 or pins["mosi"] & 0b1011 != pins["sck"] & 8 | 3):
        raise Refusal("pins_no_spi")
