"""The family's own decks, the wishes that they hide, and the place in the deck."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from wishkey.store.database import Database
from wishkey.wish import Wish

_FIELDS, _VALUES = "text, category, picture, language, wordings", "?, ?, ?, ?, ?"


@dataclass(frozen=True)
class OwnDeck:
    id: int
    name: str
    in_play: bool
    size: int


def listed(db: Database) -> list[OwnDeck]:
    size = "SELECT count(*) FROM wishes WHERE deck = decks.id"
    rows = db.rows(f"SELECT id, name, in_play, ({size}) FROM decks WHERE is_whole ORDER BY id")
    return [OwnDeck(number, name, bool(in_play), size) for number, name, in_play, size in rows]


def begin(db: Database) -> int:
    """Return the id of a new deck, which is not listed until it is finished."""
    return int(db.value("INSERT INTO decks (name, is_whole) VALUES ('', 0) RETURNING id"))


def finish(db: Database, deck_id: int, name: str) -> None:
    db.rows("UPDATE decks SET name = ?, is_whole = 1 WHERE id = ?", name, deck_id)


def unfinished(db: Database) -> set[int]:
    return {number for (number,) in db.rows("SELECT id FROM decks WHERE NOT is_whole")}


def update(db: Database, deck: OwnDeck) -> None:
    db.rows("UPDATE decks SET name = ?, in_play = ? WHERE id = ?", deck.name, deck.in_play, deck.id)


def delete(db: Database, deck_id: int) -> None:
    db.rows("DELETE FROM decks WHERE id = ?", deck_id)


def wishes(db: Database, deck_id: int, after: int = 0, most: int = -1) -> dict[int, Wish]:
    """Return a deck's wishes by their ids, in the order in which they were added."""
    sql = f"SELECT id, {_FIELDS} FROM wishes WHERE deck = ? AND id > ? ORDER BY id LIMIT ?"
    return {number: _wish(*fields) for number, *fields in db.rows(sql, deck_id, after, most)}


def add_wishes(db: Database, deck_id: int, new: Iterable[Wish]) -> None:
    rows = [(deck_id, *_fields(wish)) for wish in new]
    db.write_many(f"INSERT INTO wishes (deck, {_FIELDS}) VALUES (?, {_VALUES})", rows)


def move_wishes(db: Database, from_deck: int, to_deck: int) -> None:
    db.rows("UPDATE wishes SET deck = ? WHERE deck = ?", to_deck, from_deck)


def categories(db: Database) -> list[str]:
    sql = "SELECT DISTINCT category FROM wishes WHERE category IS NOT NULL"
    return [category for (category,) in db.rows(sql)]


def update_wish(db: Database, wish_id: int, wish: Wish) -> None:
    db.rows(f"UPDATE wishes SET ({_FIELDS}) = ({_VALUES}) WHERE id = ?", *_fields(wish), wish_id)


def delete_wish(db: Database, wish_id: int) -> None:
    db.rows("DELETE FROM wishes WHERE id = ?", wish_id)


def restore_wish(db: Database, deck_id: int, wish_id: int, wish: Wish) -> None:
    """Put a deleted wish back under its id, which no other is ever given."""
    sql = f"INSERT INTO wishes (id, deck, {_FIELDS}) VALUES (?, ?, {_VALUES})"
    db.rows(sql, wish_id, deck_id, *_fields(wish))


def _fields(wish: Wish) -> tuple[str | None, ...]:
    wordings = json.dumps(wish.wordings, ensure_ascii=False) if wish.wordings else None
    return wish.text, wish.category, wish.picture, wish.language, wordings


def _wish(text: str, category: str, picture: str, language: str, wordings: str | None) -> Wish:
    pairs = tuple(map(tuple, json.loads(wordings))) if wordings else ()
    return Wish(text, category, picture, None, language, pairs)


def hidden(db: Database) -> list[str]:
    """Return a built-in wish's id, or a text. The releases stored only texts."""
    return [text for (text,) in db.rows("SELECT text FROM hidden_wishes")]


def hide(db: Database, text: str) -> None:
    db.rows("INSERT INTO hidden_wishes VALUES (?)", text)


def unhide(db: Database, text: str) -> None:
    db.rows("DELETE FROM hidden_wishes WHERE text = ?", text)


def dealt(db: Database) -> list[tuple[str, int]]:
    """Return each id or text with the turn in which it was last dealt, the latest last."""
    return db.rows("SELECT text, turn FROM dealt ORDER BY turn")


def note_dealt(db: Database, drawn: Iterable[str], turn: int) -> None:
    rows = [(wish, turn) for wish in drawn]
    db.write_many("INSERT OR REPLACE INTO dealt (text, turn) VALUES (?, ?)", rows)
