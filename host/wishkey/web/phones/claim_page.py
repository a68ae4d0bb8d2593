"""A phone's page while it is asked "Are you …?", and while the laptop is asked about it."""

from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from wishkey.catalogue import catalogue
from wishkey.refusal import Refusal
from wishkey.table.seating import Holder, Kind
from wishkey.web.framework.pages import page, read_fields, render, room_of, text_field
from wishkey.web.framework.reader import say_to
from wishkey.web.framework.stream import stream
from wishkey.web.phones.claims import Claimant, SeatClaims


def routes(claims: SeatClaims, code: str) -> list[BaseRoute]:
    def claimant_of(connection: HTTPConnection) -> Claimant:
        if claimant := claims.claimant(Holder(Kind.PHONE, connection.path_params["token"])):
            return claimant
        raise Refusal("no_such_token")

    def context(connection: HTTPConnection) -> dict[str, Any]:
        claimant = claimant_of(connection)
        address = f"/door/{claimant.holder.id}"
        tables = room_of(connection).tables.all
        faces = {seat.id: seat.face for table in tables for seat in table.seating.seats}
        offers = claims.offers(claimant, say_to(connection))
        return {"claimant": claimant, "offers": offers, "faces": faces, "address": address}

    async def show(request: Request) -> Response:
        holder = Holder(Kind.PHONE, request.path_params["token"])
        if claims.claimant(holder):
            return page(request, "phones/claim_page.html", **context(request))
        is_seated = room_of(request).tables.holding(holder) is not None
        return RedirectResponse(f"/seat/{holder.id}" if is_seated else "/", 303)

    async def answer(request: Request) -> Response:
        seat_id = text_field(await read_fields(request), "seat")
        if seat_id:
            claims.claim(claimant_of(request), seat_id)
            return JSONResponse({})
        claims.leave(claimant_of(request))
        return JSONResponse({"go": f"/?code={code}"})  # which leads on, if it now has a seat

    async def choose_language(request: Request) -> Response:
        language = catalogue(text_field(await read_fields(request), "language")).language
        claimant_of(request).language = language
        room_of(request).announce()
        return JSONResponse({})

    async def live(socket: WebSocket) -> None:
        await stream(
            socket, lambda: render("phones/claim_body.html", say_to(socket), **context(socket))
        )

    return [
        Route("/door/{token}", show),
        Route("/door/{token}/answer", answer, methods=["POST"]),
        Route("/door/{token}/language", choose_language, methods=["POST"]),
        WebSocketRoute("/door/{token}/live", live),
    ]
