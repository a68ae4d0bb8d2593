"""`wishkey play`: find the keys and serve the table."""

import gc
import time
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from typing import Annotated

import typer

from wishkey.cli import loop
from wishkey.cli.choices import with_choices
from wishkey.cli.options import DeckName, HttpPort, Lang, NoBrowser, speak
from wishkey.cli.rescue import Rescue
from wishkey.decks.deck import Choices
from wishkey.decks.loading import load_deck
from wishkey.logfile import start_log
from wishkey.refusal import Refusal
from wishkey.room import Room, running
from wishkey.store import backups, files
from wishkey.store.database import Database, StorageRefusal
from wishkey.store.home import games_file, home, publish_address, sole_use, withdraw_address
from wishkey.table.safekeeping import keep_safe
from wishkey.table.seats import choose_language
from wishkey.table.table import Table
from wishkey.usb.ports import Ports

_PATIENCE_S = 60  # for another wishkey that is starting or stopping


@with_choices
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
    restore: Annotated[
        bool, typer.Option("--restore", help="If the games are damaged, use the last good backup.")
    ] = False,
) -> None:
    """Find the keys, serve the table and print its address."""
    say = speak(lang)
    only = load_deck(deck, choices) if deck else None
    with ExitStack() as stack:
        if no_browser:
            stack.enter_context(sole_use(games_file()))
        elif address := _use_or_find(stack):
            print(say("command.opening", address=address), flush=True)
            webbrowser.open(address)
            return
        start_log(home() / "wishkey.log")
        browse = not no_browser
        try:
            db, table = open_table(stack, say.language)
        except StorageRefusal as damage:
            if damage.name != "storage_damaged":
                raise
            rescue = Rescue(damage, say)
            if restore:
                rescue.restore()
            elif browse:
                http_port, browse = rescue.ask_in_browser(http_port), False
            else:
                raise rescue.refusal() from damage
            db, table = open_table(stack, say.language)
        table.shelf.only = only
        if lang and table.seating.language:
            choose_language(table, None)

        def on_address(address: str) -> None:
            publish_address(games_file(), address)
            db.on_put_back.append(lambda: _move_in_again(stack, address))

        with suppress(KeyboardInterrupt):
            loop.run(_serve(table, port or [], http_port, browse, lan, on_address))
        with suppress(StorageRefusal):
            db.wipe()  # a large file has waited for this


def open_table(stack: ExitStack, language: str) -> tuple[Database, Table]:
    path = games_file()
    if files.size(path) == 0 and backups.listed(path):  # SQLite would take it for a new file
        raise StorageRefusal("storage_damaged", file=path)
    with ExitStack() as opening:
        db = opening.enter_context(closing(Database(path)))
        table = Table(db, language)
        stack.push(opening.pop_all())
    with suppress(StorageRefusal):
        db.wipe()  # if a deletion was cut short
    return db, table


def _move_in_again(stack: ExitStack, address: str) -> None:
    """The lock, the address and the log go with a data folder that is deleted."""
    with suppress(Refusal):  # the lock is still there
        stack.enter_context(sole_use(games_file()))
    publish_address(games_file(), address)
    start_log(home() / "wishkey.log")


def _use_or_find(stack: ExitStack) -> str | None:
    """Take sole use of the games, or else return the address of the table that has it."""
    deadline = time.monotonic() + _PATIENCE_S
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
    ports: Sequence[str],
    http_port: int | None,
    browse: bool,
    lan: bool,
    on_address: Callable[[str], None],
) -> None:
    from wishkey.web.laptop import open_browser, serving  # only the commands with a page need it

    room, say = Room(table), table.say
    room.ports = Ports(room.switchboard, ports)
    with suppress(Refusal):  # the lobby says why
        table.shelf.pool(say.language)  # large decks are read now, and not while a key waits
    gc.freeze()  # nor are they searched for garbage
    async with (
        serving(room, http_port) as site,
        running(room.run()),
        running(room.ports.watch()),
        running(room.wireless.watch()),
        running(keep_safe(table)),
    ):
        on_address(site.address)
        if lan:
            await site.phones.open()
        print(say("command.serving", address=site.address), flush=True)
        for address in site.phones.addresses[:1]:
            print(say("command.phones", address=address, code=site.phones.code), flush=True)
        if table.resumed:
            print(say("command.resumed"), flush=True)
        if table.loss:
            print(say.explain(table.loss), flush=True)
        if browse:
            open_browser(site.address)
        try:
            await room.quit_asked.wait()
        finally:
            withdraw_address(games_file())  # so that a new start waits, and takes over
