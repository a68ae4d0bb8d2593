import machine
import pytest

from scorekey.drawing.oled.size import NORMAL
from scorekey.drivers.oled import ADDRESSES, CHECK_MS, POWER_UP_MS, Display
from scorekey.settings import SCREENS, complete
from tools.drivers.oled import Oled
from wishkey.boards.models import PICO

FIVE, SIX = NORMAL.counter_frame(5, "hint"), NORMAL.counter_frame(6, "hint")


def attached(chip="ssd1306", address=0x3C, set_as=None, upside_down=False):
    stored = {"screen": set_as or chip, "upside_down": upside_down}
    oled, display = Oled(chip), Display(complete(stored, PICO), 0)
    machine.devices[address] = oled.receive
    display.show(FIVE, False, POWER_UP_MS)
    return oled, display


@pytest.mark.parametrize("address", ADDRESSES)
@pytest.mark.parametrize("chip", SCREENS)
def test_each_chip_shows_the_frame_at_either_address_by_its_own_commands(chip, address):
    oled, display = attached(chip, address)
    assert oled.glass() == FIVE.pages
    display.show(SIX, False, POWER_UP_MS)
    assert (oled.glass(), oled.undefined) == (SIX.pages, [])


def test_the_model_shows_a_wrongly_chosen_chip():
    assert attached("sh1106", set_as="ssd1306")[0].glass() != FIVE.pages


def test_an_ssd1309_has_no_charge_pump_to_switch_on():
    assert attached("ssd1309", set_as="ssd1306")[0].undefined == [0x8D]
    assert not any(map(any, attached("ssd1306", set_as="ssd1309")[0].glass()))


def test_a_screen_mounted_upside_down_can_be_turned():
    turned = [bytes(int(f"{b:08b}"[::-1], 2) for b in page[::-1]) for page in FIVE.pages[::-1]]
    assert attached(upside_down=True)[0].glass() == turned


def test_only_what_changed_is_sent():
    oled, display = attached()
    whole = oled.pixels_received
    display.show(NORMAL.counter_frame(5, "hint"), False, POWER_UP_MS)
    assert oled.pixels_received == whole == 1024
    display.show(SIX, False, POWER_UP_MS)
    assert 0 < oled.pixels_received - whole < 160


def test_it_dims_when_idle_and_wakes_at_once():
    oled, display = attached()
    bright = oled.contrast
    display.show(FIVE, True, 2 * CHECK_MS)
    assert oled.contrast < bright
    display.show(SIX, False, 2 * CHECK_MS + 1)
    assert (oled.contrast, oled.glass()) == (bright, SIX.pages)


def test_a_loose_screen_is_missed_and_set_up_afresh_when_it_is_back():
    oled, display = attached()
    del machine.devices[0x3C]
    display.show(SIX, False, 200)
    assert display.is_missing
    oled.power_on()
    machine.devices[0x3C] = oled.receive
    display.show(SIX, False, 2 * CHECK_MS)
    assert (display.is_missing, oled.glass()) == (False, SIX.pages)


def test_a_screen_that_lost_power_unnoticed_comes_back_when_the_key_is_woken():
    oled, display = attached()
    oled.power_on()
    display.show(FIVE, True, 2 * CHECK_MS)
    display.show(FIVE, False, 2 * CHECK_MS + 1)
    assert oled.glass() == FIVE.pages


def test_pins_that_cannot_carry_i2c_are_a_missing_screen():
    display = Display(complete({"pins": {"sda": 5, "scl": 4}}, PICO), 0)
    display.show(FIVE, False, POWER_UP_MS)
    assert display.is_missing


def test_a_screen_that_is_switched_off_comes_back_with_the_newest_frame():
    oled, display = attached()
    display.switch_off()
    assert not oled.is_on
    display.show(SIX, False, POWER_UP_MS)
    assert oled.glass() == SIX.pages
