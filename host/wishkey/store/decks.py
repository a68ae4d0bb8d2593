"""The family's own decks, the wishes that they hide, and the place in the deck."""

from collections.abc import Iterable
from dataclasses import dataclass

from wishkey.store.database import Database
from wishkey.wish import Wish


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


def add(db: Database, name: str) -> int:
    return int(db.value("INSERT INTO decks (name) VALUES (?) RETURNING id", name))


def update(db: Database, deck: OwnDeck) -> None:
    db.rows("UPDATE decks SET name = ?, in_play = ? WHERE id = ?", deck.name, deck.in_play, deck.id)


def delete(db: Database, deck_id: int) -> None:
    db.rows("DELETE FROM decks WHERE id = ?", deck_id)


def wishes(db: Database, deck_id: int) -> dict[int, Wish]:
    """Return a deck's wishes by their ids, in the order in which they were added."""
    rows = db.rows("SELECT id, text, category FROM wishes WHERE deck = ? ORDER BY id", deck_id)
    return {number: Wish(text, category) for number, text, category in rows}


def add_wishes(db: Database, deck_id: int, new: Iterable[Wish]) -> None:
    rows = [(deck_id, wish.text, wish.category) for wish in new]
    db.write_many("INSERT INTO wishes (deck, text, category) VALUES (?, ?, ?)", rows)


def update_wish(db: Database, wish_id: int, wish: Wish) -> None:
    sql = "UPDATE wishes SET text = ?, category = ? WHERE id = ?"
    db.rows(sql, wish.text, wish.category, wish_id)


def delete_wish(db: Database, wish_id: int) -> None:
    db.rows("DELETE FROM wishes WHERE id = ?", wish_id)


def hidden(db: Database) -> list[str]:
    return [text for (text,) in db.rows("SELECT text FROM hidden_wishes")]


def hide(db: Database, text: str) -> None:
    db.rows("INSERT INTO hidden_wishes VALUES (?)", text)


def unhide(db: Database, text: str) -> None:
    db.rows("DELETE FROM hidden_wishes WHERE text = ?", text)


def dealt(db: Database) -> set[str]:
    return {text for (text,) in db.rows("SELECT text FROM dealt")}


def note_dealt(db: Database, drawn: Iterable[Wish]) -> None:
    db.write_many("INSERT INTO dealt (text) VALUES (?)", [(wish.text,) for wish in drawn])


def forget_dealt(db: Database, pile: Iterable[Wish]) -> None:
    db.write_many("DELETE FROM dealt WHERE text = ?", [(wish.text,) for wish in pile])
