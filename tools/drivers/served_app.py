"""The laptop app on a thread of this process, so that a test or a tool can look inside it."""

import asyncio
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from tools.drivers.patience import PATIENCE_S
from wishkey.cli.loop import run
from wishkey.room import Room, running
from wishkey.table.table import Table
from wishkey.usb.ports import Ports, UsbId
from wishkey.web.laptop import Site, serving
from wishkey.wireless.sockets import Wireless

T = TypeVar("T")


@dataclass(frozen=True)
class Served:
    room: Room
    site: Site
    loop: asyncio.AbstractEventLoop

    def do(self, work: Callable[[], T]) -> T:
        """Run something on the app's own thread, where the table may be touched."""

        async def call() -> T:
            return work()

        return asyncio.run_coroutine_threadsafe(call(), self.loop).result()


@contextmanager
def served(
    table: Table,
    ports: Sequence[str] = (),
    scan: Callable[[], list[tuple[str, UsbId]]] = list,
    http_port: int = 0,
) -> Iterator[Served]:
    """Serve a table. It hears `ports`, what `scan` finds and loopback, and never a real key."""
    started: Future[Served] = Future()
    stop = asyncio.Event()

    async def serve() -> None:
        room = Room(table)
        for one in room.tables.all:
            one.reveal.wait_ms = 0  # scripted players do not sit through a reveal
        room.ports = Ports(room.switchboard, ports, scan)
        room.wireless = Wireless(room.switchboard, "127.0.0.1")
        async with (
            serving(room, http_port) as site,
            running(room.run()),
            running(room.ports.watch()),
            running(room.wireless.watch()),
        ):
            started.set_result(Served(room, site, asyncio.get_running_loop()))
            await stop.wait()

    thread = threading.Thread(target=run, args=[serve()], daemon=True)
    thread.start()
    app = started.result(timeout=PATIENCE_S)
    try:
        yield app
    finally:
        app.loop.call_soon_threadsafe(stop.set)
        thread.join()
