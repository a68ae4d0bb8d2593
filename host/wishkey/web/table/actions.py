"""The laptop's controls. Each takes the fields that its button or form sent."""

from collections.abc import Callable
from dataclasses import asdict, replace

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from wishkey.catalogue import catalogue
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.store import people
from wishkey.table import blank_cards, lobby, seats
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Holder, Kind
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


def play_now(room: Room, fields: Fields) -> None:
    seats.sit_with_bots(room.table, _holder(room, fields, Kind.SIMULATED, Kind.SCREEN))


def add(room: Room, fields: Fields) -> None:
    holder = _holder(room, fields, Kind.BOT, Kind.SIMULATED, Kind.SCREEN, Kind.NOBODY)
    seats.sit(room.table, holder)


def remove(room: Room, fields: Fields) -> None:
    seats.remove(room.table, room.table.seating.number(fields.get("seat")))


def clear(room: Room, fields: Fields) -> None:
    seats.remove(room.table, *range(len(room.table.seating.seats)))


def swap(room: Room, fields: Fields) -> None:
    seating = room.table.seating
    seats.swap(room.table, seating.number(fields.get("seat")), seating.number(fields.get("with")))


def rename(room: Room, fields: Fields) -> None:
    seats.rename(
        room.table, room.table.seating.number(fields.get("seat")), text_field(fields, "name")
    )


def large_text(room: Room, fields: Fields) -> None:
    number = room.table.seating.number(fields.get("seat"))
    seats.choose_text_size(room.table, number, flag_field(fields, "on"))


def assign(room: Room, fields: Fields) -> None:
    number = room.table.seating.number(fields.get("seat"))
    seat = room.table.seating.seats[number]
    if seat.person and seat.person.kind == people.BOT:
        raise Refusal("bot_seat")
    if fields.get("kind") == "back" and seat.away:
        seats.assign(room.table, number, seat.away)
    else:
        seats.assign(room.table, number, _holder(room, fields, *(set(Kind) - {Kind.PHONE})))


def blank(room: Room, fields: Fields) -> None:
    text = text_field(fields, "text")
    if "seat" in fields:
        number = room.table.seating.number(fields["seat"])
        room.table.arrange(lambda seating: blank_cards.write_own(seating, number, text))
    else:
        room.table.arrange(lambda seating: blank_cards.write(seating, fields.get("number"), text))


def keep(room: Room, fields: Fields) -> None:
    table = room.table
    if table.view is None or not table.view.winners:
        raise Refusal("stale_turn")
    blank_cards.keep(
        table.household.shelf, table.view, table.say, text_field(fields, "text") or None
    )
    room.announce()


def pack(room: Room, fields: Fields) -> None:
    name, in_play = text_field(fields, "pack"), flag_field(fields, "on")
    if name:
        room.household.shelf.put_pack_in_play(name, in_play)
    else:
        room.household.shelf.put_builtin_in_play(in_play)
    room.announce()


def rules(room: Room, fields: Fields) -> None:
    current = asdict(room.table.seating.rules)
    chosen = Rules(**{name: fields.get(name, value) for name, value in current.items()})
    room.table.arrange(lambda seating: replace(seating, rules=chosen))


def language(room: Room, fields: Fields) -> None:
    room.household.choose(language=catalogue(text_field(fields, "language")).language)


def carry_on(room: Room, fields: Fields) -> None:
    room.table.resumed = False
    room.announce()


def stop(room: Room, fields: Fields) -> None:
    room.quit_asked.set()
    room.announce()  # so that every page is told why it is about to lose the laptop


_OF_SEATS = (play_now, add, remove, clear, rename, swap, large_text, assign)
_OF_THE_GAME = (blank, keep, pack, rules, language, carry_on)
_ACTIONS: dict[str, Callable[[Room, Fields], None]] = {
    "start": lambda room, fields: seats.start(room.table),
    "quit": stop,
    "move": lambda room, fields: play_for_table(room.table, Move.from_json(fields)),
    **{action.__name__: action for action in (*_OF_SEATS, *_OF_THE_GAME)},
}


async def act(request: Request) -> Response:
    room, name, fields = room_of(request), request.path_params["action"], await read_fields(request)
    phones: Phones = request.app.state.phones
    if name == "phones":
        await (phones.open() if fields.get("on") else phones.disable())
    elif name == "claim":
        phones.claims.answer(text_field(fields, "claim"), flag_field(fields, "yes"))
    elif name in _ACTIONS:
        _ACTIONS[name](room, fields)
        if name == "assign" and fields.get("kind") == Kind.OPEN:
            await phones.open()
    else:
        raise Refusal("bad_request")
    room.tick()  # a new simulated key must exist before the page asks for it
    return JSONResponse({})


ROUTES: list[BaseRoute] = [Route("/do/{action}", act, methods=["POST"])]
