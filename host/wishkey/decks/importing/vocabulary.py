"""The words by which people head their lists, gathered from every language's catalogue."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from wishkey.catalogue import catalogue, languages
from wishkey.wish import CATEGORIES, tidy

_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_ASIDE = re.compile(r"\(.*\)|\[.*\]")
_LONGEST_TERM = 60


def category_named(word: str) -> str | None:
    """Return the one of the four categories that this is a name or colour of, if any."""
    return _category_named(word) if len(word) <= _LONGEST_TERM else None


def heads_wishes(word: str) -> bool:
    """Is this surely the header of the wishes, like "Wish"?"""
    return _header(word) in _terms("wish")


def may_head_wishes(word: str) -> bool:
    """Could this be the header of the wishes? "Ideas" could also be a category."""
    return heads_wishes(word) or _header(word) in _terms("maybe_wish")


def likeliest_wish_header(words: Iterable[str]) -> str | None:
    ranking = _terms("wish") + _terms("maybe_wish")
    candidates = filter(may_head_wishes, words)
    return min(candidates, key=lambda word: ranking.index(_header(word)), default=None)


def heads_categories(word: str) -> bool:
    return _header(word) in _terms("category")


def likeliest_category_header(words: Iterable[str]) -> str | None:
    candidates = filter(heads_categories, words)
    return min(candidates, key=lambda word: _terms("category").index(_header(word)), default=None)


def heads_notes(word: str) -> bool:
    """Does this name a column or a sheet of remarks, rather than a category?"""
    return _header(word) in _terms("notes")


def is_list_name(text: str) -> bool:
    """Is this nothing but a name for a list, like "My wish list"?"""
    return _header(text) in _terms("title")


def mentions_list(text: str) -> bool:
    """Does this hold a word that titles hold, like "Summer wishes 2025"?"""
    padded = f" {_header(text)} "
    return any(f" {term} " in padded for term in _terms("title") + _terms("wish_list"))


def names_the_list(key: str) -> bool:
    """Is this a name under which a file keeps its whole list, like "cards"?"""
    return _header(key) in _terms("wish_list")


@lru_cache(maxsize=1024)
def _category_named(word: str) -> str | None:
    names = _category_names()
    if (whole := _plain(word)) in names:
        return names[whole]
    # "Purple (achievements)" and "Grønn: skatter" say the same thing twice.
    meanings = {names.get(part) for part in map(_plain, re.split(r"[(:/–-]", word))}
    return meanings.pop() if len(meanings) == 1 else None


@cache
def _category_names() -> dict[str, str]:
    return {
        _plain(name): category
        for say in map(catalogue, languages())
        for category in CATEGORIES
        for name in (
            say(f"category.{category}"),
            say(f"colour.{category}"),
            *say(f"import.also_called.{category}").split(","),
        )
    }


@cache
def _terms(kind: str) -> tuple[str, ...]:
    """Return every language's words of one kind, each language's likeliest first."""
    lists = (catalogue(language)(f"import.words.{kind}").split(",") for language in languages())
    ranked = sorted((rank, _plain(word)) for words in lists for rank, word in enumerate(words))
    return tuple(word for _, word in ranked)


def _header(text: str) -> str:
    """Return a header in the form of the terms: "wishText (required):" is "wish text"."""
    if len(text) > _LONGEST_TERM:
        return ""
    return _plain(_CAMEL_HUMP.sub(" ", _ASIDE.sub("", text)))


def _plain(text: str) -> str:
    return " ".join(_WORD.findall(tidy(text).casefold()))
