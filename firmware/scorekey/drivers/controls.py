"""From the dial's count and the switch's edges to the three gestures: turn, press and hold."""

from scorekey.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from scorekey.key import Key

    class Dial(Protocol):
        stirred: bool

        @property
        def position(self) -> int: ...

    class Button(Protocol):
        closed_at: int
        moved_at: int

        def is_closed(self) -> bool: ...


_BOUNCE_MS = 11  # stable for this long, the switch is released; datasheets allow 10 of bounce
_CHATTER_MS = 40  # closing again this soon after that is a worn contact: no finger is so quick
_GLITCH_MS = 8  # closed for less than this is interference, not a finger
HOLD_MS = 600

# Pushing a dial tends to twist it. Clicks while it is down or just released are dropped, and a
# lone click this shortly before the switch closed is taken back: nobody reads that fast.
_NUDGE_MS = 80
_LONE_MS = 250

STILL_MS = 500


class Controls:
    def __init__(self, dial: "Dial", button: "Button", reverse: bool = False) -> None:
        self._dial, self._button = dial, button
        self._sign = -1 if reverse else 1
        self._position = dial.position
        self._lone_click = 0
        self._clicked_at = self._released_at = self._stirred_at = -1
        self._held = False

    def have_input(self) -> bool:
        """Say, cheaply, whether `poll` has anything to do."""
        return self._dial.position != self._position or self._button.closed_at >= 0

    def is_down(self) -> bool:
        return self._button.is_closed()

    def is_coming_up(self) -> bool:
        """Say whether the switch has opened, and a press is due as soon as it is debounced."""
        return self._button.closed_at >= 0 and not self._button.is_closed()

    def are_still(self, now_ms: int) -> bool:
        """Say whether nothing is moving, not even between two clicks."""
        return not (self._dial.stirred or _within(STILL_MS, now_ms, self._stirred_at))

    def poll(self, key: "Key", now_ms: int) -> bool:
        """Give the key any gesture that has happened since the last call. Say if it is a turn."""
        dial, position = self._dial, self._dial.position
        if dial.stirred:
            dial.stirred, self._stirred_at = False, now_ms
        if self._button.closed_at >= 0:
            self._stirred_at = now_ms
            self._follow_switch(key, now_ms)
        elif position != self._position:
            clicks, self._position = (position - self._position) * self._sign, position
            if not _within(_NUDGE_MS, now_ms, self._released_at):
                lone = abs(clicks) == 1 and not _within(_LONE_MS, now_ms, self._clicked_at)
                self._lone_click, self._clicked_at = clicks if lone else 0, now_ms
                key.turn(clicks, now_ms)
                return True
        return False

    def _follow_switch(self, key: "Key", now_ms: int) -> None:
        button = self._button
        is_closed, closed_at, moved_at = button.is_closed(), button.closed_at, button.moved_at
        if elapsed(now_ms, moved_at) > 0x1FFFFFFF:  # the interrupt came after `now_ms` was read
            return
        down_ms = elapsed(now_ms if is_closed else moved_at, closed_at)
        if down_ms >= _GLITCH_MS:
            self._undo_nudge(key, closed_at, now_ms)
        if is_closed:
            if down_ms >= HOLD_MS and not self._held:
                self._held = True
                key.hold(now_ms)
        elif elapsed(now_ms, moved_at) >= _BOUNCE_MS:
            button.closed_at = -1
            if down_ms >= _GLITCH_MS:
                is_chatter = _within(_CHATTER_MS, closed_at, self._released_at)
                self._released_at = moved_at
                if not (self._held or is_chatter):
                    key.press(now_ms)
            self._held = False

    def _undo_nudge(self, key: "Key", closed_at: int, now_ms: int) -> None:
        self._position = self._dial.position
        if self._lone_click and _within(_NUDGE_MS, closed_at, self._clicked_at):
            key.turn(-self._lone_click, now_ms)
        self._lone_click = 0


def _within(span_ms: int, now_ms: int, then_ms: int) -> bool:
    return then_ms >= 0 and elapsed(now_ms, then_ms) < span_ms
