"""A wish, and the limits on what players may write."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any, Self

CATEGORIES = ("purple", "orange", "pink", "green")
LONGEST_WISH = 200
LONGEST_NAME = 20
STRUCK = "struck"  # the id of the card that covers a wish which the host has taken out

# Composing sorts a letter's marks, in quadratic time. No language needs more (Unicode's UAX #15).
_MOST_MARKS = 30

_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_MANY_SIGNS = re.compile(rf"[^\w\x00-\x7f]{{{_MOST_MARKS + 1},}}")  # `re` has no class of marks
# Other invisible characters stay: joiners hold emoji and some scripts together, and the marks of
# direction reach no further than their neighbours.
_INVISIBLE = frozenset(
    "\ufeff\u200b\u00ad"
    "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"  # bidirectional overrides
)


Wordings = tuple[tuple[str | None, str], ...]


@dataclass(frozen=True, slots=True)
class Wish:
    """One card. Its category is one of CATEGORIES, a custom deck's own word, or None."""

    text: str
    category: str | None = None
    picture: str | None = None  # one to three emoji
    id: str | None = None  # a built-in wish's, by which each language words it
    language: str | None = None  # that of `text`, if it is known
    # Each language and text of a family's wish that has several. The first is as it was written.
    wordings: Wordings = ()

    @property
    def written(self) -> str:
        """Return the text by which a family's wish is known, whichever wording it is shown in."""
        return self.wordings[0][1] if self.wordings else self.text

    @property
    def texts(self) -> list[str]:
        return [text for _, text in self.wordings] or [self.text]

    @property
    def translations(self) -> dict[str, str]:
        """Return the wordings besides the written one, by language."""
        return {language: text for language, text in self.wordings[1:] if language}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{**data, "wordings": tuple(map(tuple, data.get("wordings", ())))})


def tidy(text: str) -> str:
    """Return typed or pasted text as one composed line, without controls or stacked accents."""
    if not text.isprintable():
        text = "".join(
            " " if letter.isspace() else letter
            for letter in _TERMINAL_COLOUR.sub("", text)
            if letter.isspace() or not _is_stripped(letter)
        )
    text = " ".join(text.split())
    if text.isascii():
        return text
    # Composing splits a few marks in two, so they are counted again.
    return _limit_combining_marks(unicodedata.normalize("NFC", _limit_combining_marks(text)))


def _is_stripped(letter: str) -> bool:
    return letter in _INVISIBLE or unicodedata.category(letter) in ("Cc", "Cs")


def _limit_combining_marks(text: str) -> str:
    def thinned(signs: re.Match[str]) -> str:
        runs = groupby(signs[0], lambda sign: unicodedata.category(sign).startswith("M"))
        return "".join("".join(islice(run, _MOST_MARKS if marks else None)) for marks, run in runs)

    return _MANY_SIGNS.sub(thinned, text)
