"""A simulated key in the browser: gestures come in, and its true pixels go out."""

import base64
import json
from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from wishkey.refusal import Refusal
from wishkey.sim.gestures import HOLD, PRESS, Gesture
from wishkey.sim.simulated_key import SimulatedKey
from wishkey.table.seating import Holder, Kind
from wishkey.web.plumbing.pages import page, room_of
from wishkey.web.plumbing.stream import stream

_MOST_CLICKS = 64


def _key_of(connection: HTTPConnection) -> SimulatedKey:
    holder = Holder(Kind.SIMULATED, connection.path_params["token"])
    key = room_of(connection).simulated.get(holder)
    if key is None:
        raise Refusal("no_such_token")
    return key


def _gesture(fields: dict[str, Any]) -> Gesture:
    match fields:
        case {"gesture": "press"}:
            return PRESS
        case {"gesture": "hold"}:
            return HOLD
        case {"gesture": "turn", "clicks": int(clicks)} if abs(clicks) <= _MOST_CLICKS:
            return Gesture("turn", clicks)
    raise Refusal("bad_request")


async def show(request: Request) -> Response:
    _key_of(request)
    return page(request, "key/page.html", address=request.url.path)


async def live(socket: WebSocket) -> None:
    def draw() -> str:
        frame = _key_of(socket).key.frame()
        pixels = base64.b64encode(b"".join(frame.pages)).decode()
        language = room_of(socket).table.say.language
        return json.dumps({"pixels": pixels, "words": frame.words, "language": language})

    def hear(fields: dict[str, Any]) -> None:
        _key_of(socket).do(_gesture(fields))
        room_of(socket).announce()

    await stream(socket, draw, hear)


ROUTES: list[BaseRoute] = [Route("/key/{token}", show), WebSocketRoute("/key/{token}/live", live)]
