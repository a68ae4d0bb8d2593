"""A wish, and the limits on what players may write."""

import re
import unicodedata
from dataclasses import dataclass

CATEGORIES = ("purple", "orange", "pink", "green")
LONGEST_WISH = 200
LONGEST_NAME = 20

_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True, slots=True)
class Wish:
    """One card. Its category is one of CATEGORIES, a custom deck's own word, or None."""

    text: str
    category: str | None = None


def tidy(text: str) -> str:
    """Return typed or pasted text as one composed line, without control characters."""
    if not text.isprintable():
        text = "".join(
            " " if letter.isspace() else letter
            for letter in _TERMINAL_COLOUR.sub("", text)
            if letter.isspace() or not _is_debris(letter)
        )
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _is_debris(letter: str) -> bool:
    # Other invisible characters stay: joiners hold emoji and some scripts together.
    return letter in "\ufeff\u200b\u00ad" or unicodedata.category(letter) in ("Cc", "Cs")
