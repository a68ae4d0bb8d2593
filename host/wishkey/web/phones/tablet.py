"""A tablet that one table shares. It has that table's page, with covered seats as the laptop has.

Its address is its only key, and opens no seat but those that were added on it.
"""

import secrets
from dataclasses import replace

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table import seats
from wishkey.table.seating import Holder, Kind, Seating
from wishkey.table.table import Table
from wishkey.web.framework.pages import Fields, read_fields, room_of, text_field
from wishkey.web.phones import cookies
from wishkey.web.table import actions
from wishkey.web.table import page as table_page

_ON_ITS_SEATS = ("blank", "face", "language", "remove", "speech")
_MOVES = ("confirm", "go_on", "nudge")
_UNLESS_HOSTED = ("start", "rematch")


def link(table: Table) -> str:
    """Give a table a tablet. One that replaces another takes its seats, at new addresses."""
    if table.seating.tablet:
        raise Refusal("has_tablet")

    def change(seating: Seating) -> Seating:
        for number, seat in enumerate(seating.seats):
            if seat.holder.kind is Kind.TABLET:
                seating = seating.with_seat(number, holder=Holder.new(Kind.TABLET))
        return replace(seating, tablet=secrets.token_urlsafe(16))

    table.reseat(change)
    return table.seating.tablet


def table_with(room: Room, token: str) -> Table | None:
    linked = (table for table in room.tables.all if table.seating.tablet)
    return next(
        (
            one
            for one in linked
            if secrets.compare_digest(one.seating.tablet.encode(), token.encode())
        ),
        None,
    )


def _table_of(connection: HTTPConnection) -> Table:
    if table := table_with(room_of(connection), connection.path_params["tablet"]):
        return table
    raise Refusal("no_such_token")


async def show(request: Request) -> Response:
    table = table_with(room_of(request), request.path_params["tablet"])
    if table is None:
        return RedirectResponse("/watch", 303)
    room_of(request).expect_page(Holder(Kind.TABLET, table.seating.tablet))
    response = table_page.respond(request, table, is_tablet=True)
    response.headers.update(cookies.keeping(cookies.TABLET, table.seating.tablet))
    return response


async def live(socket: WebSocket) -> None:
    with room_of(socket).page_open(Holder(Kind.TABLET, socket.path_params["tablet"])):
        await table_page.follow(socket, _table_of, is_tablet=True)


def _is_allowed(table: Table, action: str, fields: Fields) -> bool:
    what = fields.get("do") if action == "move" else action
    if what in _UNLESS_HOSTED:
        return not table.household.settings.hosted
    if action in (*_ON_ITS_SEATS, "rename"):
        return (
            table.seating.seats[table.seating.number(fields.get("seat"))].holder.kind is Kind.TABLET
        )
    return action == "add" or (action == "move" and what in _MOVES)


async def act(request: Request) -> Response:
    room, action, fields = (
        room_of(request),
        request.path_params["action"],
        await read_fields(request),
    )
    table = _table_of(request)
    if not _is_allowed(table, action, fields):
        raise Refusal("out_of_turn")
    if action == "add":
        room.tables.check_door()
        seats.sit(table, Holder.new(Kind.TABLET))
    elif action == "rename":
        seats.propose_name(table, table.seating.number(fields["seat"]), text_field(fields, "name"))
    else:
        actions.at_table(room, table, action, fields)
    return JSONResponse({})


ROUTES: list[BaseRoute] = [
    Route("/tablet/{tablet}/", show),
    Route("/tablet/{tablet}/do/{action}", act, methods=["POST"]),
    WebSocketRoute("/tablet/{tablet}/live", live),
]
