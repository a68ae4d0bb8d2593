"""The built-in wishes: the box and its packs, in each language, with their themes and scenes."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from zlib import crc32

from wishkey.catalogue import DEFAULT, languages, rows_by_id, wish_rows
from wishkey.decks.deck import Deck
from wishkey.pictures.scenes import PATTERNS, Scene
from wishkey.wish import Wish

FOLDER = Path(__file__).parent / "builtin"
BOX = "box"
_BY_AGE = ("little", "friends", "grown-ups")
PACKS = (*_BY_AGE, "norwegian")

_BY_CATEGORY = {"purple": "🏆⭐", "orange": "🏡💛", "pink": "🗺️🧭", "green": "💎🎁"}
_ANY_WISH = "🪄✨"


def builtin_names() -> tuple[str, ...]:
    """Return names such as `en` for the box, and `en-little` for a pack."""
    every = ((language, pack) for language in languages() for pack in (BOX, *PACKS))
    return tuple(sorted(deck.name for one in every if (deck := _deck(*one)).wishes))


def builtin_deck(name: str) -> Deck:
    language, _, pack = name.partition("-")
    return _deck(language, pack or BOX)


def box_in(language: str) -> Deck:
    box = _deck(language, BOX)
    return box if box.wishes else _deck(DEFAULT, BOX)


def packs_in(language: str) -> dict[str, Deck]:
    """Return those of PACKS that a language words."""
    return {pack: deck for pack in PACKS if (deck := _deck(language, pack)).wishes}


def dealt_with(deck: Deck, in_play: Collection[str]) -> list[Wish]:
    """Return what suits the company. A pack for all ages says which other each wish goes `with`."""
    company = {"", *({*in_play} & {BOX, *_BY_AGE} or {BOX})}
    return [wish for wish in deck.wishes if _row_of(wish).get("with", "") in company]


def themes_of(wish: Wish) -> tuple[str, ...]:
    """Return a built-in wish's themes, the main one first. They go by its words, in any deck."""
    return tuple(_row_of(wish).get("themes", "").split())


def scene_of(wish: Wish) -> Scene:
    """Return a wish's own picture, or else that of a built-in wish so worded, or its category's."""
    row = _row_of(wish)
    if row and wish.picture in (None, row["picture"]):
        return Scene(row["backdrop"], row["picture"])
    pattern = PATTERNS[crc32(wish.written.encode()) % len(PATTERNS)]
    return Scene(pattern, wish.picture or _BY_CATEGORY.get(wish.category or "", _ANY_WISH))


def identity(text: str) -> str:
    """Return the id of the built-in wish that is or was so worded, or else the text itself."""
    return text if text in _rows() else _ids().get(text.casefold(), text)


def every_wording(text: str) -> list[str]:
    """Return all the wordings of the built-in wish with this id or wording, or else the text."""
    return _wordings().get(identity(text), [text])


def by_wording(texts: Iterable[str]) -> dict[str, str]:
    """Return ids or texts by each of their case-folded wordings."""
    return {wording.casefold(): one for one in texts for wording in every_wording(one)}


@cache
def _deck(language: str, pack: str) -> Deck:
    words = wish_rows(language)
    wishes = (
        Wish(words[id_]["text"], row["category"], row["picture"], id_, language)
        for id_, row in _pack(pack).items()
        if id_ in words
    )
    return Deck(language if pack == BOX else f"{language}-{pack}", tuple(wishes))


def _row_of(wish: Wish) -> dict[str, str]:
    return _rows().get(wish.id or identity(wish.written), {})


@cache
def _rows() -> dict[str, dict[str, str]]:
    return {id_: row for pack in (BOX, *PACKS) for id_, row in _pack(pack).items()}


@cache
def _pack(pack: str) -> dict[str, dict[str, str]]:
    return rows_by_id(FOLDER / f"{pack}.csv")


@cache
def _wordings() -> dict[str, list[str]]:
    wordings: dict[str, list[str]] = defaultdict(list)
    for language in languages():
        for id_, row in wish_rows(language).items():
            wordings[id_] += filter(None, (row["text"], *row["was"].split("|")))
    return dict(wordings)


@cache
def _ids() -> dict[str, str]:
    return {text.casefold(): id_ for id_, texts in _wordings().items() for text in texts}
