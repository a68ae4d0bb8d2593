"""What every route needs: rendering, reading a request, and refusing one."""

import asyncio
import json
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from shared_rules.asks import REVEAL_MS
from shared_rules.house_rules import HOUSE_RULES
from shared_rules.ranking import SLOTS
from shared_rules.scoring import RING
from wishkey.boards.firmware import language_names
from wishkey.catalogue import Catalogue, catalogue, languages
from wishkey.decks.own import LONGEST_DECK_NAME
from wishkey.decks.packs import scene_of
from wishkey.page_size import PageSize
from wishkey.pictures.faces import FACES, TABLES
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.store.errors import StorageRefusal
from wishkey.table.reactions import REACTIONS
from wishkey.ways import WAYS, teams
from wishkey.web.framework.art import PICTURES, emoji_address, scene_address
from wishkey.web.framework.reader import say_to
from wishkey.wish import CATEGORIES, LONGEST_NAME, LONGEST_WISH, Wish, tidy

WEB = Path(__file__).parent.parent  # templates, scripts and styles are named by their path in it
LARGEST_BODY = 64 * 1024

Fields = dict[str, Any]

_MEDIA_TYPES = {"json": "application/json", "csv": "text/csv", "pdf": "application/pdf"}
_STATUS = {"bad_request": 400, "wrong_code": 403, "too_large": 413, "too_many_guesses": 429}
_MEMOIZED = (
    "card",
    "emoji",
    "face",
    "icon",
    "language_menu",
    "name",
    "ring",
    "scene",
    "stars",
    "wish",
)
_templates = Environment(
    loader=FileSystemLoader([WEB, WEB.parent / "ways"]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


@pass_context
def _way_part(context: Context, name: str, *args: object) -> Markup:
    """Draw the macro of this name from each way to play that is on, and has one."""
    templates = (_templates.get_template(f"{way.folder}/parts.html") for way in context["ways"])
    modules = (template.make_module(context.get_all()) for template in templates)
    return Markup().join(getattr(one, name)(*args).strip() for one in modules if hasattr(one, name))


_templates.filters["zip"] = zip
_templates.filters["pick"] = lambda items, indexes: [items[index] for index in indexes]
_templates.globals.update(
    HOUSE_RULES=HOUSE_RULES,
    language_names=language_names,
    way_part=_way_part,
    emoji_address=emoji_address,
    scene_address=scene_address,
    teams=teams,
    WAYS=WAYS,
    FACES=FACES,
    TABLES=TABLES,
    PICTURES=PICTURES,
    REACTIONS=REACTIONS,
    SLOTS=SLOTS,
    RING=RING,
    REVEAL_MS=REVEAL_MS,
    CATEGORIES=CATEGORIES,
    LONGEST_DECK_NAME=LONGEST_DECK_NAME,
    LONGEST_NAME=LONGEST_NAME,
    LONGEST_WISH=LONGEST_WISH,
)


@dataclass(frozen=True)
class Pagination:
    """One page of a long list. `number` counts from 1."""

    number: int
    of: int
    part: slice

    @classmethod
    def from_request(cls, request: Request, items: int, each: int) -> Self:
        asked, of = request.query_params.get("page", "")[:9], max(1, -(-items // each))
        number = min(max(1, int(asked)), of) if asked.isdecimal() else 1
        return cls(number, of, slice((number - 1) * each, number * each))


def room_of(connection: HTTPConnection) -> Room:
    room: Room = connection.app.state.room
    return room


async def precompile(*templates: str) -> None:
    """A template's first use takes tens of milliseconds, so yield to the loop between them."""
    for template in templates:
        _templates.get_template(template)
        await asyncio.sleep(0.001)


async def precompile_game() -> None:
    """Compile and read what a game draws before any player is waiting for it."""
    folders = ("table/", "seat/", "parts/", "overview/", *(f"{way.folder}/" for way in WAYS))
    await precompile(
        *(one for one in _templates.list_templates(["html"]) if one.startswith(folders))
    )
    scene_of(Wish("")).layers()
    for language in languages():  # the first key's firmware check needs them all
        catalogue(language)
        await asyncio.sleep(0.001)


@cache
def _parts(say: Catalogue) -> SimpleNamespace:
    """Return the shared macros. A page draws the same faces and cards at every move."""
    macros = vars(_templates.get_template("parts/parts.html").make_module({"say": say}))
    memoized = {name: lru_cache(512, typed=True)(macros[name]) for name in _MEMOIZED}
    return SimpleNamespace(**macros | memoized)


_templates.globals["parts_in"] = _parts


def render(template: str, say: Catalogue, **context: Any) -> str:
    return _templates.get_template(template).render(say=say, parts=_parts(say), **context)


def page(request: Request, template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(template, say_to(request), **context), status)


def download(data: bytes, name: str, ending: str) -> Response:
    file = quote(re.sub(r"[^\w -]", "_", name) + f".{ending}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{file}"}
    return Response(data, headers=headers, media_type=_MEDIA_TYPES[ending])


def size_asked(request: Request) -> PageSize:
    try:
        return PageSize(request.query_params.get("size", PageSize.A4))
    except ValueError:
        raise Refusal("bad_request") from None


async def read_body(request: Request, most: int, too_large: Refusal) -> bytes:
    """Return the request's body, giving up as soon as it is known to be too large."""
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and (len(declared) > 18 or int(declared) > most):
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    return bytes(body)


async def read_fields(request: Request) -> Fields:
    return parse_fields(await read_body(request, LARGEST_BODY, Refusal("too_large")))


def parse_fields(text: str | bytes) -> Fields:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("bad_request") from None
    if not isinstance(fields, dict):
        raise Refusal("bad_request")
    return fields


def text_field(fields: Fields, name: str) -> str:
    text = fields.get(name, "")
    if not isinstance(text, str):
        raise Refusal("bad_request")
    return tidy(text)


def flag_field(fields: Fields, name: str) -> bool:
    flag = fields.get(name)
    if not isinstance(flag, bool):
        raise Refusal("bad_request")
    return flag


async def refuse(request: Request, error: Exception) -> Response:
    """Answer with a refusal's name and words: as a page to a browser, as JSON to a script."""
    refusal = error if isinstance(error, Refusal) else Refusal("no_such_page")
    if isinstance(refusal, StorageRefusal) and request.url.path.startswith("/seat/"):
        refusal = StorageRefusal("not_saved")  # a player is not shown the laptop's file names
    message = say_to(request).explain(refusal)
    status = _STATUS.get(refusal.name, 404 if refusal.name.startswith("no_such_") else 409)
    if isinstance(refusal, StorageRefusal):
        status = 507
    if request.method == "GET" and request.headers.get("accept") != "application/json":
        fields = {"message": message, "has_way_back": request.url.path != "/"}
        return page(request, "framework/refused.html", status, **fields)
    return JSONResponse({"refused": refusal.name, "message": message}, status)
