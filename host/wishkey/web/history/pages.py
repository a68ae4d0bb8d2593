"""The history: past games, each round by round, and a page for each player."""

import asyncio
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from wishkey.history.exporting import Format, exported
from wishkey.history.past import History, PastGame
from wishkey.history.portrait import Portrait
from wishkey.refusal import Refusal
from wishkey.store.people import Person
from wishkey.table.forgetting import forget_game, forget_person
from wishkey.web.parts.diaries import diaries
from wishkey.web.plumbing.pages import Leaf, download, page, room_of, size_asked

_GAMES_A_PAGE = 20
_FAVOURITES_A_PAGE = 24


def _readable(past: History, game_id: str) -> PastGame | None:
    """One damaged game must not shut the whole history."""
    with suppress(Refusal):
        return past.game(game_id)
    return None


def _game(request: Request) -> PastGame:
    past, game_id = room_of(request).table.history, request.path_params["game"]
    if past.is_unfinished(game_id):
        raise Refusal("game_running")
    return past.game(game_id)


def _player(request: Request) -> Person:
    for person in room_of(request).table.history.players():
        if str(person.id) == request.path_params["person"]:
            return person
    raise Refusal("no_such_player")


async def history(request: Request) -> Response:
    past = room_of(request).table.history
    ended = past.ended()
    leaf = Leaf.asked(request, len(ended), _GAMES_A_PAGE)
    return page(
        request,
        "history/games.html",
        games={game_id: _readable(past, game_id) for game_id in ended[leaf.part]},
        leaf=leaf,
        players=past.players(),
    )


async def replay(request: Request) -> Response:
    game = _game(request)
    leaf = Leaf.asked(request, len(game.rounds), 1)
    return page(
        request,
        "history/game.html",
        game=game,
        address=request.url.path,
        leaf=leaf,
        diaries=diaries(game.view, leaf.number - 1),
        hidden=room_of(request).table.shelf.hidden(),
    )


async def export(request: Request) -> Response:
    game, ending = _game(request), request.path_params["ending"]
    if ending not in tuple(Format):
        raise Refusal("bad_request")
    say = room_of(request).table.say
    data = await asyncio.to_thread(exported, game, Format(ending), say, size_asked(request))
    return download(data, f"wishkey-{game.day}", ending)


async def player(request: Request) -> Response:
    past, portrait = room_of(request).table.history, Portrait(_player(request))
    for game_id in past.played_by(portrait.person):
        if game := _readable(past, game_id):
            portrait.add(game)
        await asyncio.sleep(0)  # a long history must not hold up a game
    leaf = Leaf.asked(request, len(portrait.favourites), _FAVOURITES_A_PAGE)
    return page(
        request, "history/player.html", portrait=portrait, leaf=leaf, address=request.url.path
    )


async def delete_game(request: Request) -> Response:
    forget_game(room_of(request).table, request.path_params["game"])
    return JSONResponse({"go": "/history"})


async def delete_player(request: Request) -> Response:
    forget_person(room_of(request).table, _player(request))
    return JSONResponse({"go": "/history"})


ROUTES: list[BaseRoute] = [
    Route("/history", history),
    Route("/history/{game}", replay),
    Route("/history/{game}/export.{ending}", export),
    Route("/history/{game}/delete", delete_game, methods=["POST"]),
    Route("/players/{person}", player),
    Route("/players/{person}/delete", delete_player, methods=["POST"]),
]
