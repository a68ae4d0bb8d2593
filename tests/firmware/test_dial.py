import machine
import pytest

from scorekey.chips.rp2.dial import Dial
from tools.dial_traces import CYCLE, FAMILIES, trace

A, B = 13, 14


def move(a, b):
    machine.drive(A, a)
    machine.drive(B, b)


def clicks_counted(one):
    move(*one.edges[0][1:])
    dial, clicks = Dial(A, B, one.steps_per_click, one.rest_level), []
    for _, a, b in one.edges[1:]:
        before = dial.position
        move(a, b)
        clicks += [dial.position - before] * (dial.position != before)
    return clicks


@pytest.mark.parametrize("family", FAMILIES)
def test_every_click_is_counted_once_and_no_other_ever_shows(family):
    for index in range(100):
        one = trace(family, index)
        assert clicks_counted(one) == one.clicks, one.name


def test_a_leading_b_adds():
    dial = Dial(A, B)
    for levels in [(0, 1), (0, 0), (1, 0), (1, 1)]:
        move(*levels)
    assert dial.position == 1


def test_one_edge_that_the_interrupt_missed_loses_no_click():
    dial = Dial(A, B)
    move(*CYCLE[1])
    machine.levels[B] = 0
    for levels in (CYCLE[3], CYCLE[0]):
        move(*levels)
    assert dial.position == 1


@pytest.mark.parametrize("options", [{"steps_per_click": 3}, {"rest_level": 2}])
def test_a_dial_that_cannot_exist_is_an_error(options):
    with pytest.raises(ValueError, match="steps_per_click"):
        Dial(A, B, **options)
