"""The laptop's controls. Each takes the fields that its button or form sent."""

from collections.abc import Callable
from dataclasses import asdict, replace

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from shared_rules.deal import FEWEST_PLAYERS
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.store import people
from wishkey.table import lobby
from wishkey.table.seating import Holder, Kind, Seating
from wishkey.web.pages import Fields, read_fields, room_of, text_field
from wishkey.web.phones import Phones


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
    table, holder = room.table, _holder(room, fields, Kind.SIMULATED, Kind.SCREEN)

    def seat_newcomer(seating: Seating) -> Seating:
        if any(seat.holder.kind is not Kind.BOT for seat in seating.seats):
            raise Refusal("already_seated")
        seating = replace(seating, seats=(), rules=replace(seating.rules, paper=False))
        seating = lobby.sit(table.db, seating, holder)
        while len(seating.seats) < FEWEST_PLAYERS:
            seating = lobby.sit(table.db, seating, lobby.free_bot(seating))
        return seating

    table.arrange(seat_newcomer)


def add(room: Room, fields: Fields) -> None:
    holder = _holder(room, fields, Kind.BOT, Kind.SIMULATED, Kind.SCREEN, Kind.NOBODY)
    room.table.arrange(lambda seating: lobby.sit(room.table.db, seating, holder))


def remove(room: Room, fields: Fields) -> None:
    room.table.arrange(lambda seating: lobby.leave(seating, seating.number(fields.get("seat"))))


def clear(room: Room, fields: Fields) -> None:
    room.table.arrange(lambda seating: replace(seating, seats=()))


def rename(room: Room, fields: Fields) -> None:
    room.table.rename(room.table.seating.number(fields.get("seat")), text_field(fields, "name"))


def assign(room: Room, fields: Fields) -> None:
    number = room.table.seating.number(fields.get("seat"))
    seat = room.table.seating.seats[number]
    if seat.person and seat.person.kind == people.BOT:
        raise Refusal("bot_seat")
    if fields.get("kind") == "back" and seat.away:
        room.table.assign(number, seat.away)
    else:
        room.table.assign(number, _holder(room, fields, *(set(Kind) - {Kind.PHONE})))


def blank(room: Room, fields: Fields) -> None:
    text = text_field(fields, "text")
    room.table.arrange(lambda seating: lobby.write_blank(seating, fields.get("number"), text))


def rules(room: Room, fields: Fields) -> None:
    current = asdict(room.table.seating.rules)
    chosen = Rules(**{name: fields.get(name, value) for name, value in current.items()})
    room.table.arrange(lambda seating: replace(seating, rules=chosen))


def language(room: Room, fields: Fields) -> None:
    room.table.choose_language(text_field(fields, "language"))


def stop(room: Room, fields: Fields) -> None:
    room.quit_asked.set()
    room.announce()  # so that every page is told why it is about to lose the laptop


_ACTIONS: dict[str, Callable[[Room, Fields], None]] = {
    "start": lambda room, fields: room.table.start(),
    "quit": stop,
    "carry_on": lambda room, fields: room.table.carry_on(),
    "move": lambda room, fields: room.table.play_for_table(Move.from_json(fields)),
} | {
    action.__name__: action
    for action in (play_now, add, remove, clear, rename, assign, blank, rules, language)
}


async def act(request: Request) -> Response:
    room, name, fields = room_of(request), request.path_params["action"], await read_fields(request)
    phones: Phones = request.app.state.phones
    if name == "phones":
        await (phones.open() if fields.get("on") else phones.close())
    elif name in _ACTIONS:
        _ACTIONS[name](room, fields)
        if name == "assign" and fields.get("kind") == Kind.OPEN:
            await phones.open()
    else:
        raise Refusal("bad_request")
    room.tick()  # a new simulated key must exist before the page asks for it
    return JSONResponse({})


ROUTES: list[BaseRoute] = [Route("/do/{action}", act, methods=["POST"])]
