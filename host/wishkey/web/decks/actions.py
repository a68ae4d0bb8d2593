"""Changing the decks and what is in play."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from wishkey.decks.deck import Deck
from wishkey.decks.shelf import Shelf
from wishkey.refusal import Refusal
from wishkey.store.decks import OwnDeck
from wishkey.web.framework.pages import Fields, flag_field, read_fields, room_of, text_field
from wishkey.wish import LONGEST_WISH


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
    address = action(table.household.shelf, fields)
    table.announce()
    return JSONResponse({"go": address})


ROUTES: list[BaseRoute] = [Route("/decks/do/{action}", act, methods=["POST"])]
