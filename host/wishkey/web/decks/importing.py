"""Importing on the page: show what was read, let the family correct it, and only then store it."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from wishkey.decks.categories import folded
from wishkey.decks.checking import key_warnings
from wishkey.decks.deck import LONGEST_CATEGORY, MOST_BYTES, OPTIONS, Entry, too_large
from wishkey.decks.own import LONGEST_DECK_NAME
from wishkey.refusal import Refusal
from wishkey.store.decks import OwnDeck
from wishkey.table.table import Table
from wishkey.web.decks import jobs
from wishkey.web.decks.preview import ALL, SEVERAL, Preview, can_be_kept
from wishkey.web.framework.pages import (
    Pagination,
    flag_field,
    page,
    read_body,
    read_fields,
    room_of,
    text_field,
)
from wishkey.web.framework.worker import Worker
from wishkey.wish import Wish, tidy

_MOST_PREVIEWS = 4  # each holds its file
_LINES_A_PAGE = 50
_MOST_CATEGORIES_SHOWN = 12
_STORED_AT_ONCE = 1_000  # wishes
_BREATH_S = 0.005  # a move takes several turns of the event loop

_reader = Worker()
_previews: dict[str, Preview] = {}


async def _upload(request: Request) -> tuple[bytes, str]:
    """Return a file's bytes as they are, or pasted text, and the name given as `?file=`."""
    file = tidy(request.query_params.get("file", "")) or room_of(request).table.say("decks.pasted")
    return await read_body(request, MOST_BYTES, too_large(file)), file


async def start(request: Request) -> Response:
    table, (data, file) = room_of(request).table, await _upload(request)
    deck, category = (tidy(request.query_params.get(name, "")) for name in ("deck", "category"))
    is_pasted = not request.query_params.get("file")
    reading = await _reader.do(request, jobs.preview, data, file, {}, table.say.language, is_pasted)
    into = int(deck) if deck.isdecimal() and len(deck) < 20 else None
    token = secrets.token_hex(8)
    chosen = category[:LONGEST_CATEGORY] or None
    _previews[token] = Preview(data, file, reading, into, chosen, is_pasted)
    if len(_previews) > _MOST_PREVIEWS:
        del _previews[next(iter(_previews))]
    return JSONResponse({"go": f"/decks/preview/{token}"})


def _preview(request: Request) -> Preview:
    if preview := _previews.get(request.path_params["token"]):
        return preview
    raise Refusal("no_such_preview")


def _target(table: Table, preview: Preview) -> tuple[OwnDeck | None, Mapping[str, Wish]]:
    """Return the deck to add to, and what it has. If it has been deleted, a new one is made."""
    deck = next((one for one in table.household.shelf.own.listed() if one.id == preview.deck), None)
    return deck, table.household.shelf.own.by_text(deck) if deck else {}


async def show(request: Request) -> Response:
    table, preview = room_of(request).table, _preview(request)
    deck, already = _target(table, preview)
    entries = list(preview.entries(already))
    counts = Counter(category for _, _, category, _, is_kept, *_ in entries if is_kept)
    # A line stays among these whatever its tick, so that it does not vanish under the finger.
    ticked = preview.ticked()
    odd = [at for at, (_, _, _, note, *_) in enumerate(entries) if note or at in ticked]
    only_odd = "odd" in request.query_params
    listed = odd if only_odd else range(len(entries))
    paging = Pagination.from_request(request, len(listed), _LINES_A_PAGE)
    lines = [(at, Entry(*entries[at])) for at in listed[paging.part]]
    questions = preview.reading.questions
    return page(
        request,
        "decks/preview.html",
        address=request.url.path,
        preview=preview,
        name=preview.reading.name[:LONGEST_DECK_NAME],
        questions={option: questions[option] for option in OPTIONS if option in questions},
        ALL=ALL,
        SEVERAL=SEVERAL,
        decks=table.household.shelf.own.listed(),
        deck=deck,
        kept=counts.total(),
        left_out={"lines": len(entries) - counts.total(), **preview.reading.unread_counts},
        odd=len(odd),
        only_odd=only_odd,
        categories=counts.most_common(_MOST_CATEGORIES_SHOWN),
        out_of_play=_out_of_play(table, counts),
        paging=paging,
        lines=[(at, one, key_warnings([one.wish] * one.is_kept)) for at, one in lines],
        can_be_kept=can_be_kept,
    )


async def act(request: Request) -> Response:
    table, fields = room_of(request).table, await read_fields(request)
    preview, action = _preview(request), request.path_params["action"]
    if preview.report or preview.is_arriving:
        return JSONResponse({"go": None})  # a second press, or a page that was gone back to
    if action == "choose":
        choices = preview.choosing(text_field(fields, "option"), text_field(fields, "value"))
        order = preview.data, preview.file, choices, table.say.language, preview.is_pasted
        preview.reading, preview.choices = await _reader.do(request, jobs.preview, *order), choices
    elif action == "tick":
        preview.tick(fields.get("line"), fields.get("text"), flag_field(fields, "on"))
    elif action == "into":
        preview.deck = (
            table.household.shelf.own.get(fields["deck"]).id if "deck" in fields else None
        )
    elif action == "add":
        await _add(table, preview, text_field(fields, "name"))
        return JSONResponse({"go": f"/decks?added={request.path_params['token']}"})
    else:
        raise Refusal("bad_request")
    return JSONResponse({"go": None})


async def _add(table: Table, preview: Preview, name: str) -> None:
    deck, already = _target(table, preview)
    kept = {
        text.casefold(): (text, category, picture, None, *worded)
        for _, text, category, _, is_kept, picture, *worded in preview.entries(already)
        if is_kept
    }
    if not kept:
        raise Refusal("wish_empty")
    preview.is_arriving = True
    try:
        preview.report = await _store(table, name, deck, [*kept.values()])
    finally:
        preview.is_arriving = False
    preview.data = b""


async def _store(
    table: Table, name: str, into: OwnDeck | None, cards: Sequence[tuple[Any, ...]]
) -> list[str]:
    """Keep the cards, all or none, and return what there is to say. Each is a `Wish`'s fields."""
    own, say, wishes = table.household.shelf.own, table.say, (Wish(*card) for card in cards)
    with own.staging(into or name) as deck_id:
        while part := list(islice(wishes, _STORED_AT_ONCE)):
            await asyncio.sleep(_BREATH_S)
            own.extend(deck_id, part)
        await asyncio.sleep(_BREATH_S)
    await asyncio.sleep(_BREATH_S)
    deck = own.get(into.id if into else deck_id)
    table.announce()
    count = say("count.wishes", count=len(cards))
    report = [say("decks.added" if into else "decks.imported", name=deck.name, wishes=count)]
    if not deck.in_play:
        report.append(say("decks.deck_out", name=deck.name))
    return report + _out_of_play(table, {category for _, category, *_ in cards})


def _out_of_play(table: Table, categories: Iterable[str | None]) -> list[str]:
    used, say = set(map(folded, categories)), table.say
    out = [say.category(one) for one in table.household.shelf.mix.left_out if folded(one) in used]
    return [say("decks.category_out", category=name) for name in out]


def report_of(token: str) -> list[str]:
    return _previews[token].report if token in _previews else []


async def import_at_once(request: Request) -> Response:
    """For a script, which has no preview to look at: each guess is among the warnings."""
    table, (data, file) = room_of(request).table, await _upload(request)
    name, columns, warnings = await _reader.do(request, jobs.read, data, file, table.say.language)
    message, *notes = await _store(table, name, None, [*zip(*columns, strict=True)])
    return JSONResponse({"message": message, "warnings": notes + warnings})


ROUTES: list[BaseRoute] = [
    Route("/decks/import", import_at_once, methods=["POST"]),
    Route("/decks/preview", start, methods=["POST"]),
    Route("/decks/preview/{token}", show),
    Route("/decks/preview/{token}/{action}", act, methods=["POST"]),
]
