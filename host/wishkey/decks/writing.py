"""A deck as a file that `read_deck` reads back without loss."""

import json

from wishkey.decks.deck import Deck
from wishkey.decks.spreadsheet import spreadsheet_csv


def cards(deck: Deck) -> list[dict[str, str | None]]:
    return [
        {"text": wish.text, "category": wish.category, "picture": wish.picture or None}
        | ({"id": wish.id} if wish.id else {})
        for wish in deck.wishes
    ]


def deck_csv(deck: Deck, language: str = "en") -> bytes:
    """Return CSV for a spreadsheet that is set to `language`."""
    rows = [(wish.text, wish.category, wish.picture) for wish in deck.wishes]
    return spreadsheet_csv([("text", "category", "picture"), *rows], language)


def deck_json(deck: Deck) -> bytes:
    document = {"format": "wishkey-deck", "version": 1, "name": deck.name, "cards": cards(deck)}
    return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode()
