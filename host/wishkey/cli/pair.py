"""`wishkey pair`: let the attached keys play over Wi-Fi, or stop them."""

import asyncio
import io
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from typing import Annotated

import typer

from wishkey.boards import finding
from wishkey.boards.pair import pairing, unpairing
from wishkey.boards.pair.laptop_radio import LaptopRadio
from wishkey.boards.wifi import checked_network
from wishkey.cli import loop
from wishkey.cli.options import Lang, SerialPorts, use_language
from wishkey.cli.terminal import Terminal
from wishkey.link.link import Link
from wishkey.link.switchboard import Switchboard
from wishkey.refusal import Refusal
from wishkey.room import running
from wishkey.startup import opened
from wishkey.store.home import games_file, sole_use
from wishkey.table.table import Table
from wishkey.table.tables import Tables
from wishkey.wireless.sockets import Wireless


def pair(
    port: SerialPorts = None,
    network: Annotated[
        str | None, typer.Option(metavar="NAME", help="The Wi-Fi network. Its password is asked.")
    ] = None,
    unpair: Annotated[
        bool, typer.Option("--unpair", help="Erase the keys' Wi-Fi password, and forget them.")
    ] = False,
    lang: Lang = None,
) -> None:
    """Pair every attached key with this laptop, to play over Wi-Fi."""
    say = use_language(lang)
    terminal = Terminal(say)
    if network is not None:
        if unpair:
            raise Refusal("network_and_unpair")
        checked_network(network)
    devices = list(dict.fromkeys(port or finding.key_ports()))
    if not devices and not unpair:
        raise finding.why_no_key()
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        # A file from Windows may begin with a byte-order mark, and end its lines otherwise.
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    with ExitStack() as stack:
        try:
            stack.enter_context(sole_use(games_file()))
        except Refusal as refusal:
            if refusal.name != "already_running":
                raise
            raise Refusal("pair_on_the_page", **refusal.details) from None
        table = stack.enter_context(opened(games_file(), say.language))
        laptop = stack.enter_context(_radio_of(table))
        if unpair:
            _unpair(devices, terminal, laptop, also_absent=not port)
        elif count := pairing.PairingRun(terminal, laptop, network).pair(devices, say.language):
            print(say("terminal.paired", count=count))
    if terminal.problems:
        raise typer.Exit(1)


def _unpair(
    devices: Sequence[str], terminal: Terminal, laptop: LaptopRadio, also_absent: bool
) -> None:
    for device in devices:
        try:
            unpairing.unpair(device, terminal, laptop)
        except Refusal as refusal:
            terminal.problem(refusal)
    if absent := list(laptop.pairings()) if also_absent else []:
        if not unpairing.forget(absent, terminal, laptop):
            terminal.step("pair.still_paired", count=len(absent))
    elif not devices:
        terminal.step("pair.none_paired")


class _ListenOnly(Switchboard):
    """Keys are heard, but no seat is taken and no move is made while nobody sees the table."""

    def hear(self, link: Link, data: bytes) -> None:
        pass


@contextmanager
def _radio_of(table: Table) -> Iterator[LaptopRadio]:
    """Call the paired keys from a thread, since Ctrl-C and typing belong to the main one."""
    started: Future[LaptopRadio] = Future()
    ended: Future[None] = Future()

    async def call() -> None:
        wireless = Wireless(_ListenOnly(Tables(table), lambda: int(time.monotonic() * 1000)))
        async with running(wireless.watch()):
            started.set_result(LaptopRadio(wireless, table.household.pairings))
            await asyncio.wrap_future(ended)

    thread = threading.Thread(target=loop.run, args=[call()], daemon=True)
    thread.start()
    try:
        yield started.result()
    finally:
        ended.set_result(None)
        thread.join()
