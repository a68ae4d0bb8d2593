"""Which wishes the next game draws from."""

from dataclasses import dataclass
from functools import cache

from wishkey.catalogue import DEFAULT
from wishkey.decks.deck import Deck
from wishkey.decks.loading import builtin_names, load_deck
from wishkey.store.database import Database
from wishkey.wish import Wish


@dataclass(frozen=True)
class Pool:
    """Wishes to draw from, no text twice. `topped_up` of them were added to make enough."""

    wishes: tuple[Wish, ...]
    topped_up: int


class Shelf:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.only: Deck | None = None  # named with --deck, for this run alone

    def pool(self, language: str, needed: int) -> Pool:
        chosen = (self.only or builtin(language)).wishes
        texts = {wish.text for wish in chosen}
        spare = [wish for wish in builtin(language).wishes if wish.text not in texts]
        added = tuple(spare[: max(0, needed - len(chosen))])
        return Pool(chosen + added, len(added))


@cache
def builtin(language: str) -> Deck:
    return load_deck(language if language in builtin_names() else DEFAULT)
