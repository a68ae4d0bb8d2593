"""Players' names: which are allowed, which are the same, and keeping them apart when short."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import count
from os.path import commonprefix
from typing import TypeVar

from scorekey.drawing.text import shorten
from wishkey.refusal import Refusal
from wishkey.wish import LONGEST_NAME, tidy

_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # Hangul's fillers, and the empty Braille cell
# What keyboards, and their smart punctuation, give for the same mark.
_SPELLINGS = {
    "'": "`\u00b4\u02b9\u02bb\u02bc\u02bd\u055a\u05f3\u2018\u2019\u201a\u201b\u2032\ua78c",
    '"': "\u00ab\u00bb\u05f4\u201c\u201d\u201e\u201f\u2033",
    "-": "\u058a\u05be\u2010\u2012\u2013\u2014\u2015\u2043\u2212",
    "": "\ufe0e\ufe0f",  # whether an emoji is drawn as text or in colour
}
_PLAIN_MARKS = {ord(one): mark for mark, spellings in _SPELLINGS.items() for one in spellings}

T = TypeVar("T")


def tidy_name(text: str) -> str:
    """Return a typed name, or "" if there is nothing to see in it."""
    name = tidy(tidy(text).translate(dict.fromkeys(map(ord, _BLANK_LETTERS), " ")))
    return name if any(unicodedata.category(letter)[0] not in "CMZ" for letter in name) else ""


def checked_name(text: str) -> str:
    name = tidy_name(text)
    if not name:
        raise Refusal("name_empty")
    if len(name) > LONGEST_NAME:
        raise Refusal("name_too_long", most=LONGEST_NAME)
    return name


def same_name(one: str, other: str) -> bool:
    """Say whether two names differ only in capitals, by keyboard, or invisibly."""
    return _plain(one) == _plain(other)


def find_name(name: str, names: Mapping[T, str]) -> T | None:
    """Return whose name this is. Of several that are the same, the closest spelling wins.

    Earlier releases took some such names for different people, who must each stay within reach.
    """

    def distance(key: T) -> tuple[bool, bool]:
        return names[key] != name, names[key].casefold() != name.casefold()

    return min((key for key in names if same_name(names[key], name)), key=distance, default=None)


def with_guests(names: Sequence[str | None], guest: Callable[[int], str]) -> list[str]:
    """Call each nameless seat by its number, or by a spare one if a player has typed that."""

    def is_typed(label: str) -> bool:
        return any(name and same_name(name, label) for name in names)

    spare = (label for label in map(guest, count(len(names) + 1)) if not is_typed(label))
    return [
        name or (next(spare) if is_typed(guest(number)) else guest(number))
        for number, name in enumerate(names, 1)
    ]


def shortened(names: Sequence[str], width: int) -> list[str]:
    """Return the names in at most `width` letters each, and no two alike."""
    short = [shorten(name, width) for name in names]
    for seat, rivals in _alike(short).items():
        short[seat] = _by_difference(names[seat], [names[rival] for rival in rivals], width)
    while alike := _alike(short):  # a number may itself meet a typed name
        for seat in alike:
            short[seat] = f"{names[seat][: width - 2].rstrip()} {seat + 1}"
    return short


def _alike(names: Sequence[str]) -> dict[int, list[int]]:
    """Return, for each name that is not alone, where the others like it are."""
    plain = list(map(_plain, names))
    rivals = {
        place: [n for n, other in enumerate(plain) if other == name and n != place]
        for place, name in enumerate(plain)
    }
    return {place: others for place, others in rivals.items() if others}


def _by_difference(name: str, rivals: Sequence[str], width: int) -> str:
    """Keep a name's start and the part that tells it from its rivals: Gra…ma and Gra…pa."""
    if len(name) <= width:
        return name
    shared = max(len(commonprefix([name.lower(), rival.lower()])) for rival in rivals)  # noqa: RUF071
    room = width // 2
    word = name.rfind(" ", 0, shared + 1) + 1
    start = word if word and shared - word < room else min(shared, len(name) - 2)
    tail = name[start : start + room].rstrip()
    return name[: width - 1 - len(tail)].rstrip() + "…" + tail


@lru_cache(maxsize=512)  # every view compares the names at its table
def _plain(name: str) -> str:
    # Marks are replaced twice: NFKC takes some apart, and turns other characters into them.
    folded = unicodedata.normalize("NFKC", name.translate(_PLAIN_MARKS)).casefold()
    seen = (one for one in folded.translate(_PLAIN_MARKS) if unicodedata.category(one) != "Cf")
    return " ".join("".join(seen).split())
