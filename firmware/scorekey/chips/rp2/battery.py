"""Whether the cells are low, on a Pico W wired as docs/guide/batteries.md says.

The pins that measure the supply also run the radio, so this is only for before the radio starts.
"""

from machine import ADC, Pin

LOW_MV = 3 * 1150  # alkaline cells have about a fifth left, and NiMH ones less

_ENABLE, _SENSE = 25, 29  # a third of VSYS is on the second pin while the first is high
_DIODE_MV = 300
_REFERENCE_MV = 3300
_SAG_MV = 66  # for each closed contact: the dial's 10k pull-ups hang on the reference's 200 ohms
_LEAST_MV = 1800  # a Pico does not run on less, so such a reading is not of its supply
_SAMPLES = 16


def is_low(contacts: "list[int]") -> bool:
    """`contacts` are the dial's pins. USB holds VSYS far above the limit, whatever the cells do."""
    Pin(_ENABLE, Pin.OUT, value=1)
    sense = ADC(_SENSE)
    closed = sum(not Pin(gpio, Pin.IN, Pin.PULL_UP)() for gpio in contacts)
    reading = sum(sense.read_u16() for _ in range(_SAMPLES)) // _SAMPLES
    supply_mv: int = reading * 3 * (_REFERENCE_MV - closed * _SAG_MV) >> 16
    return _LEAST_MV <= supply_mv < LOW_MV - _DIODE_MV
