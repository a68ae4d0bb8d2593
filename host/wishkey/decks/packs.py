"""The built-in wishes: each language's boxed deck and its packs, and what each wish is about."""

import csv
from functools import cache
from pathlib import Path

from wishkey.decks.deck import Deck
from wishkey.wish import Wish

FOLDER = Path(__file__).parent / "builtin"
PACKS = ("little", "friends", "grown-ups")  # a file of each is named as `en-little`


def builtin_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.csv")))


@cache
def builtin_deck(name: str) -> Deck:
    return Deck(name, tuple(Wish(row["text"], row["category"]) for row in _rows(name)))


def packs_in(language: str) -> dict[str, Deck]:
    """Return those of PACKS that a language has."""
    names = {pack: f"{language}-{pack}" for pack in PACKS}
    return {pack: builtin_deck(name) for pack, name in names.items() if name in builtin_names()}


def themes_of(wish: Wish) -> tuple[str, ...]:
    """Return a built-in wish's themes, the main one first. They go by its words, in any deck."""
    return _themes().get(wish.text, ())


@cache
def _themes() -> dict[str, tuple[str, ...]]:
    rows = (row for name in builtin_names() for row in _rows(name))
    return {row["text"]: tuple((row.get("themes") or "").split()) for row in rows}


def _rows(name: str) -> list[dict[str, str]]:
    with (FOLDER / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
