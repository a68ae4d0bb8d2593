"""Decks by name or from a file."""

from pathlib import Path

from wishkey.decks.deck import MOST_BYTES, Choices, Deck
from wishkey.decks.importing.reading import read_deck
from wishkey.decks.packs import builtin_deck, builtin_names
from wishkey.refusal import Refusal


def load_deck(name_or_file: str, choices: Choices | None = None) -> Deck:
    """Return a built-in deck, or else the one in a file. A file called `en` is `./en`."""
    names = builtin_names()
    if name_or_file in names:
        return builtin_deck(name_or_file)
    path = Path(name_or_file)
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)  # enough to tell that it is too large
    except FileNotFoundError:
        raise Refusal("deck_not_found", file=name_or_file, known=", ".join(names)) from None
    except OSError:
        raise Refusal("deck_unreadable", file=name_or_file) from None
    return read_deck(data, path.name, choices)
