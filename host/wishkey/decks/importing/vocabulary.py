"""The words by which people head their lists, gathered from every language's catalogue."""

import re
from functools import cache, lru_cache

from wishkey.catalogue import catalogue, languages
from wishkey.decks.categories import bare_words

# How likely a header is to stand over the wishes: "Wish 2", "Idea", "My wish", "Name".
SURE, LIKELY, PERHAPS, WEAK, NO = range(5)

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_ASIDE = re.compile(r"\(.*\)|\[.*\]")


def means(text: str, *kinds: str) -> bool:
    """Is the whole text a word of one of these kinds, which are those under `import.words`?"""
    return any(_header(text) in _terms(kind) for kind in kinds)


def mentions(text: str, *kinds: str) -> bool:
    return any(not _terms(kind).keys().isdisjoint(_header(text).split()) for kind in kinds)


def ends_with(text: str, kind: str) -> bool:
    return _header(text).rstrip("0123456789 ").endswith(tuple(_terms(kind)))


def is_header_talk(text: str) -> bool:
    """Is this made of headers' words alone, like "Your name" or "What do you wish for?"."""
    kinds = ("wish", "maybe_wish", "weak_wish", "category", "picture", "notes", "beside")
    known = {means(word, *kinds) for word in _header(text).split() if not means(word, "filler")}
    return known == {True} or means(text, *kinds) or (text[-1:] == "?" and mentions(text, "wish"))


@lru_cache(maxsize=1024)
def wish_rank(text: str) -> float:
    for rank, kind in ((SURE, "wish"), (LIKELY, "maybe_wish"), (WEAK, "weak_wish")):
        if means(text, kind):
            return rank + place(text, kind) / 100
    is_other = mentions(text, "beside", "category", "notes")
    return PERHAPS if mentions(text, "wish", "maybe_wish") and not is_other else NO


def place(text: str, kind: str) -> int:
    return _terms(kind)[_header(text)]


@cache
def _terms(kind: str) -> dict[str, int]:
    """Return every language's words of one kind, with each one's place in its own language."""
    lists = (catalogue(language)(f"import.words.{kind}").split(",") for language in languages())
    return {bare_words(word): place for words in lists for place, word in enumerate(words)}


@lru_cache(maxsize=1024)
def _header(text: str) -> str:
    """Return a header in the form of the terms: "wishText (required):" is "wish text"."""
    return bare_words(_CAMEL_HUMP.sub(" ", _ASIDE.sub("", text))) if len(text) <= 80 else ""
