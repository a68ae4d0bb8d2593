"""One conversation with one key."""

import secrets
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from typing import Any

from scorekey.key import DIM_AFTER_MS
from shared_rules import wire
from wishkey.link.key_pictures import piece_of
from wishkey.link.status import Status
from wishkey.table.seating import Holder, Kind

RESEND_MS = 200  # the least time between two sendings of one view
QUIET_MS = 2000  # four heartbeats

_SERIES = 2**30  # a board's small integers
_REFUSALS_KEPT = 16

Sink = Callable[[bytes], None]


class Link:
    """Reads a key's status lines, and sends it the whole view whenever its own is out of date."""

    is_cable = True

    def __init__(self, name: str, kind: Kind, write: Sink) -> None:
        self.name = name  # such as the port
        self.kind = kind
        self.status: Status | None = None
        self.heard_at = 0
        self.touched_at: int | None = None
        self.holder: Holder | None = None  # once the key has an id that is its alone
        self.has_had_holder = False
        self.pieces_sent = 0  # of pictures
        self.new_id = ""  # offered, and not yet adopted by the key
        self.refused: tuple[int, str] | None = None  # a move's number, and why
        # So that a late copy cannot count after its player was told that it did not.
        self.refusals: deque[tuple[dict[str, Any], str]] = deque(maxlen=_REFUSALS_KEPT)
        self._write = write
        self._reader = wire.Reader(wire.TO_LAPTOP)
        self._view: Mapping[str, object] | None = None
        self._wants: tuple[str, int] | None = None  # and has not been sent
        self._label = [secrets.randbelow(_SERIES), 0]
        self._sent_at = self._asked_at = 0

    def read(self, data: bytes, now_ms: int) -> Status | None:
        """Return the newest status in these bytes. Each says everything, so one is enough."""
        messages = self._reader.feed(data)
        if not messages:
            return None
        before, self.status, self.heard_at = self.status, Status.parse(*messages[-1]), now_ms
        self._wants = self.status.wants
        if before and before.gestures != self.status.gestures:
            self.touched_at = now_ms
        held, (series, count) = self.status.view, self._label
        if held and held[0] == series and held[1] > count:
            # An earlier connection drew the same series, so the key would drop our views.
            self._label = [(series + 1) % _SERIES, count]
        return self.status

    def is_quiet(self, now_ms: int) -> bool:
        return self.status is None or now_ms - self.heard_at > QUIET_MS

    def is_asleep(self, now_ms: int) -> bool:
        """Say whether a paired key has switched its screen off, which it does not report."""
        idle_ms = now_ms - max(self._asked_at, self.touched_at or 0)
        return bool(self._view and self.status and self.status.radio) and idle_ms >= DIM_AFTER_MS

    @property
    def can_play(self) -> bool:
        return self.status is not None and self.status.protocol == wire.PROTOCOL

    @property
    def is_current(self) -> bool:
        """Say whether the key holds the last view offered."""
        return self.status is not None and self.status.view == self._label

    def offer(self, view: Mapping[str, object], now_ms: int) -> None:
        """Send a view if it has changed, or if a later status shows that the key lacks it."""
        if view != self._view:
            if not self._view or any(view[name] != self._view[name] for name in ("turn", "ask")):
                self._asked_at = now_ms
            self._view, self._label = view, [self._label[0], self._label[1] + 1]
            self._send(view, now_ms)
        else:
            self.resend(now_ms)

    def resend(self, now_ms: int) -> None:
        """Send the last view again, if a later status shows that the key lacks it."""
        if not self._view or self.heard_at - self._sent_at < RESEND_MS:
            return
        if not self.is_current:
            self._send(self._view, now_ms)
        elif self.is_cable and self.status and self.status.radio:
            self._sent_at = now_ms  # only a line tells a paired key that its cable still wins
            self._write(wire.encode(wire.TO_KEY, {}))

    def send_piece(self, background: Executor | None) -> None:
        """Answer a status that wants a picture, once. A view that is on its way goes first."""
        if not (self._wants and self._view and self.holder and self.is_current):
            return
        if piece := piece_of(self._view, *self._wants, background):
            self._wants, self.pieces_sent = None, self.pieces_sent + 1
            self._write(wire.encode(wire.TO_KEY, piece))

    def _send(self, view: Mapping[str, object], now_ms: int) -> None:
        self._sent_at = now_ms
        self._write(wire.encode(wire.TO_KEY, {"view": self._label, **view}))
