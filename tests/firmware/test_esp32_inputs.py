"""The ESP32's dial and switch, on the stand-in for its pulse counters."""

from itertools import accumulate

import machine
import pytest

from scorekey.drivers.controls import HOLD_MS, STILL_MS
from tests.firmware.bench import SWITCH, Bench
from tools.dial_traces import FAMILIES, trace
from tools.drivers.esp32_counter import Dial, positions


@pytest.mark.parametrize("family", FAMILIES)
def test_the_count_is_right_and_no_other_position_ever_shows(family):
    for index in range(100):  # the benchmark's are the first 11
        one = trace(family, index)
        true, seen = [0, *accumulate(one.clicks)], positions(one)
        rest = iter(true)
        assert seen[-1] == true[-1] and all(position in rest for position in seen), one.name


def test_a_dial_that_cannot_exist_is_an_error():
    with pytest.raises(ValueError, match="steps_per_click"):
        Dial(40, 41, steps_per_click=3)


def test_a_press_that_begins_while_the_radio_starts_is_no_hold(clock):
    bench = Bench(clock, "esp32")
    bench.wait(HOLD_MS + 300, redrawing=True)
    bench.switch(0, 20, redrawing=True)
    bench.wait(60)
    bench.switch(1, 50)
    assert (bench.chosen, bench.holds) == ([0], 0)


def test_letting_go_of_the_button_that_switched_it_on_is_no_press(clock):
    machine.drive(SWITCH, 0)
    bench = Bench(clock, "esp32")
    bench.wait(STILL_MS, redrawing=True)
    machine.drive(SWITCH, 1)
    bench.wait(50)
    assert bench.chosen == []
