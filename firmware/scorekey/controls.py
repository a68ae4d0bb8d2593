"""From the dial's count and the switch's edges to the three gestures: turn, press and hold."""

from scorekey.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.button import Button
    from scorekey.dial import Dial
    from scorekey.key import Key

BOUNCE_MS = 20  # the switch must lie still this long to count as released
GLITCH_MS = 8  # closed for less than this is interference, not a finger
HOLD_MS = 600

# Pushing a dial tends to twist it. Clicks while it is down or just released are dropped, and a
# lone click this shortly before the switch closed is taken back: nobody reads that fast.
NUDGE_MS = 80
LONE_MS = 250


class Controls:
    def __init__(self, dial: "Dial", button: "Button", reverse: bool = False) -> None:
        self._dial, self._button = dial, button
        self._sign = -1 if reverse else 1
        self._position = dial.position
        self._lone_click = 0
        self._clicked_at = self._released_at = -1
        self._held = False

    def poll(self, key: "Key", now_ms: int) -> None:
        """Give the key whatever gesture has happened since the last call."""
        position = self._dial.position
        clicks, self._position = (position - self._position) * self._sign, position
        if self._button.closed_at >= 0:
            self._follow_switch(key, now_ms)
        elif clicks and not _within(NUDGE_MS, now_ms, self._released_at):
            lone = abs(clicks) == 1 and not _within(LONE_MS, now_ms, self._clicked_at)
            self._lone_click, self._clicked_at = clicks if lone else 0, now_ms
            key.turn(clicks, now_ms)

    def _follow_switch(self, key: "Key", now_ms: int) -> None:
        button = self._button
        closed_at, moved_at = button.closed_at, button.moved_at
        if elapsed(now_ms, moved_at) > 0x1FFFFFFF:  # the interrupt came after `now_ms` was read
            return
        if self._lone_click and _within(NUDGE_MS, closed_at, self._clicked_at):
            key.turn(-self._lone_click, now_ms)
        self._lone_click = 0
        if button.is_closed():
            if not self._held and elapsed(now_ms, closed_at) >= HOLD_MS:
                self._held = True
                key.hold(now_ms)
        elif elapsed(now_ms, moved_at) >= BOUNCE_MS:
            button.closed_at = -1
            if elapsed(moved_at, closed_at) >= GLITCH_MS:
                self._released_at = moved_at
                if not self._held:
                    key.press(now_ms)
            self._held = False


def _within(span_ms: int, now_ms: int, then_ms: int) -> bool:
    return then_ms >= 0 and elapsed(now_ms, then_ms) < span_ms
