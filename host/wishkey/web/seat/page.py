"""A seat's touch page, on a phone or in the laptop's browser. Its address is its only key."""

from functools import partial
from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from shared_rules import asks
from shared_rules.deal import gift_count
from shared_rules.ranking import slot_choices
from shared_rules.scoring import RING
from wishkey.engine.awards import awards
from wishkey.engine.moves import Move
from wishkey.engine.views import TableView
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table import audience, blank_cards, seats
from wishkey.table.playing import play, prompt_of
from wishkey.table.regrouping import may_sit_out
from wishkey.table.seating import Holder, Kind
from wishkey.table.table import Table
from wishkey.ways import laptop_deals, ways_of
from wishkey.web.framework.pages import (
    Fields,
    flag_field,
    page,
    read_fields,
    render,
    room_of,
    text_field,
)
from wishkey.web.framework.stream import stream
from wishkey.web.parts.diary import Diary
from wishkey.web.seat.sides import sides

_ACTIONS = ("blank", "face", "language", "name", "pick", "react", "sit_out", "speech")


def routes(*kinds: Kind) -> list[BaseRoute]:
    """Return the routes for holders of some kinds; a token of any other kind opens nothing."""

    def holder_of(connection: HTTPConnection) -> Holder:
        holders = [Holder(kind, connection.path_params["token"]) for kind in kinds]
        return next(filter(room_of(connection).tables.holding, holders), holders[0])

    async def show(request: Request) -> Response:
        room, holder = room_of(request), holder_of(request)
        if holder.kind is Kind.PHONE and not room.tables.holding(holder):
            return RedirectResponse("/", 303)  # where it can join again
        fields = context(room, holder)
        room.expect_page(holder)
        return page(request, "seat/page.html", **fields)

    async def move(request: Request) -> Response:
        holder, fields = holder_of(request), await read_fields(request)
        play(table_of(room_of(request), holder), holder, Move.from_json(fields))
        return JSONResponse({})

    async def act(request: Request) -> Response:
        fields = await read_fields(request)
        _act(room_of(request), holder_of(request), request.url.path.rpartition("/")[2], fields)
        return JSONResponse({})

    async def live(socket: WebSocket) -> None:
        room, holder = room_of(socket), holder_of(socket)

        def draw() -> str:
            fields = context(room, holder)
            return render(fields["body"], room.tables.of(holder).say_to(holder), **fields)

        def hear(fields: dict[str, Any]) -> None:
            if type(fields.get("counter")) is int:
                room.page_counters[holder] = fields["counter"] % RING
                room.announce(room.tables.of(holder))

        with room.page_open(holder):
            await stream(socket, draw, hear, holder, lambda: [room.tables.of(holder)])

    return [
        Route("/seat/{token}", show),
        Route("/seat/{token}/move", move, methods=["POST"]),
        *(Route(f"/seat/{{token}}/{name}", act, methods=["POST"]) for name in _ACTIONS),
        WebSocketRoute("/seat/{token}/live", live),
    ]


def table_of(room: Room, holder: Holder) -> Table:
    if table := room.tables.holding(holder):
        return table
    raise Refusal("no_such_token")


def _act(room: Room, holder: Holder, action: str, fields: Fields) -> None:
    """Carry out what is no move."""
    table, text = table_of(room, holder), partial(text_field, fields)
    seat = table.seat_in_play(holder)
    match action:
        case "react" if room.household.settings.has_reactions:
            sender = holder.id if seat is None else seat
            if table.reactions.add(table.view, sender, text("kind"), room.now_ms()):
                room.announce(table)
        case "pick" if seat is None:
            audience.pick(table, holder, text("question"), fields.get("option"))
        case "blank" if seat is not None:
            table.arrange(lambda seating: blank_cards.write_own(seating, seat, text("text")))
        case "name" if seat is not None and not table.seating.seats[seat].typed_name:
            seats.propose_name(table, seat, text("name"))
        case "face" if seat is not None:
            seats.change_face(table, seat)
        case "speech" if seat is not None:
            seats.choose_speech(table, seat, flag_field(fields, "on"))
        case "language":
            seats.choose_language(table, holder, text("language"))
        case "sit_out" if seat is not None:
            audience.sit_out(table, seat, flag_field(fields, "on"))
        case _:
            raise Refusal("stale_turn")


def context(room: Room, holder: Holder) -> dict[str, Any]:
    table = table_of(room, holder)
    prompt, seating, settings = prompt_of(table, holder), table.seating, room.household.settings
    seat, view = None if prompt.seat is None else seating.seats[prompt.seat], prompt.view
    is_watching = prompt.seat is None and seating.kept_for(holder) is None
    say = table.say_to(holder)
    names = table.names_in(say)
    fields: dict[str, Any] = {
        "body": "seat/audience.html" if is_watching else "seat/body.html",
        "address": f"/seat/{holder.id}",
        "prompt": prompt,
        "names": names,
        "faces": table.faces,
        "title": table.title,
        "settings": settings,
        "presses": asks.presses(prompt.ask, prompt.moves),
        "is_phone": holder.kind is Kind.PHONE,
    }
    if is_watching:
        shown = table.view and table.reveal.table_as_told(table.view)
        return (
            fields
            | _watching(table, holder, shown)
            | (_public(room, table, shown) if shown else {})
        )
    # The laptop's and a tablet's lobbies have a cover of their own for this.
    may_write = holder.kind is Kind.PHONE and laptop_deals(seating.rules)
    is_alone = sum(one.holder.is_person for one in seating.seats) == 1
    fields |= {
        "seat": seat,
        "is_secret": asks.SECRET in prompt.ask.marks,
        "is_learning": is_alone and view is not None and len(view.table.rounds) == 1,
        "speech": seat is not None and seat.speech,
        "blank": seat.blank if seat and may_write else None,
    }
    if view is None:
        return fields
    return (
        fields
        | _public(room, table, view.table)
        | {
            "may_sit_out": may_sit_out(seating, view.table),
            "sides": sides(view, names, say),
            "slot_choices": slot_choices(
                gift_count(len(view.table.round.seats)), view.table.rules.middle
            ),
            "winners": [names[number] for number in view.table.winners],
        }
    )


def _public(room: Room, table: Table, view: TableView) -> dict[str, Any]:
    """Return what a phone needs to show the table."""
    ways = ways_of(view.rules)
    return {
        "awards": awards(view, ways) if view.winners else [],
        "diary": Diary(view, view.speaker or 0),
        "reactions": table.reactions.on_show(room.now_ms()),
        "ways": ways,
    }


def _watching(table: Table, holder: Holder, view: TableView | None) -> dict[str, Any]:
    onlooker, question = table.seating.onlooker(holder), view and audience.question(view)
    if onlooker is None:
        is_out = table.seating.seats[table.seating.seat_of(holder) or 0].sits_out
        standing = "left" if is_out else "admitted"
    elif onlooker.is_admitted:
        standing = "admitted"
    else:
        standing = (
            "asking" if onlooker in audience.latecomers(table) else "watching" if view else "full"
        )
    quoted, picked = table.picks.get(holder, ("", None))
    return {
        "table": view,
        "standing": "watching" if view and view.is_last_round and standing != "left" else standing,
        "question": question,
        "picked": picked if quoted == question else None,
    }
