"""A simulated key in the browser: gestures come in, and its true pixels go out."""

import base64
import json
from functools import lru_cache
from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from shared_rules.asks import SECRET
from wishkey.boards.models import MODELS
from wishkey.refusal import Refusal
from wishkey.sim.gestures import HOLD, PRESS, Gesture
from wishkey.sim.simulated_key import SimulatedKey
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.web.framework.pages import page, room_of
from wishkey.web.framework.stream import stream

_MOST_CLICKS = 64
_MODELS = ("pico", "m5dial")


def _holder_of(connection: HTTPConnection) -> Holder:
    return Holder(Kind.SIMULATED, connection.path_params["token"])


def _key_of(connection: HTTPConnection) -> SimulatedKey:
    key = room_of(connection).simulated.get(_holder_of(connection))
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


@lru_cache(maxsize=8)
def _pixels(frame: Any, model: str) -> str:
    """Return the OLED's own bytes, or a PNG of the round screen."""
    if MODELS[model]["display"] == "oled":
        return base64.b64encode(b"".join(frame.pages)).decode()
    from wishkey.sim.round_screen import pixels  # Pillow would slow every start

    return base64.b64encode(pixels(frame)).decode()


async def show(request: Request) -> Response:
    _key_of(request)
    return page(request, "key/page.html", address=request.url.path)


async def live(socket: WebSocket) -> None:
    room, holder = room_of(socket), _holder_of(socket)

    def draw() -> str:
        key, table = _key_of(socket), room.tables.of(holder)
        frame, say, prompt = key.key.frame(), table.say_to(holder), prompt_of(table, holder)
        name = "" if prompt.seat is None else table.names_in(say)[prompt.seat]
        drawing = {
            "model": key.model,
            "pixels": _pixels(frame, key.model),
            "sound": key.sound,
            "words": frame.words,
            "language": say.language,
            "whose": say("simulated.whose", name=name) if name else say("simulated.title"),
            "opener": say("here.open", name=name) if name else say("simulated.title"),
            "secret": prompt.ask.name if SECRET in prompt.ask.marks else "",
        }
        return json.dumps(drawing)

    def hear(fields: dict[str, Any]) -> None:
        if fields.get("model") in _MODELS:
            _key_of(socket).become(fields["model"])
        else:
            _key_of(socket).do(_gesture(fields))
        room.announce(holder)

    await stream(socket, draw, hear, about=lambda: (holder, room.tables.of(holder)))


ROUTES: list[BaseRoute] = [Route("/key/{token}", show), WebSocketRoute("/key/{token}/live", live)]
