"""The pages of the decks: choosing what is in play, reading one, and taking it away as a file."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from wishkey.decks.checking import key_warnings
from wishkey.decks.deck import MOST_BYTES, Deck
from wishkey.decks.shelf import builtin
from wishkey.decks.writing import deck_csv, deck_json
from wishkey.refusal import Refusal
from wishkey.store.decks import OwnDeck
from wishkey.table.table import Table
from wishkey.web.plumbing.pages import Leaf, download, page, room_of, size_asked
from wishkey.wish import CATEGORIES, Wish

BUILTIN = "builtin"  # in an address, where the family's decks have their numbers

_WISHES_A_PAGE = 50


async def shelf(request: Request) -> Response:
    table = room_of(request).table
    language, mix = table.say.language, table.shelf.mix
    counts = Counter(wish.category for wish in table.shelf.in_play(language))
    return page(
        request,
        "decks/shelf.html",
        decks=table.shelf.own.listed(),
        builtin=builtin(language),
        only=table.shelf.only,
        mix=mix,
        categories={one: counts[one] for one in (*CATEGORIES, *counts, *mix.left_out)},
        hidden=table.shelf.hidden().values(),
        in_play=len(table.shelf.pool(language).chosen),
        most_bytes=MOST_BYTES,
    )


def _deck(table: Table, name: str) -> tuple[OwnDeck | None, dict[int, Wish]]:
    """Return the deck at an address, None for the built-in one, and its wishes by their ids."""
    if name == BUILTIN:
        return None, dict(enumerate(builtin(table.say.language).wishes))
    deck = table.shelf.own.get(int(name) if name.isdecimal() and len(name) < 20 else None)
    return deck, table.shelf.own.wishes(deck)


async def show(request: Request) -> Response:
    table, sought = room_of(request).table, request.query_params.get("find", "")
    deck, wishes = _deck(table, request.path_params["deck"])
    found = [
        pair for pair in wishes.items() if sought.strip().casefold() in pair[1].text.casefold()
    ]
    leaf = Leaf.asked(request, len(found), _WISHES_A_PAGE)
    shown = (found[::-1] if deck else found)[leaf.part]  # what was just added comes first
    return page(
        request,
        "decks/deck.html",
        deck=deck,
        address=request.url.path,
        size=len(wishes),
        sought=sought,
        leaf=leaf,
        wishes=[(number, wish, key_warnings([wish])) for number, wish in shown],
        categories=dict.fromkeys([None, *CATEGORIES, *(w.category for w in wishes.values())]),
        hidden=table.shelf.hidden(),
    )


async def export(request: Request) -> Response:
    table, ending = room_of(request).table, request.path_params["ending"]
    stored, wishes = _deck(table, request.path_params["deck"])
    deck = Deck(stored.name if stored else table.say("decks.builtin"), tuple(wishes.values()))
    if ending == "json":
        return download(deck_json(deck), deck.name, ending)
    if ending == "csv":
        return download(deck_csv(deck, table.say.language), deck.name, ending)
    raise Refusal("no_such_deck")


async def print_in_play(request: Request) -> Response:
    table = room_of(request).table
    return await _printed(request, table.shelf.pool(table.say.language).chosen, "wishkey")


async def print_deck(request: Request) -> Response:
    table = room_of(request).table
    deck, wishes = _deck(table, request.path_params["deck"])
    hidden = table.shelf.hidden()
    shown = [wish for wish in wishes.values() if wish.text.casefold() not in hidden]
    return await _printed(request, shown, deck.name if deck else "wishkey")


async def _printed(request: Request, wishes: Sequence[Wish], name: str) -> Response:
    from wishkey.printing.kit import print_kit  # ReportLab is slow to import

    say = room_of(request).table.say
    return download(
        await asyncio.to_thread(print_kit, wishes, say, size_asked(request)), name, "pdf"
    )


ROUTES: list[BaseRoute] = [
    Route("/decks", shelf),
    Route("/decks/print", print_in_play),
    Route("/decks/{deck}", show),
    Route("/decks/{deck}/print", print_deck),
    Route("/decks/{deck}/export.{ending}", export),
]
