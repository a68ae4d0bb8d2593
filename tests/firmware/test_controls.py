import time
from itertools import pairwise
from random import Random

import machine
import pytest

from scorekey.drivers.controls import HOLD_MS, STILL_MS
from tests.firmware.bench import SWITCH, A, Bench


@pytest.fixture(params=["rp2", "esp32"])
def chip(request):
    return request.param


@pytest.fixture
def bench(clock, chip):
    return Bench(clock, chip)


def test_a_bouncing_press_is_one_press(bench):
    bench.switch(0, 80)
    bench.switch(1, 200)
    assert (bench.chosen, bench.holds) == ([0], 0)


def rattle(bench, rng, level, then_ms):
    """Bounce for up to the 10 ms that datasheets allow, with pauses of any length."""
    times = sorted(rng.choices(range(11), k=2 * rng.randrange(5)))
    machine.drive(SWITCH, level)
    for edge, (before, at) in enumerate(pairwise([0, *times])):
        bench.wait(at - before)
        machine.drive(SWITCH, level ^ (edge % 2 == 0))
    bench.wait(then_ms)


def test_each_of_many_quick_presses_counts_once_and_only_on_release_however_it_bounces(bench):
    rng = Random(1)
    for made in range(300):
        rattle(bench, rng, 0, rng.randrange(20, 120))
        assert len(bench.chosen) == made
        rattle(bench, rng, 1, rng.randrange(45, 120))
        assert len(bench.chosen) == made + 1
    assert bench.holds == 0


@pytest.mark.parametrize("open_ms", range(1, 35, 3))
@pytest.mark.parametrize(("down_ms", "presses"), [(80, 1), (HOLD_MS + 10, 0)])
def test_a_worn_contact_that_closes_again_makes_no_further_press(bench, open_ms, down_ms, presses):
    bench.switch(0, down_ms)
    bench.switch(1, open_ms)
    bench.switch(0, 15)
    bench.switch(1, 200)
    assert len(bench.chosen) == presses


def test_a_hold_comes_while_the_dial_is_down_and_is_no_press(bench):
    bench.switch(0, HOLD_MS + 10)
    assert bench.holds == 1
    bench.wait(3 * HOLD_MS)
    bench.switch(1, 200)
    assert (bench.chosen, bench.holds) == ([], 1)


def test_a_spike_on_the_wire_is_no_press(bench):
    machine.drive(SWITCH, 0)
    bench.wait(2)
    machine.drive(SWITCH, 1)
    bench.wait(200)
    assert bench.chosen == []


def test_a_press_that_falls_wholly_within_a_redraw_counts(bench):
    bench.switch(0, 15, redrawing=True)
    bench.switch(1, 1, redrawing=True)
    bench.wait(50)
    assert bench.chosen == [0]


@pytest.mark.parametrize("when", ["going down", "down", "coming up"])
def test_a_press_that_nudges_the_dial_chooses_what_was_showing(bench, when):
    bench.click(600)
    if when == "going down":
        bench.click(30)
    bench.switch(0, 40)
    if when == "down":
        bench.click(20)
    bench.switch(1, 30)
    if when == "coming up":
        bench.click(0)
    bench.wait(300)
    assert (bench.chosen, bench.position) == ([1], 1)


def test_a_quick_turn_and_press_keeps_every_click(bench):
    for _ in range(3):
        bench.click(60)
    bench.switch(0, 50)
    bench.switch(1, 100)
    assert bench.chosen == [3]


def test_a_dial_wired_the_other_way_can_be_reversed(clock, chip):
    bench = Bench(clock, chip, reverse=True)
    bench.click(10)
    assert bench.position == -1


def test_a_dial_that_is_between_two_clicks_is_not_still(bench):
    machine.drive(A, 0)
    bench.wait(STILL_MS - 10)
    assert not bench.controls.are_still(time.ticks_ms())
    bench.wait(20)
    assert bench.controls.are_still(time.ticks_ms())
