"""The laptop's controls. Each action has the fields that its button or form sent."""

from dataclasses import replace
from functools import partial

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from wishkey.catalogue import catalogue
from wishkey.engine.moves import Move
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table import blank_cards, lobby, seats
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Holder, Kind, Seat
from wishkey.web.framework.pages import Fields, flag_field, read_fields, room_of, text_field
from wishkey.web.phones.site import Phones


def _holder(room: Room, fields: Fields, *allowed: Kind) -> Holder:
    """Return a holder of the kind asked for, which is not yet at the table."""
    kind = fields.get("kind")
    if kind not in allowed:
        raise Refusal("bad_request")
    if kind == Kind.BOT:
        return lobby.free_bot(room.table.seating)
    if kind != Kind.KEY:
        return Holder.new(Kind(kind))
    # With several spares, the one that somebody is fiddling with is the one they mean.
    spares = sorted(room.spare_keys(), key=room.was_just_touched)
    if not spares:
        raise Refusal("no_spare_key")
    return spares[-1]


def _next_holder(room: Room, seat: Seat, fields: Fields) -> Holder:
    if seat.is_a_bots:
        raise Refusal("bot_seat")
    if fields.get("kind") == "back" and seat.away:
        return seat.away
    return _holder(room, fields, *(set(Kind) - {Kind.PHONE}))


def _carry_out(room: Room, action: str, fields: Fields) -> None:
    table, seating, shelf = room.table, room.table.seating, room.household.shelf
    text, flag = partial(text_field, fields), partial(flag_field, fields)
    seat = partial(seating.number, fields.get("seat"))
    match action:
        case "play_now":
            seats.sit_with_bots(table, _holder(room, fields, Kind.SIMULATED, Kind.SCREEN))
            if not lobby.why_not_start(table.seating):  # a key is first turned to 0
                seats.start(table)
        case "add":
            kinds = Kind.BOT, Kind.SIMULATED, Kind.SCREEN, Kind.NOBODY
            seats.sit(table, _holder(room, fields, *kinds))
        case "remove":
            seats.remove(table, seat())
        case "clear":
            seats.remove(table, *range(len(seating.seats)))
        case "swap":
            seats.swap(table, seat(), seating.number(fields.get("with")))
        case "rename":
            seats.rename(table, seat(), text("name"))
        case "large_text":
            seats.choose_text_size(table, seat(), flag("on"))
        case "speech":
            seats.choose_speech(table, seat(), flag("on"))
        case "face":
            seats.change_face(table, seat())
        case "assign":
            seats.assign(table, seat(), _next_holder(room, seating.seats[seat()], fields))
        case "blank" if "seat" in fields:
            table.arrange(lambda old: blank_cards.write_own(old, seat(), text("text")))
        case "blank":
            table.arrange(lambda old: blank_cards.write(old, fields.get("number"), text("text")))
        case "keep" if table.view and table.view.winners:
            blank_cards.keep(shelf, table.view, table.say, text("text") or None)
        case "keep":
            raise Refusal("stale_turn")
        case "pack" if text("pack"):
            shelf.put_pack_in_play(text("pack"), flag("on"))
        case "pack":
            shelf.put_builtin_in_play(flag("on"))
        case "rules":
            chosen = {name: fields[name] for name in vars(seating.rules) if name in fields}
            table.arrange(lambda old: replace(old, rules=replace(old.rules, **chosen)))
        case "language":
            room.household.choose(language=catalogue(text("language")).language)
        case "start":
            table.writing.check(None, fields.get("anyway"))
            seats.start(table)
        case "move":
            play_for_table(table, Move.from_json(fields))
        case "carry_on":
            table.resumed = False
        case "quit":
            room.quit_asked.set()
        case _:
            raise Refusal("bad_request")


async def act(request: Request) -> Response:
    room, name, fields = room_of(request), request.path_params["action"], await read_fields(request)
    phones: Phones = request.app.state.phones
    if name == "phones":
        await (phones.open() if fields.get("on") else phones.disable())
    elif name == "address":
        phones.show(text_field(fields, "address"))
    elif name == "claim":
        phones.claims.answer(text_field(fields, "claim"), flag_field(fields, "yes"))
    else:
        _carry_out(room, name, fields)
    if name == "assign" and fields.get("kind") == Kind.OPEN:
        await phones.open()
    room.tick()  # a new simulated key must exist before the page asks for it
    room.announce()
    return JSONResponse({})


ROUTES: list[BaseRoute] = [Route("/do/{action}", act, methods=["POST"])]
