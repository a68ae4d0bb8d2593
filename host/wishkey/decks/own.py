"""Changing the family's own decks.

A game copies the wishes that it deals, so nothing here can change one.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from wishkey.decks.categories import Spellings
from wishkey.decks.deck import (
    LONGEST_CATEGORY,
    MOST_WISHES,
    Deck,
    by_text,
    too_many_wishes,
    wordings_of,
)
from wishkey.decks.packs import by_wording
from wishkey.pictures.emoji import emoji_of
from wishkey.refusal import Refusal
from wishkey.store import decks
from wishkey.store.database import Database
from wishkey.store.decks import OwnDeck
from wishkey.wish import LONGEST_WISH, Wish, tidy

LONGEST_DECK_NAME = 60
MOST_REMOVED = 20  # for each deck, the wishes that can be put back


class OwnDecks:
    """The only writer of decks. They may be large, so each is read once and then cached."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self.edition = 0  # goes up whenever the wishes in play may have changed
        self._read: dict[int, dict[int, Wish]] = {}
        self._by_text: dict[int, dict[str, Wish]] = {}
        self._removed: dict[int, dict[int, Wish]] = {}
        self._staging: set[int] = set()
        self._spellings: Spellings | None = None

    def listed(self) -> list[OwnDeck]:
        return decks.listed(self._db)

    def get(self, deck_id: object) -> OwnDeck:
        for deck in self.listed():
            if deck.id == deck_id:
                return deck
        raise Refusal("no_such_deck")

    def wishes(self, deck: OwnDeck) -> Mapping[int, Wish]:
        """Return the wishes by their ids, in the order in which they were added."""
        return self._wishes(deck.id)

    def first(self, deck: OwnDeck, count: int) -> list[Wish]:
        """Return a few of a deck's wishes, without reading the rest."""
        return [*decks.wishes(self._db, deck.id, most=count).values()]

    def by_text(self, deck: OwnDeck) -> Mapping[str, Wish]:
        if deck.id not in self._by_text:
            self._by_text[deck.id] = by_text(self.wishes(deck).values())
        return self._by_text[deck.id]

    def removed(self, deck: OwnDeck) -> Mapping[int, Wish]:
        """Return the wishes that were removed last in this run, by the ids that they had."""
        return self._removed.get(deck.id, {})

    def keep(self, deck: Deck) -> OwnDeck:
        with self.staging(deck.name) as deck_id:
            self.extend(deck_id, deck.wishes)
        return self.get(deck_id)

    @contextmanager
    def staging(self, to: str | OwnDeck) -> Iterator[int]:
        """Yield a staging id for `extend`, which may be called with other work in between.

        The wishes are kept all or none: in a deck, or in a new one by this name. That never
        replaces another, but gets a number.
        """
        to = _checked_name(to[:LONGEST_DECK_NAME]) if isinstance(to, str) else to
        deck_id = decks.begin(self._db)
        self._staging.add(deck_id)
        try:
            yield deck_id
            if isinstance(to, str):
                decks.finish(self._db, deck_id, self._free_name(to))
            else:
                self._move(deck_id, self.get(to.id))
            self.edition += 1
        finally:
            self._staging.remove(deck_id)
            with suppress(Refusal):  # then they go with the next deck, as a killed program's do
                for broken_off in decks.unfinished(self._db) - self._staging:
                    self._delete(broken_off)

    def extend(self, deck_id: int, wishes: Iterable[Wish]) -> None:
        known = self._wishes(deck_id)
        with self._db.transaction():
            decks.add_wishes(self._db, deck_id, [*map(self._spelt, wishes)])
            added = decks.wishes(self._db, deck_id, after=next(reversed(known), 0))
        known.update(added)

    def rename(self, deck: OwnDeck, name: str) -> None:
        name = _checked_name(name)
        if any(
            one.name.casefold() == name.casefold() and one.id != deck.id for one in self.listed()
        ):
            raise Refusal("deck_name_taken", deck=name)
        decks.update(self._db, replace(deck, name=name))

    def put_in_play(self, deck: OwnDeck, in_play: bool) -> None:
        decks.update(self._db, replace(deck, in_play=in_play))
        self.edition += 1

    def delete(self, deck: OwnDeck) -> None:
        self._delete(deck.id)
        self._changed(deck)

    def add_wish(
        self,
        deck: OwnDeck,
        text: str,
        category: str,
        picture: str = "",
        language: str | None = None,
    ) -> None:
        wish = _checked_wish(text, category, picture, language, {})
        self._check_room(deck, wish)
        self.extend(deck.id, [wish])
        self._changed(deck)

    def edit_wish(
        self,
        deck: OwnDeck,
        wish_id: object,
        text: str,
        category: str,
        picture: str | None = None,
        language: str | None = None,
    ) -> None:
        """Reword a wish, as it is written or in a `language`, where no text removes the wording.

        It keeps its picture unless given one, and stays hidden if it was.
        """
        number, old = _found(wish_id, self.wishes(deck))
        picture = (old.picture or "") if picture is None else picture
        translations = old.translations
        if language and language != old.language:
            text, translations[language] = old.text, tidy(text)
        new = self._spelt(_checked_wish(text, category, picture, old.language, translations))
        if new.text.casefold() != old.text.casefold():
            self._check_new(deck, new)
        hidden = by_wording(decks.hidden(self._db))
        with self._db.transaction():
            decks.update_wish(self._db, number, new)
            if old.text.casefold() in hidden and new.text.casefold() not in hidden:
                decks.hide(self._db, new.text)
        self._wishes(deck.id)[number] = new
        self._changed(deck)

    def remove_wish(self, deck: OwnDeck, wish_id: object) -> None:
        number, _ = _found(wish_id, self.wishes(deck), self.removed(deck))
        if number in self.removed(deck):
            return
        decks.delete_wish(self._db, number)
        removed = self._removed.setdefault(deck.id, {})
        removed[number] = self._wishes(deck.id).pop(number)
        if len(removed) > MOST_REMOVED:
            del removed[next(iter(removed))]
        self._changed(deck)

    def restore_wish(self, deck: OwnDeck, wish_id: object) -> None:
        """Put a removed wish back in its place."""
        number, wish = _found(wish_id, self.removed(deck), self.wishes(deck))
        if number in self.wishes(deck):
            return
        self._check_room(deck, wish)
        wish = self._spelt(wish)
        decks.restore_wish(self._db, deck.id, number, wish)
        del self._removed[deck.id][number]
        self._read[deck.id] = dict(sorted([*self.wishes(deck).items(), (number, wish)]))
        self._changed(deck)

    def _free_name(self, stem: str) -> str:
        taken = {other.name.casefold() for other in self.listed()}
        names = (f"{stem} {n}" if n > 1 else stem for n in range(1, len(taken) + 2))
        return next(name for name in names if name.casefold() not in taken)

    def _move(self, arrived: int, deck: OwnDeck) -> None:
        """Move the staged wishes to a deck, except any that it has by now."""
        had, wishes = self.by_text(deck), self._wishes(arrived)
        repeats = [number for number, wish in wishes.items() if wish.text.casefold() in had]
        if deck.size + len(wishes) - len(repeats) > MOST_WISHES:
            raise too_many_wishes(deck.name)
        with self._db.transaction():
            for number in repeats:
                decks.delete_wish(self._db, number)
                del wishes[number]
            decks.move_wishes(self._db, arrived, deck.id)
        both = self._wishes(deck.id) | wishes
        self._read[deck.id] = {number: both[number] for number in sorted(both)}
        self._changed(deck)

    def _spelt(self, wish: Wish) -> Wish:
        """Return it with its category as every deck spells it."""
        if self._spellings is None:
            self._spellings = Spellings({one.casefold(): one for one in decks.categories(self._db)})
        category = self._spellings.of(wish.category)
        return wish if category == wish.category else replace(wish, category=category)

    def _changed(self, deck: OwnDeck) -> None:
        self._by_text.pop(deck.id, None)
        self.edition += 1

    def _wishes(self, deck_id: int) -> dict[int, Wish]:
        if deck_id not in self._read:
            self._read[deck_id] = decks.wishes(self._db, deck_id)
        return self._read[deck_id]

    def _delete(self, deck_id: int) -> None:
        decks.delete(self._db, deck_id)
        self._read.pop(deck_id, None)
        self._removed.pop(deck_id, None)
        self._spellings = None

    def _check_room(self, deck: OwnDeck, wish: Wish) -> None:
        if len(self.wishes(deck)) >= MOST_WISHES:
            raise too_many_wishes(deck.name)
        self._check_new(deck, wish)

    def _check_new(self, deck: OwnDeck, wish: Wish) -> None:
        if wish.text.casefold() in self.by_text(deck):
            raise Refusal("wish_repeated")


def _found(wish_id: object, *places: Mapping[int, Wish]) -> tuple[int, Wish]:
    for wishes in places:
        if type(wish_id) is int and wish_id in wishes:
            return wish_id, wishes[wish_id]
    raise Refusal("no_such_wish")


def _checked_name(name: str) -> str:
    name = tidy(name)
    if not name:
        raise Refusal("name_empty")
    if len(name) > LONGEST_DECK_NAME:
        raise Refusal("name_too_long", most=LONGEST_DECK_NAME)
    return name


def _checked_wish(
    text: str, category: str, picture: str, language: str | None, translations: Mapping[str, str]
) -> Wish:
    text, category = tidy(text), tidy(category)
    if not text:
        raise Refusal("wish_empty")
    if any(len(one) > LONGEST_WISH for one in (text, *translations.values())):
        raise Refusal("wish_too_long", most=LONGEST_WISH)
    if len(category) > LONGEST_CATEGORY:
        raise Refusal("category_too_long", most=LONGEST_CATEGORY)
    if picture and not emoji_of(picture):
        raise Refusal("bad_picture")
    emoji = "".join(emoji_of(picture)) or None
    return Wish(text, category or None, emoji, None, *wordings_of(text, language, translations))
