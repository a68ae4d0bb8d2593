"""Runs on a key: tries its round screen with the firmware's own driver."""

from time import sleep_ms, ticks_ms  # type: ignore[attr-defined]

from scorekey import settings
from scorekey.drawing.round import test_card
from scorekey.drivers.round import Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def show_test_picture(changes: "dict[str, Any]") -> "dict[str, Any]":
    """Draw the test card as these settings would, and return them."""
    tried = dict(settings.load(), **changes)
    display, frame = Display(tried, ticks_ms()), test_card.frame()
    while not display.has_started():
        sleep_ms(10)
        display.show(frame, False, ticks_ms())
    return {"settings": tried}
