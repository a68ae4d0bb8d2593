"""The built-in wishes: each language's boxed deck and its packs, with themes and scenes."""

import csv
from functools import cache
from pathlib import Path
from zlib import crc32

from wishkey.decks.deck import Deck
from wishkey.pictures.scenes import PATTERNS, Scene
from wishkey.wish import Wish

FOLDER = Path(__file__).parent / "builtin"
PACKS = ("little", "friends", "grown-ups")  # a file of each is named as `en-little`

_BY_CATEGORY = {"purple": "🏆⭐", "orange": "🏡💛", "pink": "🗺️🧭", "green": "💎🎁"}
_ANY_WISH = "🪄✨"


def builtin_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.csv")))


@cache
def builtin_deck(name: str) -> Deck:
    wishes = (Wish(row["text"], row["category"], row.get("picture")) for row in _rows(name))
    return Deck(name, tuple(wishes))


def packs_in(language: str) -> dict[str, Deck]:
    """Return those of PACKS that a language has."""
    names = {pack: f"{language}-{pack}" for pack in PACKS}
    return {pack: builtin_deck(name) for pack, name in names.items() if name in builtin_names()}


def themes_of(wish: Wish) -> tuple[str, ...]:
    """Return a built-in wish's themes, the main one first. They go by its words, in any deck."""
    return tuple(_by_text().get(wish.text, {}).get("themes", "").split())


def scene_of(wish: Wish) -> Scene:
    """Return a wish's own picture, or else that of a built-in wish so worded, or its category's."""
    row = _by_text().get(wish.text)
    if row and row.get("picture") and wish.picture in (None, row["picture"]):
        return Scene(row["backdrop"], row["picture"])
    pattern = PATTERNS[crc32(wish.text.encode()) % len(PATTERNS)]
    return Scene(pattern, wish.picture or _BY_CATEGORY.get(wish.category or "", _ANY_WISH))


@cache
def _by_text() -> dict[str, dict[str, str]]:
    return {row["text"]: row for name in builtin_names() for row in _rows(name)}


def _rows(name: str) -> list[dict[str, str]]:
    with (FOLDER / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, restval=""))
