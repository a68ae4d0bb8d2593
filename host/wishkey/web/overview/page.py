"""The overview is drawn from the tables' views alone. It holds no secret, and ranks nobody."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from starlette.background import BackgroundTask
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from shared_rules.ranking import SLOTS
from wishkey.engine.awards import Award, awards
from wishkey.engine.views import Phase, TableView
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table import gathering, lobby
from wishkey.table.table import Ending, Table
from wishkey.ways import laptop_deals, ways_of
from wishkey.web.framework.pages import page, precompile_game, render, room_of
from wishkey.web.framework.stream import stream
from wishkey.web.table import page as table_page
from wishkey.wish import Wish

_REST_S = 0.3  # between two drawings, since every move in the room changes this page
_MOST_LOVED = 5
# How much of a round lies before each phase, and how much is sharing.
_BEFORE: dict[str, float] = {Phase.RANK: 0.2} | dict.fromkeys(
    (Phase.SHARE, Phase.REVEAL, Phase.SCORE), 0.35
)
_SHARING = 0.6


def most_loved(views: Sequence[TableView]) -> list[tuple[Wish, int]]:
    """Return the wishes that were most often a favourite, and how often. Tables take turns."""
    stars: dict[Wish, list[int]] = defaultdict(list)
    turn: dict[Wish, int] = {}
    for view in views:
        gifts = [gift for round_ in view.rounds for gift in round_.gifts]
        for gift in gifts:
            stars[gift.wish].append(gift.stars)
        favourites = (gift.wish for gift in gifts if gift.stars == SLOTS[-1])
        turn |= {wish: number for number, wish in enumerate(favourites)}
    loved = {wish: stars[wish].count(SLOTS[-1]) for wish in turn}
    best = sorted(loved, key=lambda wish: (-loved[wish], -fmean(stars[wish]), turn[wish]))
    return [(wish, loved[wish]) for wish in best[:_MOST_LOVED]]


def _awards(ending: Ending) -> list[Award]:
    """Leave out what a bot earned in somebody's name, unless a player shares it."""
    given = awards(ending.view, ways_of(ending.view.rules))
    return [one for one in given if not ending.stood_in_for.issuperset(one.seats)]


def _progress(view: TableView) -> float:
    round_ = view.round
    shared = len({gift.receiver for gift in round_.gifts}) / len(round_.seats)
    part = 1 if round_.finished else _BEFORE.get(view.phase, 0) + _SHARING * shared
    return (len(view.rounds) - 1 + part) / view.rules.rounds


def _tile(room: Room, table: Table) -> dict[str, Any]:
    view, seats = table.view, table.seating.seats
    if view:
        needing_help = room.held_up_by(table)
    else:
        needing_help = [n for n, seat in enumerate(seats) if seat.holder in table.absent]
    reason = None if view else lobby.why_not_start(table.seating, table.absent)
    return {
        "number": table.number + 1,
        "title": table.title,
        "view": view,
        "progress": _progress(view) if view else 0,
        "reason": reason,
        "people": [
            {
                "id": seat.id,
                "name": name,
                "face": seat.face,
                "can_move": view is None and gathering.can_move(seat),
                "is_awaited": number in view.waiting_for and view.speaker in (None, number)
                if view
                else not seat.ready,
                "is_lit": view is None and room.was_just_touched(seat.holder),
                "is_absent": seat.holder in table.absent,
                "needs_help": number in needing_help,
            }
            for number, (seat, name) in enumerate(zip(seats, table.names, strict=True))
            if view is None or number in view.round.seats
        ],
        "audience": len(table.seating.audience),
        "has_tablet": bool(table.seating.tablet),
    }


def context(connection: HTTPConnection) -> dict[str, Any]:
    room = room_of(connection)
    tables, first = room.tables.all, room.tables.first
    if not room.tables.are_several:
        raise Refusal("no_such_table")
    playing = [table for table in tables if table.is_playing]
    endings = [] if playing else [(table.title, table.ending) for table in tables if table.ending]
    token = connection.path_params.get("token")
    fields = table_page.room_context(connection, tables) | table_page.lobby_context(first)
    return fields | {
        "base": f"/watch/{token}" if token else "",
        "deals": laptop_deals(first.seating.rules),
        "fewer_rounds": None,
        "tiles": [_tile(room, table) for table in tables],
        "playing": len(playing),
        "ready": sum(map(gathering.can_start, tables)),
        "may_end_early": any(one.view and "last_round" in one.view.moves for one in playing),
        "endings": [(title, one, _awards(one)) for title, one in endings],
        "most_loved": most_loved([one.view for _, one in endings]),
        "step": min(max(0, room.finale_step), len(endings)),
    }


async def front(request: Request) -> Response:
    """Show the overview, or the table if it is alone."""
    if not room_of(request).tables.are_several:
        return await table_page.show(request)
    live_path = request.url.path.rstrip("/") + "/all/live"
    fields = context(request)
    response = page(request, "table/page.html", body="overview/body.html", live=live_path, **fields)
    response.background = BackgroundTask(precompile_game)
    return response


async def live(socket: WebSocket) -> None:
    def draw() -> str:
        return render("overview/body.html", room_of(socket).household.say, **context(socket))

    await stream(socket, draw, rest_s=_REST_S)


ROUTES: list[BaseRoute] = [Route("/", front), WebSocketRoute("/all/live", live)]
