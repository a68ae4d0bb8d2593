"""One category, however it is written: "Skatter" is green, and "food" is "Food"."""

import re
import unicodedata
from functools import cache, lru_cache

from wishkey.catalogue import Message, languages, read_messages
from wishkey.wish import CATEGORIES, tidy

_LONGEST_NAME = 60


class Spellings(dict[str, str]):
    """The first spelling of each category, by its case-folded form."""

    def of(self, category: str | None) -> str | None:
        if not (category := tidy(category or "")):
            return None
        return category_named(category) or self.setdefault(category.casefold(), category)


def folded(category: str | None) -> str | None:
    return category and category.casefold()


@lru_cache(maxsize=1024)
def category_named(word: str) -> str | None:
    """Return the one of the four categories that this is a name or colour of, if any."""
    if len(word) > _LONGEST_NAME:
        return None
    # "Purple (achievements)" and "Grønn: skatter" say the same thing twice.
    meanings = {_names().get(bare_words(part)) for part in re.split(r"[(:/–-]", word)}
    return meanings.pop() if len(meanings) == 1 else _names().get(bare_words(word))


def bare_words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", tidy(text).casefold()))


def unaccented(words: str) -> str:
    """Return case-folded words without accents. Å, ä, ö and ø are letters of their own."""
    parts = (one if one in "åäö" else unicodedata.normalize("NFD", one)[0] for one in words)
    return words if words.isascii() else "".join(parts).replace("œ", "oe")


def listed(language: str, message: str) -> list[str]:
    """Return the words that a language lists in a message."""
    return [*filter(None, map(bare_words, str(_words(language).get(message, "")).split(",")))]


@cache
def _words(language: str) -> dict[str, Message]:
    """Every language's whole catalogue would take longer to read than most decks."""
    return read_messages(language, "game") | read_messages(language, "import")


@cache
def _names() -> dict[str, str]:
    return {
        name: category
        for language in languages()
        for category in CATEGORIES
        for kind in ("category", "colour", "import.also_called")
        for name in listed(language, f"{kind}.{category}")
    }
