"""Taps on a spot of the screen, whatever is there by then, as a hurried player makes them."""

import time
from dataclasses import dataclass
from typing import Self

from playwright.sync_api import CDPSession, Locator

SETTLE_S = 0.43  # a little over the tap guard's delay


@dataclass(frozen=True)
class Finger:
    """Held over the middle of a control."""

    session: CDPSession
    spot: dict[str, float]
    is_touch: bool

    @classmethod
    def over(cls, control: Locator) -> Self:
        is_touch = control.evaluate(
            "one => (one.scrollIntoView({ block: 'nearest' }), navigator.maxTouchPoints > 0)"
        )
        box = control.bounding_box()
        assert box is not None, f"{control} is not shown"
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        return cls(control.page.context.new_cdp_session(control.page), spot, is_touch)

    def tap(self, at: float | None = None) -> float:
        """Tap at a time, and return it. The tap bears that time, however late a busy machine is."""
        at = at or time.time()
        time.sleep(max(0, at - time.time()))
        if self.is_touch:
            for kind, points in (("touchStart", [self.spot]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": at}
                self.session.send("Input.dispatchTouchEvent", touch)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at}
                self.session.send("Input.dispatchMouseEvent", press | self.spot)
        return at


def tap_twice(control: Locator, between: Locator | None = None) -> None:
    """Tap a control once it has settled, and the same spot 250 ms on, when `between` is shown."""
    control.wait_for()
    time.sleep(SETTLE_S)
    finger = Finger.over(control)
    first = finger.tap()
    if between:
        between.wait_for()
    finger.tap(first + 0.25)
    time.sleep(0.2)  # for whatever it did to reach the laptop
