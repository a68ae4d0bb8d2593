"""A deck as a file that `read_deck` reads back without loss."""

import json

from wishkey.decks.deck import Deck
from wishkey.decks.spreadsheet import spreadsheet_csv
from wishkey.wish import Wish


def cards(deck: Deck) -> list[dict[str, object]]:
    return [*map(_card, deck.wishes)]


def _card(wish: Wish) -> dict[str, object]:
    known = {"id": wish.id, "language": wish.language, "wordings": wish.translations}
    always = {"text": wish.text, "category": wish.category, "picture": wish.picture or None}
    return {**always, **{name: value for name, value in known.items() if value}}


def deck_csv(deck: Deck, language: str = "en") -> bytes:
    """Return CSV for a spreadsheet that is set to `language`."""
    fields = ["text", "category", "picture"]
    fields += ["language"] * any(wish.language for wish in deck.wishes)
    others = sorted({one for wish in deck.wishes for one in wish.translations})
    rows = [
        [*(getattr(wish, field) for field in fields), *map(wish.translations.get, others)]
        for wish in deck.wishes
    ]
    return spreadsheet_csv([[*fields, *(f"text_{one}" for one in others)], *rows], language)


def deck_json(deck: Deck) -> bytes:
    document = {"format": "wishkey-deck", "version": 1, "name": deck.name, "cards": cards(deck)}
    return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode()
