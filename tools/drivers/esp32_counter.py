"""The dial's traces through the ESP32's driver, on the stand-in for its pulse counter."""

import sys
from importlib import import_module
from typing import Any
from unittest.mock import patch

from tools.dial_traces import Trace
from wishkey.boards.models import MODELS
from wishkey.sim.standins import machine

_A, _B = (MODELS["m5dial"]["pins"][name] for name in ("dial_a", "dial_b"))
_POLL_US, _REDRAW_US = 2_000, 40_000


def esp32_part(name: str) -> Any:
    """Import a module of `scorekey/chips/esp32/` on CPython, with that chip's `machine`."""
    with patch.dict(sys.modules, machine=machine):
        sys.modules["machine"] = import_module("wishkey.sim.standins.esp32_machine")
        return import_module(f"scorekey.chips.esp32.{name}")


Dial = esp32_part("dial").Dial


def positions(trace: Trace) -> list[int]:
    """Return each position that a loop sees, if every click starts the redraw of a whole frame."""
    machine.levels.update(zip((_A, _B), trace.edges[0][1:], strict=True))
    dial, seen, look_at = Dial(_A, _B, trace.steps_per_click, trace.rest_level), [0], 0
    for at, a, b in [*trace.edges, (2**40, *trace.edges[-1][1:])]:
        if at >= look_at and dial.position != seen[-1]:
            seen.append(dial.position)
            look_at += _REDRAW_US
        if at >= look_at:
            look_at = at + _POLL_US - at % _POLL_US
        machine.drive(_A, a)
        machine.drive(_B, b)
    return seen
