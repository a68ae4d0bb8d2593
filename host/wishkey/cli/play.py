"""`wishkey play`: find the keys and serve the table."""

import gc
import sys
import time
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import lru_cache
from typing import Annotated

import typer

from wishkey.cli import loop
from wishkey.cli.deck_options import print_deck_warnings, with_deck_options
from wishkey.cli.options import DeckName, HttpPort, Lang, NoBrowser, use_language
from wishkey.cli.rescue import Rescue
from wishkey.decks.deck import Choices
from wishkey.decks.loading import load_deck
from wishkey.household.backups import (
    back_up_if_used,
    keep_backing_up,
    keep_checkpointing,
    wipe_file,
)
from wishkey.logfile import start_log
from wishkey.refusal import Refusal
from wishkey.room import Room, running
from wishkey.startup import opened
from wishkey.store.database import Database
from wishkey.store.errors import StorageRefusal
from wishkey.store.home import (
    games_file,
    home,
    note_language,
    publish_address,
    sole_use,
    store_python_folder,
    withdraw_address,
)
from wishkey.table.gathering import resize
from wishkey.table.table import Table
from wishkey.usb.ports import Ports

_LOCK_WAIT_S = 60  # for another wishkey that is starting or stopping


@with_deck_options
def play(
    choices: Choices,
    port: Annotated[
        list[str] | None,
        typer.Option(metavar="DEV", help="Also listen for a key on this serial port. Repeatable."),
    ] = None,
    http_port: HttpPort = None,
    no_browser: NoBrowser = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    lang: Lang = None,
    deck: DeckName = None,
    tables: Annotated[
        int | None, typer.Option(metavar="N", help="Open with this many tables, up to 12.")
    ] = None,
    restore: Annotated[
        bool, typer.Option("--restore", help="If the data does not open, use the last good backup.")
    ] = False,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="If the data does not open, start with none.")
    ] = False,
) -> None:
    """Find the keys, serve the table and print its address."""
    say = use_language(lang)
    only = load_deck(deck, choices) if deck else None
    print_deck_warnings(only)
    with ExitStack() as stack:
        if no_browser:
            stack.enter_context(sole_use(games_file()))
        elif address := _lock_or_find_running(stack):
            print(say("command.opening", address=address), flush=True)
            webbrowser.open(address)
            return
        start_log(home() / "wishkey.log")
        if folder := store_python_folder():
            print(say("launcher.store_python", folder=folder), file=sys.stderr)
        browse, table = not no_browser, None
        while table is None:
            try:
                table = stack.enter_context(opened(games_file(), say.language))
            except StorageRefusal as reason:
                rescue = Rescue(reason, say, keeps_language=lang is not None)
                use_language(rescue.say.language)
                if restore or afresh or no_browser:
                    rescue.in_terminal(restore, afresh)
                    restore = afresh = False
                else:
                    http_port, browse = rescue.in_browser(http_port, browse), False
        household, db = table.household, table.household.db
        household.shelf.only = only
        if lang:
            household.choose(language=None)

        def on_address(address: str) -> None:
            publish_address(games_file(), address)
            db.on_recreated.append(lambda: _restore_runtime_files(stack, address))

        _finish_wipe(db)
        with suppress(KeyboardInterrupt):
            loop.run(_serve(table, tables, port or [], http_port, browse, lan, on_address))
        _finish_wipe(db)
        with suppress(StorageRefusal):
            loop.run(back_up_if_used(household))


def _finish_wipe(db: Database) -> None:
    """Finish wiping a large file, or an interrupted wipe. During play it would delay moves."""
    with suppress(StorageRefusal):
        wipe_file(db)


def _restore_runtime_files(stack: ExitStack, address: str) -> None:
    """Make the lock, address and log files again after the data folder has been deleted."""
    with suppress(Refusal):  # the lock is still there
        stack.enter_context(sole_use(games_file()))
    publish_address(games_file(), address)
    start_log(home() / "wishkey.log")


def _lock_or_find_running(stack: ExitStack) -> str | None:
    """Lock the database, or else return the address of the wishkey that holds the lock."""
    deadline = time.monotonic() + _LOCK_WAIT_S
    while True:
        try:
            stack.enter_context(sole_use(games_file()))
        except Refusal as refusal:
            if refusal.name == "already_running":
                return str(refusal.details["address"])
            if refusal.name != "already_starting" or time.monotonic() > deadline:
                raise
            time.sleep(0.1)
        else:
            return None


async def _serve(
    table: Table,
    tables: int | None,
    ports: Sequence[str],
    http_port: int | None,
    browse: bool,
    lan: bool,
    on_address: Callable[[str], None],
) -> None:
    from wishkey.web.laptop import open_browser, serving  # only the commands with a page need it

    room, household, say = Room(table), table.household, table.say
    room.ports = Ports(room.switchboard, ports)
    if tables is not None:
        resize(room.tables, tables)
    note_if_new = lru_cache(maxsize=1)(note_language)
    note_if_new(household.settings.language)
    table.on_change.append(lambda: note_if_new(household.settings.language))
    gc.freeze()  # keeps large decks out of garbage collections, which delay moves
    async with (
        serving(room, http_port) as site,
        running(room.run()),
        running(room.ports.watch()),
        running(room.wireless.watch()),
        running(keep_checkpointing(household.db)),
        running(keep_backing_up(household)),
    ):
        on_address(site.address)
        if lan:
            await site.phones.open()
        print(say("command.serving", address=site.address), flush=True)
        for address in site.phones.addresses[:1]:
            print(say("command.phones", address=address, code=site.phones.code), flush=True)
        if any(one.resumed for one in room.tables.all):
            print(say("command.resumed"), flush=True)
        if browse:
            open_browser(site.address)
        try:
            await room.quit_asked.wait()
        finally:
            withdraw_address(games_file())  # so that a new start waits, and takes over
