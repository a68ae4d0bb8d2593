"""Runs on a key: tries its dial and switch with the firmware's own drivers."""

from time import sleep_ms, ticks_ms  # type: ignore[attr-defined]

from machine import Pin

from scorekey.clock import elapsed
from scorekey.dial import Dial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from wishkey.boards.onboard.reporting import report

_LONGEST_WAIT_MS = 20_000  # for a hand to begin
_LONGEST_WATCH_MS = 40_000  # a loose wire may never settle
_DIAL_STILL_MS = 2500
_SWITCH_STILL_MS = 1000
_NEWS_MS, _NO_NEWS_MS = 50, 500  # between two reports
_INPUTS = ("dial_a", "dial_b", "switch")


def watch_dial(gpios: dict[str, int]) -> "dict[str, Any]":
    dial = Dial(gpios["dial_a"], gpios["dial_b"], steps_per_click=1)
    seen = _watch(gpios, ["dial_a", "dial_b"], _DIAL_STILL_MS)
    return dict(seen, steps=dial.position)


def watch_switch(gpios: dict[str, int]) -> "dict[str, Any]":
    return _watch(gpios, ["switch"], _SWITCH_STILL_MS)


def _watch(gpios: dict[str, int], awaited: list[str], still_ms: int) -> "dict[str, Any]":
    """Wait for some inputs to move and come to rest. Return each one's level and its changes."""
    pins = {name: Pin(gpios[name], Pin.IN, Pin.PULL_UP) for name in _INPUTS}
    levels, changes = {name: pins[name]() for name in pins}, {name: 0 for name in pins}  # noqa: C420
    seen = {"levels": levels, "changes": changes, "awaited": awaited}
    patience_ms, is_news = _LONGEST_WAIT_MS, True
    now = began = moved_at = reported_at = ticks_ms()
    while elapsed(now, moved_at) < patience_ms and elapsed(now, began) < _LONGEST_WATCH_MS:
        sleep_ms(1)
        now = ticks_ms()
        for name, pin in pins.items():
            if pin() != levels[name]:
                levels[name], changes[name], is_news = 1 - levels[name], changes[name] + 1, True
                if name in awaited:
                    moved_at, patience_ms = now, still_ms
        if elapsed(now, reported_at) >= (_NEWS_MS if is_news else _NO_NEWS_MS):
            report(seen)
            reported_at, is_news = now, False
    return seen
