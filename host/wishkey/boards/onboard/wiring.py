"""Runs on a key: tries its screen, dial and switch with the firmware's own drivers."""

from time import sleep_ms, ticks_ms  # type: ignore[attr-defined]

from machine import Pin

from scorekey import font, settings
from scorekey.clock import elapsed
from scorekey.dial import Dial
from scorekey.display import CHECK_MS, Display
from scorekey.frame import WIDTH, Frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_WAIT_MS = 20_000  # for a hand to begin
_LONGEST_WATCH_MS = 40_000  # a loose wire may never lie still
_DIAL_STILL_MS = 2500
_SWITCH_STILL_MS = 1000


def show_test_picture(changes: "dict[str, Any]") -> "dict[str, Any]":
    """Draw a border as these settings would. Return them, and the screen's address or 0."""
    tried = dict(settings.load(), **changes)
    pins = tried["pins"]
    display = Display(pins["sda"], pins["scl"], tried["screen"], tried["upside_down"], 0)
    display.show(_bordered(tried["screen"].upper()), False, CHECK_MS)
    return {"settings": tried, "address": display.address}


def watch_dial() -> "dict[str, Any]":
    pins = settings.load()["pins"]
    dial = Dial(pins["dial_a"], pins["dial_b"], steps_per_click=1)
    seen = _watch([pins["dial_a"], pins["dial_b"]], _DIAL_STILL_MS)
    return dict(seen, steps=dial.position)


def watch_switch() -> "dict[str, Any]":
    return _watch([settings.load()["pins"]["switch"]], _SWITCH_STILL_MS)


def _watch(gpios: list[int], still_ms: int) -> "dict[str, Any]":
    """Wait for some pins to move and come to rest. Return which moved, and their last levels."""
    pins = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in gpios]
    levels, moved = [pin() for pin in pins], [False] * len(pins)
    began = moved_at = ticks_ms()
    while elapsed(ticks_ms(), moved_at) < (still_ms if any(moved) else _LONGEST_WAIT_MS):
        sleep_ms(1)
        for number, pin in enumerate(pins):
            if pin() != levels[number]:
                levels[number], moved[number], moved_at = 1 - levels[number], True, ticks_ms()
        if elapsed(ticks_ms(), began) > _LONGEST_WATCH_MS:
            break
    return {"levels": levels, "moved": moved}


def _bordered(text: str) -> Frame:
    inside = WIDTH - 2
    margin = bytes((inside - font.WIDTH * len(text)) // 2)
    middle = [margin + strip + margin for strip in font.strips(text)]
    blank = [bytes(inside)] * 2
    pages = [b"\x01" * inside] + blank + middle + blank + [b"\x80" * inside]
    return Frame([b"\xff" + page + b"\xff" for page in pages], [text])
