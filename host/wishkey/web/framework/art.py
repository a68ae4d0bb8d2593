"""The routes for pictures. An address names its emoji, and so is the same for every viewer."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wishkey.decks.packs import scene_of
from wishkey.pictures.emoji import emoji_of, emoji_svg
from wishkey.pictures.scenes import Scene, backdrops
from wishkey.refusal import Refusal
from wishkey.wish import Wish

# What stands for each step of a round, each thing that a seat is asked, and each pack.
PICTURES = {
    "give": "🎁", "rank": "⭐", "share": "💬", "score": "🏆", "start": "🎉", "ready": "👋",
    "gave": "⏳", "ranked": "⏳", "shared": "👏", "counted": "⏳", "rematch": "⏳", "away": "🤖",
    "next": "💬", "speak": "💬", "floor": "🙋", "listen": "👂", "nudge": "👀", "choose": "🤔",
    "reveal": "🎁", "givers": "🎁", "tally": "⭐", "count": "👉", "result": "🏁",
    "won": "👑", "won_together": "👑", "placed": "👏", "beat_deck": "👑", "deck_won": "🃏",
    "drumroll": "🥁",
    "audience.asking": "🙋", "audience.admitted": "🎉", "audience.watching": "👀",
    "audience.full": "⏳", "audience.left": "👋",
    "pack.": "🎁", "pack.little": "🧸", "pack.friends": "🎒", "pack.grown-ups": "☕",
    "pack.norwegian": "🇳🇴",
}  # fmt: skip


def emoji_address(emoji: str) -> str:
    return f"/art/{quote(emoji)}.svg"


def scene_address(wish: Wish) -> str:
    return emoji_address("/".join(scene_of(wish)))


async def _emoji(request: Request) -> Response:
    found = emoji_of(request.path_params["emoji"])
    if len(found) != 1:
        raise Refusal("no_such_page")
    return Response(emoji_svg(*found), media_type="image/svg+xml")


async def _scene(request: Request) -> Response:
    scene = Scene(**request.path_params)
    if scene.backdrop not in backdrops() or not emoji_of(scene.picture):
        raise Refusal("no_such_page")
    return Response(scene.svg(), media_type="image/svg+xml")


ROUTES = [Route("/art/{emoji}.svg", _emoji), Route("/art/{backdrop}/{picture}.svg", _scene)]
