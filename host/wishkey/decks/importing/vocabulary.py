"""The words by which people head their lists, gathered from every language's catalogue."""

import re
from functools import cache, lru_cache

from wishkey.catalogue import languages
from wishkey.decks.categories import bare_words, listed, unaccented

# How likely a header is to stand over the wishes: "Wish 2", "Idea", "My wish", "Name".
SURE, LIKELY, PERHAPS, WEAK, NO = range(5)

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_ASIDE = re.compile(r"\(.*\)|\[.*\]")
_REGION = re.compile(r"(?<![a-z]{3})(?<=[a-z]{2})[-_][A-Z]{2}\b")  # en-GB, text_nb_NO
_LONGEST_HEADER = 80


def means(text: str, *kinds: str) -> bool:
    """Is the whole text a word of one of these kinds, which are those under `import.words`?"""
    return any(_header(text) in _terms(kind) for kind in kinds)


def mentions(text: str, *kinds: str) -> bool:
    return any(not _terms(kind).keys().isdisjoint(_header(text).split()) for kind in kinds)


def ends_with(text: str, kind: str) -> bool:
    """Also within a word, since "Juleliste" is a list. But "futbolista" is none."""
    words = _header(text).rstrip("0123456789 ")
    return words.endswith(tuple(_terms(kind))) and not words.endswith(tuple(_terms("lookalike")))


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


@lru_cache(maxsize=1024)
def language_named(text: str) -> tuple[str | None, float]:
    """Return the language of a header like "Español" or "text_es", and its other words' rank."""
    for form in (text, _ASIDE.sub("", text)) if len(text) <= _LONGEST_HEADER else ():
        parts = bare_words(_CAMEL_HUMP.sub(" ", _REGION.sub("", form))).split()
        named = [at for at, part in enumerate(parts) if unaccented(part) in _language_names()]
        # A code is also a word: "Idée de cadeau", "En gave".
        if named and (len(parts[named[-1]]) > 2 or named[-1] == len(parts) - 1 or " " not in form):
            rest = [part for at, part in enumerate(parts) if at not in named]
            own = " ".join(part for part in rest if not means(part, "wording"))
            if not own or means(own, "wish", "maybe_wish", "weak_wish"):
                return _language_names()[unaccented(parts[named[-1]])], wish_rank(own)
    return None, wish_rank(text)


def languages_of(text: str) -> set[str]:
    """Return the languages in which this is a word for a wish."""
    return {one for one in languages() if _header(text) in _listed(one, "wish")}


@cache
def _language_names() -> dict[str, str]:
    names = {one: [one, *_listed(one, "this_language")] for one in languages()}
    return {unaccented(name): language for language in names for name in names[language]}


@cache
def _terms(kind: str) -> dict[str, int]:
    """Return every language's words of one kind, with each one's place in its own language."""
    return {word: at for one in languages() for at, word in enumerate(_listed(one, kind))}


@cache
def _listed(language: str, kind: str) -> list[str]:
    return listed(language, f"import.words.{kind}")


@lru_cache(maxsize=1024)
def _header(text: str) -> str:
    """Return a header in the form of the terms: "wishText (required):" is "wish text"."""
    return (
        bare_words(_CAMEL_HUMP.sub(" ", _ASIDE.sub("", text)))
        if len(text) <= _LONGEST_HEADER
        else ""
    )
