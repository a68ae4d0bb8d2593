"""Text in the letters that a key's font has, and where its long words may be hyphenated."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

import pyphen

from scorekey.drawing.oled.font import has_letter
from scorekey.drawing.oled.size import size_of
from scorekey.drawing.round.cards import ROOMS
from scorekey.drawing.round.font import LARGE

_LETTERS = re.compile(r"[^\W\d_]+")
_SHORTEST_PART = 3  # letters, on either side of a hyphen

# Letters that Unicode does not break down into a plainer one.
_STAND_INS = {
    "ẞ": "SS", "ə": "e", "Ə": "E", "ɛ": "e", "ɔ": "o", "ʻ": "'", "ʼ": "'", "′": "'", "″": '"',
    "‹": "<", "›": ">", "‐": "-", "‑": "-", "−": "-", "⁄": "/", "•": "·", "❤": "♥", "⭐": "★",
}  # fmt: skip


def for_key(text: str) -> str:
    """Return text with a stand-in for each letter that the font lacks: ệ becomes ê, 猫 `?`."""
    return text if text.isascii() else "".join(map(_stand_in, text))


def name_for_key(name: str) -> str:
    """Return a name that a key can show. One that is only a picture is spelt out: Fox Face."""
    spelt = for_key(name)
    pictures = [letter for letter in name if unicodedata.category(letter) == "So"]
    if pictures and not spelt.strip("? "):
        return unicodedata.name(pictures[0], "?").title()
    return spelt


def missing_letters(text: str) -> list[str]:
    """Return the letters that need a stand-in, each once."""
    return [] if text.isascii() else [one for one in dict.fromkeys(text) if _stand_in(one) != one]


def word_breaks(texts: Iterable[str], language: str) -> dict[str, list[int]]:
    """Return where the language allows a hyphen, in each word that may be too long for a line."""
    words = (word for text in texts for word in text.split())
    return {word: list(points) for word in words if (points := _breaks(word, language))}


@lru_cache(maxsize=1024)
def _breaks(word: str, language: str) -> tuple[int, ...]:
    fits_round = sum(LARGE.measure(word)) <= max(ROOMS[True])
    if fits_round and size_of(large=True).fits(word) and size_of(large=False).fits(word):
        return ()
    known = pyphen.language_fallback(language)
    if known is None:
        return ()
    patterns = pyphen.Pyphen(lang=known, left=_SHORTEST_PART, right=_SHORTEST_PART)
    return tuple(
        run.start() + point
        for run in _LETTERS.finditer(word)
        for point in patterns.positions(run[0])
        if not point.data  # such a break also changes the spelling
    )


@cache
def _stand_in(letter: str) -> str:
    if has_letter(letter):
        return letter
    if letter in _STAND_INS:
        return _STAND_INS[letter]
    if unicodedata.category(letter) in ("Mn", "Me", "Cf", "Sk"):  # accents, joiners, skin tones
        return ""
    parts = unicodedata.normalize("NFKD", letter)
    if parts == letter or unicodedata.category(parts[0]) == "Lo":
        return "?"
    for accent in filter(unicodedata.combining, parts):
        simpler = unicodedata.normalize("NFC", parts[0] + accent)
        if len(simpler) == 1 and has_letter(simpler):
            return simpler
    return "".join(map(_stand_in, parts))
