"""Changing the family's own decks.

A game copies the wishes that it deals, so nothing here can change one.
"""

from dataclasses import replace

from wishkey.decks.deck import LONGEST_CATEGORY, MOST_WISHES, Deck, too_many_wishes
from wishkey.decks.importing.vocabulary import category_named
from wishkey.refusal import Refusal
from wishkey.store import decks
from wishkey.store.database import Database
from wishkey.store.decks import OwnDeck
from wishkey.wish import LONGEST_WISH, Wish, tidy

LONGEST_DECK_NAME = 60


class OwnDecks:
    def __init__(self, db: Database) -> None:
        self._db = db

    def listed(self) -> list[OwnDeck]:
        return decks.listed(self._db)

    def get(self, deck_id: object) -> OwnDeck:
        for deck in self.listed():
            if deck.id == deck_id:
                return deck
        raise Refusal("no_such_deck")

    def wishes(self, deck: OwnDeck) -> dict[int, Wish]:
        return decks.wishes(self._db, deck.id)

    def keep(self, deck: Deck) -> OwnDeck:
        """Store a whole deck or none of it. It never replaces another, whatever its name."""
        taken = {other.name for other in self.listed()}
        stem = _checked_name(deck.name[:LONGEST_DECK_NAME])
        names = (f"{stem} {number}" if number > 1 else stem for number in range(1, len(taken) + 2))
        with self._db.transaction():
            deck_id = decks.add(self._db, next(name for name in names if name not in taken))
            decks.add_wishes(self._db, deck_id, deck.wishes)
        return self.get(deck_id)

    def rename(self, deck: OwnDeck, name: str) -> None:
        decks.update(self._db, replace(deck, name=_checked_name(name)))

    def put_in_play(self, deck: OwnDeck, in_play: bool) -> None:
        decks.update(self._db, replace(deck, in_play=in_play))

    def delete(self, deck: OwnDeck) -> None:
        decks.delete(self._db, deck.id)

    def add_wish(self, deck: OwnDeck, text: str, category: str) -> None:
        if deck.size >= MOST_WISHES:
            raise too_many_wishes(deck.name)
        decks.add_wishes(self._db, deck.id, [_checked_wish(text, category, self.wishes(deck))])

    def edit_wish(self, deck: OwnDeck, wish_id: object, text: str, category: str) -> None:
        number, others = self._split(deck, wish_id)
        decks.update_wish(self._db, number, _checked_wish(text, category, others))

    def remove_wish(self, deck: OwnDeck, wish_id: object) -> None:
        decks.delete_wish(self._db, self._split(deck, wish_id)[0])

    def _split(self, deck: OwnDeck, wish_id: object) -> tuple[int, dict[int, Wish]]:
        """Return a wish's id and the rest of its deck, if the deck has it."""
        others = self.wishes(deck)
        if type(wish_id) is not int or others.pop(wish_id, None) is None:
            raise Refusal("no_such_wish")
        return wish_id, others


def _checked_name(name: str) -> str:
    name = tidy(name)
    if not name:
        raise Refusal("name_empty")
    if len(name) > LONGEST_DECK_NAME:
        raise Refusal("name_too_long", most=LONGEST_DECK_NAME)
    return name


def _checked_wish(text: str, category: str, others: dict[int, Wish]) -> Wish:
    text, category = tidy(text), tidy(category)
    if not text:
        raise Refusal("wish_empty")
    if len(text) > LONGEST_WISH:
        raise Refusal("wish_too_long", most=LONGEST_WISH)
    if len(category) > LONGEST_CATEGORY:
        raise Refusal("category_too_long", most=LONGEST_CATEGORY)
    if text.casefold() in (other.text.casefold() for other in others.values()):
        raise Refusal("wish_repeated")
    return Wish(text, category_named(category) or category or None)
