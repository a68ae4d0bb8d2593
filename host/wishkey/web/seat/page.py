"""A seat's touch page, on a phone or in the laptop's browser. Its address is its only key."""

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
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table import blank_cards, seats
from wishkey.table.playing import play, prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.table import Table
from wishkey.ways import laptop_deals, ways_of
from wishkey.web.framework.pages import flag_field, page, read_fields, render, room_of, text_field
from wishkey.web.framework.stream import stream
from wishkey.web.parts.diary import Diary
from wishkey.web.seat.sides import sides

_ACTIONS = ("blank", "face", "speech", "react")


def routes(kind: Kind) -> list[BaseRoute]:
    """Return the routes for holders of one kind; a token of any other kind opens nothing."""

    def holder_of(connection: HTTPConnection) -> Holder:
        return Holder(kind, connection.path_params["token"])

    async def show(request: Request) -> Response:
        room, holder = room_of(request), holder_of(request)
        if kind is Kind.PHONE and prompt_of(room.table, holder).ask.name == "spare":
            return RedirectResponse("/", 303)  # where it can join again
        fields = context(room, holder)
        room.expect_page(holder)
        return page(request, "seat/page.html", **fields)

    async def move(request: Request) -> Response:
        table, holder = room_of(request).table, holder_of(request)
        check_seated(table, holder)
        play(table, holder, Move.from_json(await read_fields(request)))
        return JSONResponse({})

    async def act(request: Request) -> Response:
        """Carry out what is no move."""
        room, fields = room_of(request), await read_fields(request)
        table, seat = room.table, room.table.seating.seat_of(holder_of(request))
        if seat is None:
            raise Refusal("no_such_token")
        match request.url.path.rpartition("/")[2]:
            case "blank":
                text = text_field(fields, "text")
                table.arrange(lambda seating: blank_cards.write_own(seating, seat, text))
            case "face":
                seats.change_face(table, seat)
            case "speech":
                seats.choose_speech(table, seat, flag_field(fields, "on"))
            case "react":
                if table.reactions.add(table.view, seat, text_field(fields, "kind"), room.now_ms()):
                    room.announce()
        return JSONResponse({})

    async def live(socket: WebSocket) -> None:
        room, holder = room_of(socket), holder_of(socket)

        def draw() -> str:
            return render("seat/body.html", room.table.say, **context(room, holder))

        def hear(fields: dict[str, Any]) -> None:
            if type(fields.get("counter")) is int:
                room.page_counters[holder] = fields["counter"] % RING
                room.announce()

        with room.page_open(holder):
            await stream(socket, draw, hear, holder)

    return [
        Route("/seat/{token}", show),
        Route("/seat/{token}/move", move, methods=["POST"]),
        *(Route(f"/seat/{{token}}/{name}", act, methods=["POST"]) for name in _ACTIONS),
        WebSocketRoute("/seat/{token}/live", live),
    ]


def check_seated(table: Table, holder: Holder) -> None:
    if prompt_of(table, holder).ask.name == "spare":
        raise Refusal("no_such_token")


def context(room: Room, holder: Holder) -> dict[str, Any]:
    table, seated = room.table, room.table.seating.seats
    check_seated(table, holder)
    prompt, is_phone = prompt_of(table, holder), holder.kind is Kind.PHONE
    seat, view = None if prompt.seat is None else seated[prompt.seat], prompt.view
    may_write = is_phone and laptop_deals(table.seating.rules)  # the laptop's lobby has a cover
    is_alone = sum(one.holder.is_person for one in seated) == 1
    fields = {
        "address": f"/seat/{holder.id}",
        "prompt": prompt,
        "names": table.names,
        "faces": table.faces,
        "presses": asks.presses(prompt.ask, prompt.moves),
        "is_phone": is_phone,
        "is_secret": asks.SECRET in prompt.ask.marks,
        "is_learning": is_alone and view is not None and len(view.table.rounds) == 1,
        "speech": seat is not None and seat.speech,
        "blank": seat.blank if seat and may_write else None,
    }
    if view is None:
        return fields
    ways = ways_of(view.table.rules)
    return fields | {
        "awards": awards(view.table, ways) if view.table.winners else [],
        "diary": Diary(view.table, view.table.speaker or 0),
        "reactions": table.reactions.on_show(room.now_ms()),
        "sides": sides(view, table.names, table.say),
        "slot_choices": slot_choices(
            gift_count(len(view.table.round.seats)), view.table.rules.middle
        ),
        "ways": ways,
        "winners": [table.names[number] for number in view.table.winners],
    }
