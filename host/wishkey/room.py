"""The running state around a table: its keys, their transports, and which pages are open."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from wishkey.engine.views import Phase
from wishkey.link.link import Sink
from wishkey.link.switchboard import Switchboard
from wishkey.sim.simulated_key import SimulatedKey
from wishkey.table.bot_seats import let_bots_play
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.table import Table
from wishkey.usb.ports import Ports
from wishkey.wireless.sockets import Wireless

TICK_S = 0.05
_RETRY_MS = 1000  # for bots whose move the disk refused
_LIT_MS = 1200
_ARRIVING_MS = 5000  # from a phone's asking for its page to the page's opening its socket


class Room:
    """Runs on one event loop, so the table needs no lock. `wrap` is put round simulated cables."""

    def __init__(self, table: Table, wrap: Callable[[Sink], Sink] = lambda sink: sink) -> None:
        self.table, self.household = table, table.household
        self.switchboard = Switchboard(table, self.now_ms)
        self.ports = Ports(self.switchboard)
        self.wireless = Wireless(self.switchboard)
        self.simulated: dict[Holder, SimulatedKey] = {}
        self._open_pages: Counter[Holder] = Counter()
        self._arriving: dict[Holder, int] = {}
        self.page_counters: dict[Holder, int] = {}  # where a touch page's dial stands
        self.skipped_ms = 0  # a demo skips the time that it would only spend waiting
        self.on_change: list[Callable[[], None]] = []
        self.quit_asked = asyncio.Event()
        self._wrap = wrap
        self._retried_at = 0
        self._keys_seen: object = None
        table.reveal.use_clock(self.now_ms)
        table.on_change.append(self._follow_table)

    def now_ms(self) -> int:
        return int(time.monotonic() * 1000) + self.skipped_ms

    async def run(self) -> None:
        let_bots_play(self.table)
        while True:
            self.tick()
            await asyncio.sleep(TICK_S)

    def tick(self) -> None:
        """Run the simulated keys, and announce what has changed outside the table."""
        self._match_simulated_keys()
        if self.table.reveal.tell_if_due():
            self.table.announce()
        for key in list(self.simulated.values()):
            key.poll()
        self._update_absent()
        now = self.now_ms()
        # Whatever `trouble` says: any other write that succeeds clears it, but moves no bot.
        if now - self._retried_at >= _RETRY_MS:
            self._retried_at = now
            let_bots_play(self.table)
        asleep = [link for link in self.switchboard.links if link.is_asleep(now)]
        keys = [
            (link.holder, link.status, link.is_quiet(now), self._is_lit(link.touched_at))
            for link in self.switchboard.links
        ]
        ports = dict(self.ports.trouble), set(self.ports.devices), set(self.ports.lent)
        seen = keys, asleep, ports, self.wireless.carrier.heard, self.wireless.trouble
        if seen != self._keys_seen:
            self._keys_seen = seen
            self.announce()

    def announce(self) -> None:
        for listener in self.on_change:
            listener()

    def expect_page(self, holder: Holder) -> None:
        if holder not in self._open_pages:
            self._arriving[holder] = self.now_ms()

    @contextmanager
    def page_open(self, holder: Holder) -> Iterator[None]:
        self._open_pages[holder] += 1
        self._arriving.pop(holder, None)
        self._update_absent()
        self.announce()
        try:
            yield
        finally:
            self._open_pages -= Counter([holder])
            if holder not in self._open_pages:
                self.page_counters.pop(holder, None)
            self.announce()

    def is_present(self, holder: Holder) -> bool:
        if holder.has_dial:
            return self.switchboard.link_of(holder) is not None
        if holder.kind is Kind.PHONE:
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
            and prompt_of(self.table, holder).ask.name in ("spare", "join")
        ]

    def _follow_table(self) -> None:
        if self.table.view is None or self.table.view.phase is not Phase.SCORE:
            self.page_counters.clear()  # a touch page has a dial only while it counts
        self.announce()

    def _update_absent(self) -> None:
        now = self.now_ms()
        self._arriving = {one: at for one, at in self._arriving.items() if now - at < _ARRIVING_MS}
        holders = [seat.holder for seat in self.table.seating.seats]
        self.table.miss(frozenset(one for one in holders if not self.is_present(one)))

    def _is_lit(self, touched_at: int | None) -> bool:
        return touched_at is not None and self.now_ms() - touched_at < _LIT_MS

    def _match_simulated_keys(self) -> None:
        """A simulated key exists for as long as a seat has it, or is being kept for it."""
        holders = [one for seat in self.table.seating.seats for one in (seat.holder, seat.away)]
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
