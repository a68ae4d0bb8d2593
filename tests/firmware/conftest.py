"""Lets the firmware's drivers run on CPython, on the stand-in `machine` and a clock set by hand."""

import sys
import time
from types import SimpleNamespace

import pytest

from wishkey.sim.standins import machine

_clock = SimpleNamespace(ms=0)
sys.modules["machine"] = machine
time.ticks_ms = lambda: int(_clock.ms) & 0x3FFFFFFF


@pytest.fixture
def clock():
    _clock.ms = 2**30 - 700  # most tests then cross the wrap
    return _clock


@pytest.fixture(autouse=True)
def bare_board():
    for state in (machine.levels, machine.pulled_up, machine.handlers, machine.devices):
        state.clear()
    for state in (machine.outputs, machine.listeners, machine.running):
        state.clear()
