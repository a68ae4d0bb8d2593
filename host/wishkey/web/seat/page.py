"""A seat's touch page, on a phone or in the laptop's browser. Its address is its only key."""

from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from shared_rules import asks
from shared_rules.ranking import slot_choices
from shared_rules.scoring import RING
from wishkey.engine.awards import awards
from wishkey.engine.moves import Move
from wishkey.refusal import Refusal
from wishkey.table import blank_cards
from wishkey.table.playing import play, prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.table import Table
from wishkey.ways import laptop_deals, ways_of
from wishkey.web.framework.pages import page, read_fields, render, room_of, text_field
from wishkey.web.framework.stream import stream
from wishkey.web.seat.sides import sides


def routes(kind: Kind) -> list[BaseRoute]:
    """Return the routes for holders of one kind; a token of any other kind opens nothing."""

    def holder_of(connection: HTTPConnection) -> Holder:
        return Holder(kind, connection.path_params["token"])

    async def show(request: Request) -> Response:
        room, holder = room_of(request), holder_of(request)
        if kind is Kind.PHONE and prompt_of(room.table, holder).ask.name == "spare":
            return RedirectResponse("/", 303)  # where it can join again
        fields = context(room.table, holder)
        room.expect_page(holder)
        return page(request, "seat/page.html", **fields)

    async def move(request: Request) -> Response:
        table, holder = room_of(request).table, holder_of(request)
        check_seated(table, holder)
        play(table, holder, Move.from_json(await read_fields(request)))
        return JSONResponse({})

    async def blank(request: Request) -> Response:
        table, text = room_of(request).table, text_field(await read_fields(request), "text")
        seat = table.seating.seat_of(holder_of(request))
        if seat is None:
            raise Refusal("no_such_token")
        table.arrange(lambda seating: blank_cards.write_own(seating, seat, text))
        return JSONResponse({})

    async def live(socket: WebSocket) -> None:
        room, holder = room_of(socket), holder_of(socket)

        def draw() -> str:
            return render("seat/body.html", room.table.say, **context(room.table, holder))

        def hear(fields: dict[str, Any]) -> None:
            if type(fields.get("counter")) is int:
                room.page_counters[holder] = fields["counter"] % RING
                room.announce()

        with room.page_open(holder):
            await stream(socket, draw, hear, holder)

    return [
        Route("/seat/{token}", show),
        Route("/seat/{token}/move", move, methods=["POST"]),
        Route("/seat/{token}/blank", blank, methods=["POST"]),
        WebSocketRoute("/seat/{token}/live", live),
    ]


def check_seated(table: Table, holder: Holder) -> None:
    if prompt_of(table, holder).ask.name == "spare":
        raise Refusal("no_such_token")


def context(table: Table, holder: Holder) -> dict[str, Any]:
    check_seated(table, holder)
    prompt = prompt_of(table, holder)
    fields = {"address": f"/seat/{holder.id}", "prompt": prompt, "names": table.names}
    fields["presses"] = asks.presses(prompt.ask, prompt.moves)
    fields["is_phone"] = holder.kind is Kind.PHONE
    fields["is_secret"] = asks.SECRET in prompt.ask.marks
    fields["blank"] = None  # on the laptop, the lobby has a cover for it
    if fields["is_phone"] and prompt.seat is not None and laptop_deals(table.seating.rules):
        fields["blank"] = table.seating.seats[prompt.seat].blank
    if view := prompt.view:
        ways = ways_of(view.table.rules)
        ending = awards(view.table, ways) if view.table.winners else []
        fields |= {
            "awards": [one for one in ending if view.seat in one.seats],
            "sides": sides(view, table.names, table.say, is_private=holder.kind is Kind.PHONE),
            "slot_choices": slot_choices(len(view.receivers), view.table.rules.middle),
            "ways": ways,
        }
    return fields
