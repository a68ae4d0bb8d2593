"""Changing the decks and what is in play."""

from functools import partial

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from wishkey.catalogue import catalogue
from wishkey.decks.deck import Deck
from wishkey.decks.shelf import Shelf
from wishkey.refusal import Refusal
from wishkey.web.framework.pages import Fields, flag_field, read_fields, room_of, text_field
from wishkey.web.parts.picker import picture_meant
from wishkey.wish import LONGEST_WISH


def _carry_out(shelf: Shelf, action: str, fields: Fields, language: str) -> str | None:
    """Return the address to go to, if the page that asked has been left behind."""
    own, deck, wish = shelf.own, fields.get("deck"), fields.get("wish")
    text, flag = partial(text_field, fields), partial(flag_field, fields)
    worded_in = catalogue(text("language")).language if "language" in fields else None
    match action:
        case "create":
            return f"/decks/{own.keep(Deck(text('name'), ())).id}"
        case "rename":
            own.rename(own.get(deck), text("name"))
        case "delete":
            own.delete(own.get(deck))
            return "/decks"
        case "play_with" if "deck" in fields:
            own.put_in_play(own.get(deck), flag("on"))
        case "play_with":
            shelf.put_builtin_in_play(flag("on"))
        case "category":
            shelf.leave_out(text("category") or None, not flag("on"))
        case "hide":
            shelf.hide(_stored_text(fields), flag("on"))
        case "add_wish":
            language = worded_in or language
            picture = picture_meant(text("picture"), text("text"), language)
            own.add_wish(own.get(deck), text("text"), text("category"), picture, language)
        case "edit_wish":
            changed = text("picture") if "picture" in fields else None
            own.edit_wish(own.get(deck), wish, text("text"), text("category"), changed, worded_in)
        case "remove_wish":
            own.remove_wish(own.get(deck), wish)
        case "restore_wish":
            own.restore_wish(own.get(deck), wish)
        case _:
            raise Refusal("bad_request")
    return None


def _stored_text(fields: Fields) -> str:
    # Not tidied: it must match a stored wish, which an earlier release may have tidied less.
    text = fields.get("text")
    if not text_field(fields, "text") or not isinstance(text, str) or len(text) > LONGEST_WISH:
        raise Refusal("no_such_wish")
    return text.encode(errors="replace").decode()


async def act(request: Request) -> Response:
    table, fields = room_of(request).table, await read_fields(request)
    action = request.path_params["action"]
    address = _carry_out(table.household.shelf, action, fields, table.say.language)
    table.announce()
    return JSONResponse({"go": address})


ROUTES: list[BaseRoute] = [Route("/decks/do/{action}", act, methods=["POST"])]
