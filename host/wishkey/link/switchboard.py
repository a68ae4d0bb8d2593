"""Routes between the links and the tables: moves go in, and each key's own view comes out."""

import logging
import secrets
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

from wishkey.engine.moves import Move
from wishkey.link.key_view import hello_view, key_view
from wishkey.link.link import QUIET_MS, Link, Sink
from wishkey.link.status import Status
from wishkey.refusal import Refusal
from wishkey.store.errors import StorageRefusal
from wishkey.table.playing import play, prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.table import Table
from wishkey.table.tables import Tables

log = logging.getLogger(__name__)


class Switchboard:
    def __init__(self, tables: Tables, now_ms: Callable[[], int]) -> None:
        self.tables = tables
        self.links: list[Link] = []
        self.now_ms = now_ms
        self.background: Executor | None = None  # draws pictures; with none, a status waits for one
        self._contested: dict[Link, int] = {}  # since when a link has claimed another's id
        tables.on_change.append(self._send_views)

    def attach(self, name: str, write: Sink, kind: Kind = Kind.KEY) -> Link:
        """Add a cable. Nothing is written to it until a valid line has come from it."""
        link = Link(name, kind, write)
        self.links.append(link)
        return link

    def detach(self, link: Link) -> None:
        self.links.remove(link)
        self._contested.pop(link, None)
        if link.status:
            log.info("%s: unplugged", link.name)

    def link_of(self, holder: Holder) -> Link | None:
        """Return the link on which a key is being heard."""
        now = self.now_ms()
        heard = (link for link in self.links if link.holder == holder and not link.is_quiet(now))
        return next(heard, None)

    def hear(self, link: Link, data: bytes) -> None:
        before, status = link.status, link.read(data, self.now_ms())
        if status is None:
            return
        _log_changes(link.name, before, status)
        holder, refused = link.holder, link.refused
        if link.can_play:
            self.tables.household.key_knows[status.id] = status.knows
            self._identify(link, status)
            self._take_move(link, status)
        else:
            link.holder = None
        knew = before.knows if before else None
        if link.holder and (link.holder, link.refused, status.knows) == (holder, refused, knew):
            link.resend(self.now_ms())  # any change at the table has been sent already
        else:
            self._send_view(link)
        link.send_piece(self.background)

    def send_pieces(self) -> None:
        """Answer the keys whose pictures were still being drawn."""
        for link in self.links:
            link.send_piece(self.background)

    def play(self, holder: Holder, move: Move) -> None:
        play(self.tables.of(holder), holder, move)

    def _identify(self, link: Link, status: Status) -> None:
        if link.holder and link.holder.id == status.id:
            return
        link.holder = None
        holder = Holder(link.kind, status.id)
        if not status.id:
            link.new_id = link.new_id or new_key_id()
        elif rival := self.link_of(holder):
            # Either this key has just moved from the other port, which will soon fall quiet, or
            # its settings were copied from the key that is still there.
            since = self._contested.setdefault(link, self.now_ms())
            is_copy = rival.heard_at - since > QUIET_MS
            link.new_id = (link.new_id or new_key_id()) if is_copy else ""
        else:
            self._bind(link, holder)

    def _bind(self, link: Link, holder: Holder) -> None:
        for other in self.links:
            if other.holder == holder:
                other.holder = None
        self._contested.pop(link, None)
        just_plugged_in = not link.has_had_holder
        link.holder, link.has_had_holder, link.new_id = holder, True, ""
        table = self.tables.of(holder)
        table.miss(table.absent - {holder})
        prompt = prompt_of(table, holder)
        log.info("%s: a key, at seat %s", link.name, prompt.seat)
        # Plugging in is asking to join, but in a game it may be a spare for somebody's seat.
        if just_plugged_in and "join" in prompt.moves and table.view is None:
            with suppress(Refusal):
                self.play(holder, Move("join", prompt.turn))

    def _take_move(self, link: Link, status: Status) -> None:
        move, link.refused = status.move, None
        if link.holder is None or move is None:
            return
        why = next((why for refused, why in link.refusals if refused == move), None)
        if why is None and (why := self._play(link.holder, move)):
            log.info("%s: move refused: %s", link.name, why)
            link.refusals.append((move, why))
        if why:
            link.refused = move["n"], why

    def _play(self, holder: Holder, move: dict[str, Any]) -> str | None:
        """Submit a move to the table. Return why it was refused, if the key needs telling."""
        try:
            self.play(holder, Move.from_json(move))
        except StorageRefusal:
            return "storage"
        except Refusal as refusal:
            # A stale move is usually a repeat of one that counted. The new turn answers it.
            return None if refusal.name == "stale_turn" else refusal.name
        return None

    def _send_views(self, changed: Table) -> None:
        for link in self.links:
            if not link.holder or self.tables.holding(link.holder) in (changed, None):
                self._send_view(link)

    def _send_view(self, link: Link) -> None:
        if link.holder and link.status:
            view = key_view(self.tables.of(link.holder), link.holder, link.status.knows)
            if link.refused:
                view["refused"] = link.refused
        elif link.new_id and link.status and link.can_play:
            view = hello_view(self.tables.first, link.status.id, link.new_id)
        else:
            return
        link.offer(view, self.now_ms())


def new_key_id() -> str:
    # Boards' own ids can collide, so the laptop names each key.
    return "k" + secrets.token_hex(5)


def _log_changes(name: str, before: Status | None, status: Status) -> None:
    if before is None:
        log.info("%s: protocol %d, build %s", name, status.protocol, status.build)
    if status.crash and (before is None or before.crash != status.crash):
        log.warning("%s: the key crashed and started again: %s", name, status.crash)
