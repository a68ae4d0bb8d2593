"""The running state around the tables: their keys, their transports, and which pages are open."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from typing import Any

from wishkey.engine.views import Phase
from wishkey.link.link import Link, Sink
from wishkey.link.switchboard import Switchboard
from wishkey.sim.simulated_key import SimulatedKey
from wishkey.table.bot_seats import let_bots_play
from wishkey.table.gathering import seat_the_waiting
from wishkey.table.seating import Holder, Kind
from wishkey.table.table import Table
from wishkey.table.tables import Tables
from wishkey.usb.ports import Ports
from wishkey.wireless.sockets import Wireless

TICK_S = 0.05
_RETRY_MS = 1000  # for bots whose move the disk refused
_LIT_MS = 1200
_HELD_UP_MS = 120_000  # at one step, after which the host is told whom a table waits for
_ARRIVING_MS = 5000  # from a phone's asking for its page to the page's opening its socket


class Room:
    """Runs on one event loop, so the tables need no lock. `wrap` is put round simulated cables.

    `on_change` is given what has changed: a table, a key's holder, or None for anything.
    """

    def __init__(self, table: Table, wrap: Callable[[Sink], Sink] = lambda sink: sink) -> None:
        self.table, self.tables, self.household = table, Tables(table), table.household
        self.switchboard = Switchboard(self.tables, self.now_ms)
        self.ports = Ports(self.switchboard)
        self.wireless = Wireless(self.switchboard)
        self.simulated: dict[Holder, SimulatedKey] = {}
        self._open_pages: Counter[Holder] = Counter()
        self._arriving: dict[Holder, int] = {}
        self.page_counters: dict[Holder, int] = {}  # where a touch page's dial stands
        self.finale_step = 0  # what the finale of several tables shows
        self.skipped_ms = 0  # a demo skips the time that it would only spend waiting
        self.on_change: list[Callable[[object], None]] = []
        self.quit_asked = asyncio.Event()
        self._wrap = wrap
        self._retried_at = 0
        self._seen: dict[object, object] = {}
        self._moved: dict[
            Table, tuple[object, int]
        ] = {}  # its game's present step, and when it began
        for one in self.tables.all:
            one.reveal.use_clock(self.now_ms)
        self.tables.on_change.append(self._follow_table)

    def now_ms(self) -> int:
        return int(time.monotonic() * 1000) + self.skipped_ms

    async def run(self) -> None:
        for table in self.tables.all:
            let_bots_play(table)
        self.switchboard.background = ThreadPoolExecutor(1, "pictures")
        while True:
            self.tick()
            await asyncio.sleep(TICK_S)

    def tick(self) -> None:
        """Run the simulated keys, and announce what has changed outside the tables."""
        self._match_simulated_keys()
        self.switchboard.send_pieces()
        for key in list(self.simulated.values()):
            key.poll()
        now = self.now_ms()
        # Whatever `trouble` says: any other write that succeeds clears it, but moves no bot.
        if is_due := now - self._retried_at >= _RETRY_MS:
            self._retried_at = now
        for table in self.tables.all:
            if table.reveal.tell_if_due():
                table.announce()
            self._update_absent(table)
            if is_due:
                let_bots_play(table)
        if is_due or not any(table.trouble for table in self.tables.all):
            seat_the_waiting(self.tables)
        self._announce_what_differs()

    def announce(self, changed: object = None) -> None:
        for listener in self.on_change:
            listener(changed)

    def held_up_by(self, table: Table) -> list[int]:
        """Return the seats that a game waits for and that are not connected, or are very slow."""
        view, seats = table.view, table.seating.seats
        if view is None or not table.is_playing:
            return []
        step = view.id, len(view.rounds), view.phase, view.speaker, view.round.shown
        if self._moved.get(table, (None, 0))[0] != step:
            self._moved[table] = step, self.now_ms()
        is_slow = self.now_ms() - self._moved[table][1] >= _HELD_UP_MS
        awaited = view.waiting_for if view.speaker is None else [view.speaker]
        people = (seat for seat in awaited if seats[seat].holder.is_person)
        return [seat for seat in people if is_slow or seats[seat].holder in table.absent]

    def expect_page(self, holder: Holder) -> None:
        if holder not in self._open_pages:
            self._arriving[holder] = self.now_ms()

    @contextmanager
    def page_open(self, holder: Holder) -> Iterator[None]:
        self._open_pages[holder] += 1
        self._arriving.pop(holder, None)
        self._update_absent(self.tables.of(holder))
        self.announce(self.tables.of(holder))
        try:
            yield
        finally:
            self._open_pages -= Counter([holder])
            if holder not in self._open_pages:
                self.page_counters.pop(holder, None)
            self.announce(self.tables.of(holder))

    def is_present(self, holder: Holder) -> bool:
        if holder.has_dial:
            return self.switchboard.link_of(holder) is not None
        if holder.kind is Kind.TABLET:  # its seats are covered, and only its own page is open
            holder = Holder(Kind.TABLET, self.tables.of(holder).seating.tablet)
        if holder.kind in (Kind.PHONE, Kind.TABLET):
            return self._open_pages[holder] > 0 or holder in self._arriving
        return holder.kind is not Kind.OPEN

    def counter(self, holder: Holder) -> int | None:
        """Return where a holder's dial stands, if it has one in hand."""
        link = self.switchboard.link_of(holder)
        return link.status.counter if link and link.status else self.page_counters.get(holder)

    def was_just_touched(self, holder: Holder) -> bool:
        link = self.switchboard.link_of(holder)
        return link is not None and self._is_lit(link.touched_at)

    def is_asleep(self, holder: Holder) -> bool:
        link = self.switchboard.link_of(holder)
        return link is not None and link.is_asleep(self.now_ms())

    def spare_keys(self) -> list[Holder]:
        """Return the keys that are plugged in and have no seat."""
        holders = [link.holder for link in self.switchboard.links if link.holder]
        return [
            holder
            for holder in holders
            if self.is_present(holder)
            and self.tables.of(holder).seating.seat_of(holder) is None
            and self.tables.of(holder).seating.kept_for(holder) is None
        ]

    def _follow_table(self, table: Table) -> None:
        if table.view is None or table.view.phase is not Phase.SCORE:
            for seat in table.seating.seats:  # a touch page has a dial only while it counts
                self.page_counters.pop(seat.holder, None)
        if table.is_playing:
            self.finale_step = 0
        self.announce(table)

    def _announce_what_differs(self) -> None:
        links, wireless = self.switchboard.links, self.wireless
        ports = dict(self.ports.trouble), set(self.ports.devices), set(self.ports.lent)
        seen: dict[object, object] = {one.holder: (one.status, one.pieces_sent) for one in links}
        by_table: dict[Table | None, list[object]] = {None: []}
        for link in links:
            table = self.tables.holding(link.holder) if link.holder else None
            by_table.setdefault(table, []).append(self._on_show(link, table))
        seen |= {one: (by_table.get(one), self.held_up_by(one)) for one in self.tables.all}
        seen[None] = by_table[None], ports, wireless.carrier.heard, wireless.trouble
        before, self._seen = self._seen, seen
        for changed in seen:
            if seen[changed] != before.get(changed):
                self.announce(changed)

    def _on_show(self, link: Link, table: Table | None) -> object:
        """Return what the table's page may show of a key."""
        now, is_in_game = self.now_ms(), table and table.view
        status = link.status and replace(link.status, view=None, gestures=0, move=None, wants=None)
        is_lit = not is_in_game and self._is_lit(link.touched_at)
        return link.holder, status, link.is_quiet(now), link.is_asleep(now), is_lit

    def _update_absent(self, table: Table) -> None:
        now, seating = self.now_ms(), table.seating
        self._arriving = {one: at for one, at in self._arriving.items() if now - at < _ARRIVING_MS}
        holders = [one.holder for one in seating.seats] + [one.holder for one in seating.audience]
        table.miss(frozenset(one for one in holders if not self.is_present(one)))

    def _is_lit(self, touched_at: int | None) -> bool:
        return touched_at is not None and self.now_ms() - touched_at < _LIT_MS

    def _match_simulated_keys(self) -> None:
        """A simulated key exists for as long as a seat has it, or is being kept for it."""
        seats = [seat for table in self.tables.all for seat in table.seating.seats]
        holders = [one for seat in seats for one in (seat.holder, seat.away)]
        wanted = [holder for holder in holders if holder and holder.kind is Kind.SIMULATED]
        for holder in set(self.simulated) - set(wanted):
            self.switchboard.detach(self.simulated.pop(holder).link)
        for holder in wanted:
            if holder not in self.simulated:
                self.simulated[holder] = SimulatedKey(self.switchboard, holder, self._wrap)


@asynccontextmanager
async def running(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Run an endless task in the background. If it fails, the block ends with its error."""
    outer, task = asyncio.current_task(), asyncio.create_task(work)
    assert outer is not None
    task.add_done_callback(lambda _: task.cancelled() or not task.exception() or outer.cancel())
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
