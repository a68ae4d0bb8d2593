"""Deck jobs that would block the event loop on a large deck. A `Worker` runs them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple, cast

from wishkey.catalogue import catalogue
from wishkey.decks.checking import key_warnings
from wishkey.decks.deck import Choices, Deck, Entry, Question, explained
from wishkey.decks.importing.reading import read_deck, read_draft
from wishkey.decks.packs import identity
from wishkey.decks.picture_words import picture_words
from wishkey.decks.writing import deck_csv, deck_json
from wishkey.page_size import PageSize
from wishkey.refusal import Refusal
from wishkey.wish import LONGEST_WISH, Wish, Wordings, tidy

_Optional = list[str | None]
# A list for each field of `Wish`: these pickle many times faster, and leave no objects to collect.
Columns = tuple[list[str], _Optional, _Optional, _Optional, _Optional, list[Wordings]]
_MOST_UNREAD = 8


class Reading(NamedTuple):
    name: str
    # A list for each field of `Entry`.
    entries: tuple[
        list[int], list[str], _Optional, list[str], list[bool], _Optional, _Optional, list[Wordings]
    ]
    questions: dict[str, Question]
    problems: list[str]  # that only an edit of the file can fix
    unread: list[str]  # in words, the first columns and lists of text that are left out
    unread_counts: dict[str, int]  # of them all, by their warnings' names


def as_columns(wishes: Collection[Wish]) -> Columns:
    columns = tuple([*map(attrgetter(field.name), wishes)] for field in fields(Wish))
    return cast(Columns, columns)


def read(data: bytes, file: str, language: str) -> tuple[str, Columns, list[str]]:
    """Return a deck's name, its wishes, and its warnings in words."""
    deck = read_deck(data, file)
    warnings = explained(deck.warnings + key_warnings(deck.wishes), catalogue(language))
    return tidy(deck.name) or file, as_columns(deck.wishes), warnings


def preview(
    data: bytes, file: str, choices: Choices, language: str, is_pasted: bool = False
) -> Reading:
    draft = read_draft(data, file, choices)
    if not draft.entries and not choices:
        raise Refusal("deck_empty", file=draft.file)
    found = [_pictured(one, language) for one in draft.entries] if is_pasted else draft.entries
    entries: Any = tuple([entry[at] for entry in found] for at in range(len(Entry._fields)))
    problems = [one for one in draft.faults if one.name == "deck_open_quote"]
    worded = [catalogue(language).explain(problem) for problem in problems[:3]]
    unread = [one for one in draft.warnings if one.name.startswith("warning.unread_")]
    named = [
        catalogue(language)(one.name.replace("warning", "preview"), **one.details)
        for one in unread[:_MOST_UNREAD]
    ]
    counts = Counter(one.name.removeprefix("warning.") for one in unread)
    return Reading(tidy(draft.name) or file, entries, draft.questions, worded, named, counts)


def _pictured(entry: Entry, language: str) -> Entry:
    """Suggest a picture, as for a typed wish. A built-in wish has its own."""
    if entry.picture or identity(entry.text) != entry.text:
        return entry
    words = picture_words(entry.language or language)
    return entry._replace(picture=words.suggest(entry.text[:LONGEST_WISH]) or None)


def write(name: str, wishes: Columns, ending: str, language: str) -> bytes:
    deck = Deck(name, tuple(map(Wish, *wishes)))
    return deck_json(deck) if ending == "json" else deck_csv(deck, language)


def print_pdf(wishes: Columns, language: str, page_size: PageSize, also: str | None) -> bytes:
    from wishkey.printing.kit import print_kit  # ReportLab is slow to import

    second = catalogue(also) if also else None
    return print_kit(tuple(map(Wish, *wishes)), catalogue(language), page_size, second)
