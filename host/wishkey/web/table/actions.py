"""The laptop's controls. Each action has the fields that its button or form sent."""

from dataclasses import replace
from functools import partial
from random import SystemRandom

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from wishkey.catalogue import catalogue
from wishkey.engine.moves import Move
from wishkey.names import checked_name
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table import audience, blank_cards, gathering, hosting, lobby, seats
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Holder, Kind, Onlooker, Seat
from wishkey.table.table import Table
from wishkey.web.framework.pages import Fields, flag_field, read_fields, room_of, text_field
from wishkey.web.table.page import BASES

_SWITCHES = ("hosted", "locked", "reactions")


def _holder(room: Room, table: Table, fields: Fields, *allowed: Kind) -> Holder:
    """Return a holder of the kind asked for, which is not yet at the table."""
    kind = fields.get("kind")
    if kind not in allowed:
        raise Refusal("bad_request")
    if kind == Kind.BOT:
        return lobby.free_bot(table.seating)
    if kind != Kind.KEY:
        return Holder.new(Kind(kind))
    # With several spares, the one that somebody is fiddling with is the one they mean.
    spares = sorted(room.spare_keys(), key=room.was_just_touched)
    if not spares:
        raise Refusal("no_spare_key")
    return spares[-1]


def _next_holder(room: Room, table: Table, seat: Seat, fields: Fields) -> Holder:
    if seat.is_a_bots:
        raise Refusal("bot_seat")
    if fields.get("kind") == "back" and seat.away:
        return seat.away
    return _holder(room, table, fields, *(set(Kind) - {Kind.PHONE, Kind.TABLET}))


def at_table(room: Room, table: Table, action: str, fields: Fields) -> None:
    seating, shelf = table.seating, room.household.shelf
    text, flag = partial(text_field, fields), partial(flag_field, fields)
    seat = partial(seating.number, fields.get("seat"))
    match action:
        case "play_now":
            seats.sit_with_bots(table, _holder(room, table, fields, Kind.SIMULATED, Kind.SCREEN))
            if not lobby.why_not_start(table.seating):  # a key is first turned to 0
                seats.start(table)
        case "add":
            kinds = Kind.BOT, Kind.SIMULATED, Kind.SCREEN, Kind.NOBODY
            seats.sit(table, _holder(room, table, fields, *kinds))
        case "remove":
            seats.remove(table, seat())
        case "clear":
            seats.remove(table, *range(len(seating.seats)))
            table.arrange(lambda old: replace(old, audience=()))
        case "swap":
            seats.swap(table, seat(), seating.number(fields.get("with")))
        case "rename":
            seats.rename(table, seat(), text("name"))
        case "large_text":
            seats.choose_text_size(table, seat(), flag("on"))
        case "speech":
            seats.choose_speech(table, seat(), flag("on"))
        case "language":
            seats.choose_language(table, seating.seats[seat()].holder, text("language"))
        case "face":
            seats.change_face(table, seat())
        case "assign":
            seats.assign(table, seat(), _next_holder(room, table, seating.seats[seat()], fields))
        case "blank" if "seat" in fields:
            table.arrange(lambda old: blank_cards.write_own(old, seat(), text("text")))
        case "blank":
            table.arrange(lambda old: blank_cards.write(old, fields.get("number"), text("text")))
        case "keep" if table.view and table.view.winners:
            blank_cards.keep(shelf, table.view, table.say, text("text") or None)
        case "keep":
            raise Refusal("stale_turn")
        case "start":
            table.writing.check(None, fields.get("anyway"))
            seats.start(table)
        case "move":
            play_for_table(table, Move.from_json(fields))
        case "carry_on":
            table.resumed = False
        case "deal_in":
            holder = _holder(room, table, fields, Kind.SCREEN, Kind.NOBODY)
            audience.admit(table, Onlooker(holder, text("name") and checked_name(text("name"))))
        case "sit_out":
            audience.sit_out(table, seat(), flag("on"))
        case "unlink":
            table.reseat(lambda old: replace(old, tablet=""))
        case "answer":
            hosting.answer(table, seat(), text("kind"), text("text"), flag("yes"))
        case "keep_out":
            hosting.remove(table, seating.seats[seat()].away or seating.seats[seat()].holder)
        case "strike":
            hosting.strike(table, text("text"))
        case _:
            raise Refusal("bad_request")


def _in_room(room: Room, action: str, fields: Fields) -> bool:
    """Carry out an action that is about no one table. Return False if it is none of those."""
    household, tables = room.household, room.tables
    text, flag = partial(text_field, fields), partial(flag_field, fields)
    match action:
        case "pack" if text("pack"):
            household.shelf.put_pack_in_play(text("pack"), flag("on"))
        case "pack":
            household.shelf.put_builtin_in_play(flag("on"))
        case "rules" if tables.first.view and not tables.are_several:
            raise Refusal("game_running")
        case "rules":
            known = vars(tables.first.seating.rules)
            gathering.set_rules(tables, {name: fields[name] for name in known if name in fields})
        case "language" if "seat" not in fields:
            household.choose(language=catalogue(text("language")).language)
        case "tables":
            gathering.resize(tables, fields.get("count"))
        case "shuffle":
            gathering.shuffle(tables, SystemRandom())
        case "same_tables":
            gathering.reopen(tables)
        case "move_to":
            gathering.move(tables, fields.get("seat"), tables.numbered(fields.get("table")))
        case "start_all":
            gathering.start_all(tables, fields.get("anyway"))
        case "last_round":
            gathering.last_round(tables)
        case "finale" if type(fields.get("step")) is int:
            room.finale_step = fields["step"]
        case "admit":
            answer = audience.admit if flag("yes") else audience.turn_down
            answer(*tables.onlooker(fields.get("onlooker")))
        case "keep_out" if "onlooker" in fields:
            table, onlooker = tables.onlooker(fields["onlooker"])
            hosting.remove(table, onlooker.holder)
        case "answer_names" if isinstance(fields.get("names"), dict):
            hosting.accept_names(tables.all, fields["names"])
        case "go_without" if isinstance(fields.get("seats"), list):
            for seat_id in fields["seats"]:
                hosting.go_without(*tables.seat(seat_id))
        case "hosted" if not flag("on") and any(map(hosting.has_unanswered, tables.all)):
            raise Refusal("host_has_mail")
        case "let_back":
            household.choose(removed=[])
        case "quit":
            room.quit_asked.set()
        case _ if action in _SWITCHES:
            household.choose(**{action: flag("on")})
        case _:
            return False
    return True


async def act(request: Request) -> Response:
    room, name, fields = room_of(request), request.path_params["action"], await read_fields(request)
    phones = request.app.state.phones
    if name == "phones":
        await (phones.open() if fields.get("on") else phones.disable())
    elif name == "address":
        phones.show(text_field(fields, "address"))
    elif name == "far":
        await phones.open()
        phones.find_addresses()
        phones.pick_far(text_field(fields, "address"))
    elif name == "claim":
        phones.claims.answer(text_field(fields, "claim"), flag_field(fields, "yes"))
    elif not _in_room(room, name, fields):
        table = room.tables.numbered(request.path_params.get("table", 1))
        at_table(
            room, room.tables.seat(fields["seat"])[0] if "seat" in fields else table, name, fields
        )
    if name == "assign" and fields.get("kind") == Kind.OPEN:
        await phones.open()
    room.tick()  # a new simulated key must exist before the page asks for it
    if name != "move":  # which its own table announces
        room.announce()
    return JSONResponse({})


ROUTES: list[BaseRoute] = [Route(f"{base}/do/{{action}}", act, methods=["POST"]) for base in BASES]
