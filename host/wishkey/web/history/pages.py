"""The history: past games, each round by round, and a page for each player."""

import asyncio

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from wishkey.history.exporting import Format, exported
from wishkey.history.past import PastGame
from wishkey.household import editing
from wishkey.refusal import Refusal
from wishkey.store.people import Person, faces_of
from wishkey.web.framework.pages import (
    Pagination,
    download,
    page,
    precompile,
    read_fields,
    room_of,
    size_asked,
    text_field,
)
from wishkey.web.parts.diary import Diary

_GAMES_A_PAGE = 18
_FAVOURITES_A_PAGE = 24
_LATEST_GAMES = 5
_PARTS = ("parts/library.html", "parts/parts.html", "parts/controls.html", "history/lines.html")


async def _page(request: Request, template: str, **context: object) -> Response:
    await precompile(*_PARTS, template)
    return page(request, template, 200, faces_of=faces_of, **context)


def _game(request: Request) -> PastGame:
    household, game_id = room_of(request).household, request.path_params["game"]
    if household.history.is_unfinished(game_id):
        raise Refusal("game_running")
    return household.history.game(game_id, household.say)


def _player(request: Request) -> Person:
    asked = request.path_params["person"]
    person_id = int(asked) if asked.isdecimal() and len(asked) < 10 else 0
    return room_of(request).household.history.player(person_id)


async def history(request: Request) -> Response:
    household = room_of(request).household
    ended = household.history.ended()
    everyone = household.history.players()
    played = [person for person in everyone if household.history.has_played(person)]
    paging = Pagination.from_request(request, len(ended), _GAMES_A_PAGE)
    return await _page(
        request,
        "history/games.html",
        games=await household.history.readable(ended[paging.part], household.say),
        paging=paging,
        players=played,
        unplayed=[person for person in everyone if person not in played],
        restored=request.query_params.get("restored"),
        is_deleted="deleted" in request.query_params,
    )


async def replay(request: Request) -> Response:
    game = _game(request)
    paging = Pagination.from_request(request, len(game.rounds), 1)
    return await _page(
        request,
        "history/game.html",
        game=game,
        names=game.names,
        faces=game.faces,
        address=request.url.path,
        paging=paging,
        diaries=[Diary(game.view, seat, paging.number - 1) for seat in range(game.view.players)],
        gathering=room_of(request).household.history.gathering_of(game.view.id),
        hidden=room_of(request).household.shelf.hidden(),
    )


async def export(request: Request) -> Response:
    game, ending = _game(request), request.path_params["ending"]
    if ending not in tuple(Format):
        raise Refusal("bad_request")
    say = room_of(request).household.say
    data = await asyncio.to_thread(exported, game, Format(ending), say, size_asked(request))
    return download(data, game.file_name, ending)


async def player(request: Request) -> Response:
    stats = await room_of(request).household.history.player_stats(_player(request))
    return await _page(
        request,
        "history/player.html",
        stats=stats,
        paging=Pagination.from_request(request, len(stats.favourites), _FAVOURITES_A_PAGE),
        is_seated=stats.person in room_of(request).household.seated,
        latest_games=stats.games[:_LATEST_GAMES],
        address=request.url.path,
    )


async def players_games(request: Request) -> Response:
    stats = await room_of(request).household.history.player_stats(_player(request))
    paging = Pagination.from_request(request, len(stats.games), _GAMES_A_PAGE)
    return await _page(request, "history/players_games.html", stats=stats, paging=paging)


async def rename_player(request: Request) -> Response:
    name = text_field(await read_fields(request), "name")
    editing.rename_person(room_of(request).household, _player(request), name)
    return JSONResponse({})


async def delete_game(request: Request) -> Response:
    await editing.delete_game(room_of(request).household, request.path_params["game"])
    return JSONResponse({"go": "/history?deleted"})


async def delete_gathering(request: Request) -> Response:
    await editing.delete_gathering(room_of(request).household, request.path_params["gathering"])
    # The overview may be on a projector, and the history has the family's own games.
    return JSONResponse({"go": "/" if "home" in request.query_params else "/history?deleted"})


async def delete_player(request: Request) -> Response:
    await editing.delete_person(room_of(request).household, _player(request))
    return JSONResponse({"go": "/history?deleted"})


ROUTES: list[BaseRoute] = [
    Route("/history", history),
    Route("/history/{game}", replay),
    Route("/history/{game}/export.{ending}", export),
    Route("/history/{game}/delete", delete_game, methods=["POST"]),
    Route("/gatherings/{gathering}/delete", delete_gathering, methods=["POST"]),
    Route("/players/{person}", player),
    Route("/players/{person}/games", players_games),
    Route("/players/{person}/rename", rename_player, methods=["POST"]),
    Route("/players/{person}/delete", delete_player, methods=["POST"]),
]
