"""Changing the decks and what is in play."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from wishkey.decks.checking import key_warnings
from wishkey.decks.deck import MOST_BYTES, Deck, explained, too_large
from wishkey.decks.importing.reading import read_deck
from wishkey.decks.shelf import Shelf
from wishkey.refusal import Refusal
from wishkey.store.decks import OwnDeck
from wishkey.web.plumbing.pages import (
    Fields,
    flag_field,
    read_body,
    read_fields,
    room_of,
    text_field,
)
from wishkey.wish import LONGEST_WISH, tidy


def _deck(shelf: Shelf, fields: Fields) -> OwnDeck:
    return shelf.own.get(fields.get("deck"))


def _wording(fields: Fields) -> tuple[str, str]:
    return text_field(fields, "text"), text_field(fields, "category")


def create(shelf: Shelf, fields: Fields) -> str:
    return f"/decks/{shelf.own.keep(Deck(text_field(fields, 'name'), ())).id}"


def rename(shelf: Shelf, fields: Fields) -> None:
    shelf.own.rename(_deck(shelf, fields), text_field(fields, "name"))


def delete(shelf: Shelf, fields: Fields) -> str:
    shelf.own.delete(_deck(shelf, fields))
    return "/decks"


def play_with(shelf: Shelf, fields: Fields) -> None:
    if "deck" in fields:
        shelf.own.put_in_play(_deck(shelf, fields), flag_field(fields, "on"))
    else:
        shelf.put_builtin_in_play(flag_field(fields, "on"))


def category(shelf: Shelf, fields: Fields) -> None:
    shelf.leave_out(text_field(fields, "category") or None, not flag_field(fields, "on"))


def hide(shelf: Shelf, fields: Fields) -> None:
    text = text_field(fields, "text")
    if not 0 < len(text) <= LONGEST_WISH:
        raise Refusal("no_such_wish")
    shelf.hide(text, flag_field(fields, "on"))


def add_wish(shelf: Shelf, fields: Fields) -> None:
    shelf.own.add_wish(_deck(shelf, fields), *_wording(fields))


def edit_wish(shelf: Shelf, fields: Fields) -> None:
    shelf.own.edit_wish(_deck(shelf, fields), fields.get("wish"), *_wording(fields))


def remove_wish(shelf: Shelf, fields: Fields) -> None:
    shelf.own.remove_wish(_deck(shelf, fields), fields.get("wish"))


# Each returns the address to go to, if the page that asked has been left behind.
_ACTIONS: dict[str, Callable[[Shelf, Fields], str | None]] = {
    action.__name__: action
    for action in (
        *(create, rename, delete, play_with, category),
        *(hide, add_wish, edit_wish, remove_wish),
    )
}


async def act(request: Request) -> Response:
    table, fields = room_of(request).table, await read_fields(request)
    action = _ACTIONS.get(request.path_params["action"])
    if action is None:
        raise Refusal("bad_request")
    address = action(table.shelf, fields)
    table.announce()
    return JSONResponse({"go": address})


async def import_deck(request: Request) -> Response:
    """Take a file's bytes as they are, or pasted text, named by `?file=`."""
    table = room_of(request).table
    say = table.say
    file = tidy(request.query_params.get("file", "")) or say("decks.pasted")
    data = await read_body(request, MOST_BYTES, too_large(file))

    def read() -> Deck:
        deck = read_deck(data, file)
        return replace(deck, warnings=deck.warnings + key_warnings(deck.wishes))

    deck = await asyncio.to_thread(read)  # a large workbook must not hold up a game
    kept = table.shelf.own.keep(replace(deck, name=tidy(deck.name) or file))
    table.announce()
    message = say("decks.imported", name=kept.name, wishes=say("count.wishes", count=kept.size))
    return JSONResponse({"message": message, "warnings": explained(deck.warnings, say)})


ROUTES: list[BaseRoute] = [
    Route("/decks/import", import_deck, methods=["POST"]),
    Route("/decks/do/{action}", act, methods=["POST"]),
]
