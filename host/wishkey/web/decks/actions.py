"""Changing the decks and what is in play."""

import asyncio
from collections.abc import Callable
from itertools import islice

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from wishkey.decks.deck import MOST_BYTES, Deck, too_large
from wishkey.decks.shelf import Shelf
from wishkey.refusal import Refusal
from wishkey.store.decks import OwnDeck
from wishkey.web.decks import jobs
from wishkey.web.plumbing.pages import (
    Fields,
    flag_field,
    read_body,
    read_fields,
    room_of,
    text_field,
)
from wishkey.web.plumbing.worker import Worker
from wishkey.wish import LONGEST_WISH, Wish, tidy

_STORED_AT_ONCE = 1_000  # wishes
_BREATH_S = 0.005  # a move takes several turns of the event loop

_reader = Worker()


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
    # Not tidied: it must match a stored wish, which an earlier release may have tidied less.
    text = fields.get("text")
    if not text_field(fields, "text") or not isinstance(text, str) or len(text) > LONGEST_WISH:
        raise Refusal("no_such_wish")
    shelf.hide(text.encode(errors="replace").decode(), flag_field(fields, "on"))


def add_wish(shelf: Shelf, fields: Fields) -> None:
    shelf.own.add_wish(_deck(shelf, fields), *_wording(fields))


def edit_wish(shelf: Shelf, fields: Fields) -> None:
    shelf.own.edit_wish(_deck(shelf, fields), fields.get("wish"), *_wording(fields))


def remove_wish(shelf: Shelf, fields: Fields) -> None:
    shelf.own.remove_wish(_deck(shelf, fields), fields.get("wish"))


def restore_wish(shelf: Shelf, fields: Fields) -> None:
    shelf.own.restore_wish(_deck(shelf, fields), fields.get("wish"))


# Each returns the address to go to, if the page that asked has been left behind.
_ACTIONS: dict[str, Callable[[Shelf, Fields], str | None]] = {
    action.__name__: action
    for action in (
        *(create, rename, delete, play_with, category),
        *(hide, add_wish, edit_wish, remove_wish, restore_wish),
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
    name, columns, warnings = await _reader.do(request, jobs.read, data, file, say.language)
    own, wishes = table.shelf.own, map(Wish, *columns)
    with own.arriving(name) as deck_id:
        while part := list(islice(wishes, _STORED_AT_ONCE)):
            own.extend(deck_id, part)
            await asyncio.sleep(_BREATH_S)
    kept = own.get(deck_id)
    table.announce()
    message = say("decks.imported", name=kept.name, wishes=say("count.wishes", count=kept.size))
    return JSONResponse({"message": message, "warnings": warnings})


ROUTES: list[BaseRoute] = [
    Route("/decks/import", import_deck, methods=["POST"]),
    Route("/decks/do/{action}", act, methods=["POST"]),
]
