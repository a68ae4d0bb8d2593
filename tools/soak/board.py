"""A simulated board: the real `Key`, with flash, power and a cable each way."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from scorekey.key import Key
from tools.soak.cable import BANNER, Cable
from tools.soak.disk import WHILE_ANSWERING, Disk
from tools.soak.pictures import PictureCheck, without_pictures
from tools.soak.referees import Referees
from tools.soak.world import Failure, World
from wishkey.link.link import Link
from wishkey.link.switchboard import Switchboard
from wishkey.sim.simulated_key import new_key
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.tables import Tables

_USB_BUFFER = 256  # what a board keeps for a laptop that is not reading


class Board:
    right_screen_ms = 2000

    def __init__(
        self,
        world: World,
        referees: Referees,
        disk: Disk,
        model: str,
        flash: dict[str, Any] | None = None,
    ) -> None:
        self.model = model
        self.key: Key | None = None  # None without power
        self.up, self.down = Cable(world), Cable(world)  # to the laptop, and from it
        self.skipped_ms = 0  # by which its clock is ahead, so that nobody sits through a reveal
        self.echoes = self.is_deaf = False
        self.is_cabled = True
        self.upset_at: int | None = 0  # when it was last disturbed, until its screen is checked
        self._world, self._referees, self._disk = world, referees, disk
        self._flash = flash or {}
        self._connection: tuple[Switchboard, Link] | None = None
        self._unread = b""
        self._sent_views: dict[str, dict[str, Any]] = {}  # by label
        self._pictures = PictureCheck(world)
        self.plug_in()

    @property
    def id(self) -> str:
        return str(self._flash.get("id", ""))

    @property
    def holder(self) -> Holder:
        return Holder(Kind.KEY, self.id)

    @property
    def now_ms(self) -> int:
        return self._world.now_ms + self.skipped_ms

    def plug_in(self) -> None:
        if self.key is None:
            self._start()
        self.upset_at = self._world.now_ms

    def unplug(self) -> None:
        self._lose_cable()
        self.key = None

    def restart(self) -> None:
        """Start the firmware again, with the port still open."""
        if self.key:
            self._start()
            self.up.inject(BANNER)
            self.upset_at = self._world.now_ms

    def lose_laptop(self) -> None:
        self._connection, self.upset_at = None, self._world.now_ms

    def exchange(self, switchboard: Switchboard | None) -> None:
        """Do what the board's loop and the port's thread do. The laptop may not be listening."""
        if self.key is None:
            return
        self._run(self.key)
        if not self.is_cabled:
            return
        pieces = self.up.arrived()
        if switchboard is None:
            self._unread = b"".join([self._unread, *pieces])[-_USB_BUFFER:]
            self.upset_at = self._world.now_ms
            return
        if self._connection is None:
            self._connection = switchboard, switchboard.attach("port", self._write)
        if self._unread:
            pieces, self._unread = [self._unread, *pieces], b""
        for piece in pieces:
            switchboard.hear(self._connection[1], piece)

    def check_screen(self, switchboard: Switchboard) -> None:
        """Once this key has had no fault lately, it must be up to date, whatever else fails."""
        if self.key is None or self.upset_at is None or self.is_deaf:
            return
        peace_from = max(self.upset_at, self.up.clear_at, self.down.clear_at)
        if self._world.now_ms - peace_from < self.right_screen_ms:
            return
        self._listen(self.key)
        holder, view = self.holder, self.key.view
        table, is_heard = switchboard.tables.of(holder), switchboard.link_of(holder)
        if not (is_heard and view and view["turn"] == prompt_of(table, holder).turn):
            raise Failure(f"a key shows the wrong screen after {self.right_screen_ms} ms: {view}")
        seat = table.seating.seat_of(holder)
        if seat is not None:
            self._referees.at(table).sees_held(table, seat, without_pictures(view))
        self.upset_at = None
        self._world.tally["screens checked after an upset"] += 1

    def _start(self) -> None:
        self.key = new_key(self._flash, self.now_ms, self.model)

    def _lose_cable(self) -> None:
        if self._connection:
            switchboard, link = self._connection
            switchboard.detach(link)
        self._connection, self._unread = None, b""
        self.up.cut()
        self.down.cut()

    def _run(self, key: Key) -> None:
        now = self.now_ms
        self._listen(key)
        key.tick(now)
        self._pictures.sees_held(key)
        if settings := key.settings_to_save(now):
            self._flash = dict(settings)
        self._say(key)

    def _say(self, key: Key) -> None:
        if line := key.status_line(self.now_ms):
            self._send_up(line)

    def _send_up(self, line: bytes) -> None:
        self.up.send(line)
        if self.echoes:
            self.down.inject(line)

    def _listen(self, key: Key) -> None:
        for piece in self.down.arrived():
            if self.echoes:
                self.up.inject(piece)
            if self.is_deaf:
                self.upset_at = self._world.now_ms
                continue
            with self._taking_view(key):
                key.receive(piece, self.now_ms)

    @contextmanager
    def _taking_view(self, key: Key) -> Iterator[None]:
        before = key.view
        yield
        view = key.view
        if view and view is not before and view != self._sent_views.get(str(view["view"])):
            raise Failure(f"a key took a view that was never sent: {view}")

    def _write(self, line: bytes) -> None:
        assert self._connection is not None
        self._sees_sent(self._connection[0].tables, line)
        self.down.send(line)
        self._disk.reach(WHILE_ANSWERING)

    def _sees_sent(self, tables: Tables, line: bytes) -> None:
        view = json.loads(line[line.index(b"{") : line.rindex(b"}") + 1])
        if "picture" in view:
            self._pictures.sees_piece(view)
        elif view:  # an empty one only says that the laptop is still there
            self._pictures.sees_view(view, self.model)
            self._sent_views[str(view["view"])] = view
            self._referees.sees_sent(tables, self.id, line, view)
