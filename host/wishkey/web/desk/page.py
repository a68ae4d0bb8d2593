"""It has names and written wishes that wait for the host, but nobody's hand or ranking."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from wishkey.names import same_name
from wishkey.room import Room
from wishkey.table import audience, hosting
from wishkey.web.framework.pages import page, render, room_of
from wishkey.web.framework.stream import stream

_REST_S = 0.3  # between two drawings, since every move in the room may change this page


def _context(room: Room) -> dict[str, Any]:
    tables = room.tables.all
    return {
        "settings": room.household.settings,
        "tables": tables,
        "texts": [
            (table, seat, kind, text)
            for table in tables
            for seat in table.seating.seats
            for kind, text in hosting.unanswered(table, seat).items()
        ],
        "latecomers": [(table, one) for table in tables for one in audience.latecomers(table)],
        "is_taken": lambda name: any(same_name(name, one.name) for one in room.household.seated),
        "strikable": hosting.strikable,
    }


async def show(request: Request) -> Response:
    return page(request, "desk/page.html", **_context(room_of(request)))


async def live(socket: WebSocket) -> None:
    room = room_of(socket)

    def draw() -> str:
        return render("desk/body.html", room.household.say, **_context(room))

    await stream(socket, draw, rest_s=_REST_S)


ROUTES: list[BaseRoute] = [Route("/host", show), WebSocketRoute("/host/live", live)]
