"""What every route needs: rendering, reading a request, and refusing one."""

import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from shared_rules.ranking import SLOTS
from shared_rules.scoring import RING
from wishkey.catalogue import Catalogue
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.store.database import StorageRefusal
from wishkey.wish import CATEGORIES, LONGEST_NAME, LONGEST_WISH

STATIC = Path(__file__).parent / "static"
LARGEST_BODY = 64 * 1024

_STATUS = {"bad_request": 400, "wrong_code": 403, "too_large": 413, "too_many_guesses": 429}
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters["zip"] = zip
_templates.globals.update(
    SLOTS=SLOTS,
    RING=RING,
    CATEGORIES=CATEGORIES,
    LONGEST_NAME=LONGEST_NAME,
    LONGEST_WISH=LONGEST_WISH,
)


def room_of(connection: HTTPConnection) -> Room:
    room: Room = connection.app.state.room
    return room


def render(template: str, say: Catalogue, **context: Any) -> str:
    return _templates.get_template(template).render(say=say, **context)


def page(request: Request, template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(template, room_of(request).table.say, **context), status)


async def read_body(request: Request, most: int = LARGEST_BODY) -> bytes:
    """Return the request's body, giving up as soon as it is known to be too large."""
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > most:
        raise Refusal("too_large")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise Refusal("too_large")
    return bytes(body)


async def read_fields(request: Request) -> dict[str, Any]:
    return parse_fields(await read_body(request))


def parse_fields(text: str | bytes) -> dict[str, Any]:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("bad_request") from None
    if not isinstance(fields, dict):
        raise Refusal("bad_request")
    return fields


def text_field(fields: dict[str, Any], name: str) -> str:
    text = fields.get(name, "")
    if not isinstance(text, str):
        raise Refusal("bad_request")
    return text


async def refuse(request: Request, refusal: Exception) -> Response:
    """Answer with a refusal's name and words: as a page to a visit, as JSON to a script."""
    assert isinstance(refusal, Refusal)
    message = room_of(request).table.say.explain(refusal)
    status = _STATUS.get(refusal.name, 404 if refusal.name.startswith("no_such_") else 409)
    if isinstance(refusal, StorageRefusal):
        status = 507
    if request.method == "GET":
        return page(request, "refused.html", status, message=message)
    return JSONResponse({"refused": refusal.name, "message": message}, status)
