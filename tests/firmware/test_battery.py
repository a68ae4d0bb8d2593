import machine
import pytest

from scorekey.chips.rp2 import battery
from wishkey.boards.models import PICO

CONTACTS = [PICO["pins"]["dial_a"], PICO["pins"]["dial_b"], PICO["pins"]["switch"]]


def is_low(vsys, closed=0):
    """Each closed contact draws 3.3 V over 10k through the reference's 200 ohms."""
    machine.levels.update(dict.fromkeys(CONTACTS[:closed], 0))
    reference = 3.3 / (1 + closed * 200 / 10_000)
    machine.analogue[29] = round(vsys / 3 / reference * 0xFFFF)
    return battery.is_low(CONTACTS)


@pytest.mark.parametrize("closed", range(4))
@pytest.mark.parametrize(("cell", "low"), [(1.5, False), (1.16, False), (1.14, True), (0.8, True)])
def test_cells_are_low_at_the_same_voltage_wherever_the_dial_rests(cell, low, closed):
    assert is_low(3 * cell - 0.3, closed) == low


@pytest.mark.parametrize("vsys", [4.4 - 0.3, 5.25, 0])
def test_neither_usb_power_nor_a_senseless_reading_is_a_low_battery(vsys):
    assert not is_low(vsys)
