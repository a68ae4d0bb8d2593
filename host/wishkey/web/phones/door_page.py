"""A phone's page while it is asked "Are you …?", and while the laptop is asked about it."""

from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from wishkey.refusal import Refusal
from wishkey.table.seating import Holder, Kind
from wishkey.web.phones.door import Caller, Door
from wishkey.web.plumbing.pages import page, read_fields, render, room_of, text_field
from wishkey.web.plumbing.stream import stream


def routes(door: Door, code: str) -> list[BaseRoute]:
    def holder_of(connection: HTTPConnection) -> Holder:
        return Holder(Kind.PHONE, connection.path_params["token"])

    def caller_of(connection: HTTPConnection) -> Caller:
        if caller := door.caller(holder_of(connection)):
            return caller
        raise Refusal("no_such_token")

    def context(connection: HTTPConnection) -> dict[str, Any]:
        caller = caller_of(connection)
        address = f"/door/{caller.holder.id}"
        return {"caller": caller, "offers": door.offers(caller), "address": address}

    async def show(request: Request) -> Response:
        holder = holder_of(request)
        if door.caller(holder):
            return page(request, "phones/door_page.html", **context(request))
        is_seated = room_of(request).table.seating.seat_of(holder) is not None
        return RedirectResponse(f"/seat/{holder.id}" if is_seated else "/", 303)

    async def answer(request: Request) -> Response:
        seat_id = text_field(await read_fields(request), "seat")
        if seat_id:
            door.claim(caller_of(request), seat_id)
            return JSONResponse({})
        door.leave(caller_of(request))
        return JSONResponse({"go": f"/?code={code}"})

    async def live(socket: WebSocket) -> None:
        table = room_of(socket).table
        await stream(socket, lambda: render("phones/door_body.html", table.say, **context(socket)))

    return [
        Route("/door/{token}", show),
        Route("/door/{token}/answer", answer, methods=["POST"]),
        WebSocketRoute("/door/{token}/live", live),
    ]
