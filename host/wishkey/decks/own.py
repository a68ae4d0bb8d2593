"""The family's own decks, as the database keeps them.

A game copies the wishes that it deals, so nothing here can change one.
"""

from dataclasses import dataclass

from wishkey.decks.deck import LONGEST_CATEGORY, MOST_WISHES, Deck, too_many_wishes
from wishkey.decks.vocabulary import category_named
from wishkey.refusal import Refusal
from wishkey.store.database import Database
from wishkey.wish import LONGEST_WISH, Wish, tidy

LONGEST_DECK_NAME = 60

_INSERT = "INSERT INTO wishes (deck, text, category) VALUES (?, ?, ?)"


@dataclass(frozen=True)
class OwnDeck:
    id: int
    name: str
    in_play: bool
    size: int


def listed(db: Database) -> list[OwnDeck]:
    size = "SELECT count(*) FROM wishes WHERE deck = decks.id"
    rows = db.rows(f"SELECT id, name, in_play, ({size}) FROM decks ORDER BY id")
    return [OwnDeck(number, name, bool(in_play), size) for number, name, in_play, size in rows]


def get(db: Database, deck_id: object) -> OwnDeck:
    for deck in listed(db):
        if deck.id == deck_id:
            return deck
    raise Refusal("no_such_deck")


def wishes(db: Database, deck: OwnDeck) -> dict[int, Wish]:
    """Return a deck's wishes by their ids, in the order in which they were added."""
    rows = db.rows("SELECT id, text, category FROM wishes WHERE deck = ? ORDER BY id", deck.id)
    return {number: Wish(text, category) for number, text, category in rows}


def keep(db: Database, deck: Deck) -> OwnDeck:
    """Store a whole deck or none of it. It never replaces another, whatever its name."""
    taken = {other.name for other in listed(db)}
    stem = _checked_name(deck.name[:LONGEST_DECK_NAME])
    names = (f"{stem} {number}" if number > 1 else stem for number in range(1, len(taken) + 2))
    with db.transaction():
        name = next(name for name in names if name not in taken)
        deck_id = db.value("INSERT INTO decks (name) VALUES (?) RETURNING id", name)
        db.write_many(_INSERT, [(deck_id, wish.text, wish.category) for wish in deck.wishes])
    return get(db, deck_id)


def rename(db: Database, deck: OwnDeck, name: str) -> None:
    db.rows("UPDATE decks SET name = ? WHERE id = ?", _checked_name(name), deck.id)


def put_in_play(db: Database, deck: OwnDeck, in_play: bool) -> None:
    db.rows("UPDATE decks SET in_play = ? WHERE id = ?", in_play, deck.id)


def delete(db: Database, deck: OwnDeck) -> None:
    db.rows("DELETE FROM decks WHERE id = ?", deck.id)


def add_wish(db: Database, deck: OwnDeck, text: str, category: str) -> None:
    if deck.size >= MOST_WISHES:
        raise too_many_wishes(deck.name)
    wish = _checked_wish(text, category, wishes(db, deck))
    db.rows(_INSERT, deck.id, wish.text, wish.category)


def edit_wish(db: Database, deck: OwnDeck, wish_id: object, text: str, category: str) -> None:
    others = _others(db, deck, wish_id)
    wish = _checked_wish(text, category, others)
    sql = "UPDATE wishes SET text = ?, category = ? WHERE id = ?"
    db.rows(sql, wish.text, wish.category, wish_id)


def remove_wish(db: Database, deck: OwnDeck, wish_id: object) -> None:
    _others(db, deck, wish_id)
    db.rows("DELETE FROM wishes WHERE id = ?", wish_id)


def _others(db: Database, deck: OwnDeck, wish_id: object) -> dict[int, Wish]:
    """Return the rest of a deck, if it has this wish."""
    others = wishes(db, deck)
    if type(wish_id) is not int or others.pop(wish_id, None) is None:
        raise Refusal("no_such_wish")
    return others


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
