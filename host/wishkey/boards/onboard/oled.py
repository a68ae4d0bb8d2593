"""Runs on a key: tries its OLED with the firmware's own driver."""

from scorekey import settings
from scorekey.drawing.oled import font
from scorekey.drawing.oled.frame import WIDTH, Frame
from scorekey.drivers.oled import CHECK_MS, Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def show_test_picture(changes: "dict[str, Any]") -> "dict[str, Any]":
    """Draw a border as these settings would. Return them, and the screen's address or 0."""
    tried = dict(settings.load(), **changes)
    display = Display(tried, 0)
    display.show(_bordered(tried["screen"].upper()), False, CHECK_MS)
    return {"settings": tried, "address": display.address}


def _bordered(text: str) -> Frame:
    inside = WIDTH - 2
    margin = bytes((inside - font.WIDTH * len(text)) // 2)
    middle = [margin + strip + margin for strip in font.strips(text)]
    blank = [bytes(inside)] * 2
    pages = [b"\x01" * inside] + blank + middle + blank + [b"\x80" * inside]
    return Frame([b"\xff" + page + b"\xff" for page in pages], [text])
