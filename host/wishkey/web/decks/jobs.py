"""What takes too long with a large deck to be done beside a game. A `Worker` runs these."""

from collections.abc import Iterable

from wishkey.catalogue import catalogue
from wishkey.decks.checking import key_warnings
from wishkey.decks.deck import Deck, explained
from wishkey.decks.importing.reading import read_deck
from wishkey.decks.writing import deck_csv, deck_json
from wishkey.page_size import PageSize
from wishkey.wish import Wish, tidy

Rows = list[tuple[str, str | None]]  # wishes, in a form that pickles many times faster


def as_rows(wishes: Iterable[Wish]) -> Rows:
    return [(wish.text, wish.category) for wish in wishes]


def as_wishes(rows: Rows) -> tuple[Wish, ...]:
    return tuple(Wish(*row) for row in rows)


def read(data: bytes, file: str, language: str) -> tuple[str, Rows, list[str]]:
    """Return a deck's name, its wishes, and its warnings in words."""
    deck = read_deck(data, file)
    warnings = explained(deck.warnings + key_warnings(deck.wishes), catalogue(language))
    return tidy(deck.name) or file, as_rows(deck.wishes), warnings


def write(name: str, rows: Rows, ending: str, language: str) -> bytes:
    deck = Deck(name, as_wishes(rows))
    return deck_json(deck) if ending == "json" else deck_csv(deck, language)


def print_out(rows: Rows, language: str, page_size: PageSize) -> bytes:
    from wishkey.printing.kit import print_kit  # ReportLab is slow to import

    return print_kit(as_wishes(rows), catalogue(language), page_size)
