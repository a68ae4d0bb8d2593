"""Joins every link to the table: moves go in, and each key's own view comes out."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress

from wishkey.engine.moves import Move
from wishkey.link.key_view import key_view
from wishkey.link.link import Link, Sink
from wishkey.link.status import Status
from wishkey.refusal import Refusal
from wishkey.store.database import StorageRefusal
from wishkey.table.seating import Holder, Kind
from wishkey.table.table import Table

log = logging.getLogger(__name__)


class Switchboard:
    def __init__(self, table: Table, now_ms: Callable[[], int]) -> None:
        self.table = table
        self.links: list[Link] = []
        self.now_ms = now_ms
        self._contested: dict[Link, int] = {}  # since when a link has claimed another's id
        table.on_change.append(self._send_views)

    def attach(self, name: str, write: Sink, kind: Kind = Kind.KEY) -> Link:
        """Add a cable. Nothing is written to it until a sound line has come from it."""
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
        _log_news(link.name, before, status)
        if link.can_play:
            self._identify(link, status)
            self._take_move(link, status)
        else:
            link.holder = None
        self._send_view(link)

    def _identify(self, link: Link, status: Status) -> None:
        if link.holder and link.holder.id == status.id:
            return
        link.holder = None
        holder = Holder(link.kind, status.id)
        if not status.id or (link.new_id and status.id != link.new_id):
            link.new_id = link.new_id or _new_id()
        elif rival := self.link_of(holder):
            # Either this key has just moved from the other port, which will now stay quiet, or
            # its settings were copied from the key that is still there.
            if rival.heard_at > self._contested.setdefault(link, self.now_ms()):
                link.new_id = _new_id()
        else:
            self._bind(link, holder)

    def _bind(self, link: Link, holder: Holder) -> None:
        for other in self.links:
            if other.holder == holder:
                other.holder = None
        self._contested.pop(link, None)
        link.holder, link.new_id = holder, ""
        place = self.table.place(holder)
        log.info("%s: a key, at seat %s", link.name, place.seat)
        if place.ask == "join":  # plugging in is asking to join
            with suppress(Refusal):
                self.table.play(holder, Move("join", place.turn))

    def _take_move(self, link: Link, status: Status) -> None:
        if link.holder is None or status.move is None:
            link.refused = None
            return
        number = status.move.get("n")
        if type(number) is not int or not 0 <= number < 2**30:
            return
        if link.refused and link.refused[0] == number:
            return  # a repeat; the answer is already in the key's view
        try:
            self.table.play(link.holder, Move.from_json(status.move))
        except Refusal as refusal:
            # A stale move is usually a repeat of one that counted. The new turn answers it.
            if refusal.name != "stale_turn":
                log.info("%s: move refused: %s", link.name, refusal.name)
                is_storage = isinstance(refusal, StorageRefusal)
                link.refused = [number, "storage" if is_storage else refusal.name]

    def _send_views(self) -> None:
        for link in self.links:
            self._send_view(link)

    def _send_view(self, link: Link) -> None:
        if link.holder:
            view = key_view(self.table, link.holder)
            if link.refused:
                view["refused"] = link.refused
        elif link.new_id and link.can_play:
            language = self.table.say.language
            view = {"id": link.new_id, "lang": language, "turn": "", "ask": "hello", "moves": []}
        else:
            return
        link.offer(view, self.now_ms())


def _new_id() -> str:
    # Boards' own ids can collide, so the laptop names each key.
    return "k" + secrets.token_hex(5)


def _log_news(name: str, before: Status | None, status: Status) -> None:
    if before is None:
        log.info("%s: protocol %d, build %s", name, status.protocol, status.build)
    if status.crash and (before is None or before.crash != status.crash):
        log.warning("%s: the key crashed and started again: %s", name, status.crash)
