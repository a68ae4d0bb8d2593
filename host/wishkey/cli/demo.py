"""`wishkey demo`: bots play a whole game by turning keys."""

import asyncio
import json
import math
import secrets
import sys
from contextlib import AsyncExitStack, ExitStack, closing
from random import Random
from typing import Annotated, Any

import typer

from shared_rules.deal import MOST_PLAYERS, PAIR
from wishkey.boards.models import MODELS
from wishkey.catalogue import DEFAULT
from wishkey.cli import loop
from wishkey.cli.deck_options import print_deck_warnings, with_deck_options
from wishkey.cli.options import DeckName, HttpPort, Lang, NoBrowser, use_language
from wishkey.decks.deck import Choices
from wishkey.demo.plan import Plan, forget_plan, set_table, unfinished_plan
from wishkey.demo.room import demo_room
from wishkey.logfile import start_log
from wishkey.refusal import Refusal
from wishkey.store.database import Database
from wishkey.store.home import demo_file, home, sole_use
from wishkey.table.seating import Kind
from wishkey.table.table import Table
from wishkey.ways import verdict

_PACE_ON_PAGE = 1.5
_MOST_NOISE = 0.9


@with_deck_options
def demo(
    choices: Choices,
    players: Annotated[int | None, typer.Option(help="2 to 8.  [default: 4]")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same game.")] = None,
    headless: Annotated[bool, typer.Option("--headless", help="Serve no page.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the game record.")] = False,
    micropython: Annotated[
        str | None, typer.Option(metavar="PATH", help="Run each key in this MicroPython.")
    ] = None,
    pace: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="A pause after each move.")
    ] = None,
    noise: Annotated[
        float, typer.Option(metavar="P", help="The chance that a line is spoilt, up to 0.9.")
    ] = 0,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the unfinished demo.")
    ] = False,
    lang: Lang = None,
    deck: DeckName = None,
    http_port: HttpPort = None,
    no_browser: NoBrowser = False,
    wireless: Annotated[
        bool, typer.Option("--wireless", help="Play by datagrams, on this laptop alone.")
    ] = False,
    board: Annotated[
        str | None,
        typer.Option(metavar="MODEL", help=f"With --micropython: {', '.join(MODELS)}."),
    ] = None,
) -> None:
    """Watch bots play a whole game by turning simulated keys."""
    use_language(lang or DEFAULT)
    if players is not None and not PAIR <= players <= MOST_PLAYERS:
        raise Refusal("bad_players", fewest=PAIR, most=MOST_PLAYERS)
    if not 0 <= noise <= _MOST_NOISE:
        raise Refusal("bad_noise", most=_MOST_NOISE)
    if board is not None and (board not in MODELS or micropython is None):
        raise Refusal("bad_demo_board", models=", ".join(MODELS))
    if pace is None:
        pace = 0 if headless else _PACE_ON_PAGE
    if not 0 <= pace < math.inf:
        raise Refusal("bad_pace")
    options = {"seed": seed, "players": players, "language": lang, "deck": deck}
    asked: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    asked |= {"choices": choices} if choices else {}

    async def run(db: Database, table: Table, plan: Plan) -> None:
        async with AsyncExitStack() as stack:
            setup = demo_room(
                table, micropython, board or "pico", wireless, noise, Random(plan.seed)
            )
            room, players = await stack.enter_async_context(setup)
            if not headless:
                from wishkey.web.laptop import open_browser, serving

                site = await stack.enter_async_context(serving(room, http_port, watch_only=True))
                serving_at = table.say("command.serving", address=site.address)
                print(serving_at, file=sys.stderr if as_json else sys.stdout, flush=True)
                if not no_browser:
                    open_browser(site.address)
            await players.play(str(plan.seed), pace)
            result = (
                json.dumps(table.record(), ensure_ascii=False) if as_json else _result(table, plan)
            )
            print(result, flush=True)
            forget_plan(db)
            if not headless:
                await asyncio.Event().wait()

    with ExitStack() as stack:
        db = stack.enter_context(closing(_open_database(stack, resume)))
        start_log(home() / "demo.log")
        unfinished = unfinished_plan(db, asked) if resume else None
        plan = unfinished or Plan(**{"seed": secrets.randbelow(10**6), **asked})
        kind = Kind.SIMULATED if micropython is None and not wireless else Kind.KEY
        table = set_table(db, plan, kind, resume=unfinished is not None)
        print_deck_warnings(table.household.shelf.only)
        loop.run(run(db, table, plan))


def _open_database(stack: ExitStack, resume: bool) -> Database:
    try:
        stack.enter_context(sole_use(demo_file()))
    except Refusal as refusal:
        if resume or refusal.name == "home_unusable":
            raise
        return Database(None)  # another demo has the file; this one need not be kept
    return Database(demo_file())


def _result(table: Table, plan: Plan) -> str:
    say, names, view = table.say, table.names, table.view
    assert view is not None
    lines = [
        f"{name}: {say('count.points', count=total)}"
        for name, total in zip(names, view.totals, strict=True)
    ]
    won = say("banner.won", count=len(view.winners), names=say.join(names[n] for n in view.winners))
    if together := verdict(view):
        won = say(f"history.{together[0]}", names=say.join(names))
    return "\n".join([*lines, won, say("command.seed", seed=plan.seed)])
