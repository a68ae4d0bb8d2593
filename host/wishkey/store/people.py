"""The people who have played. Only this table holds names."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from wishkey.names import find_name
from wishkey.pictures.faces import by_number, distinct
from wishkey.store.database import Database

PLAYER = "player"  # remembered, and offered again in the lobby
GUEST = "guest"  # nobody in particular, such as "Player 2"
BOT = "bot"


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    kind: str
    face: str = field(default="", compare=False)  # none until they have been seated with one


def faces_of(players: Sequence[Person]) -> list[str]:
    """Return a different face for each player of a stored game.

    Someone who has none gets the same one from game to game, unless it is another player's.
    """
    owned = [one.name if one.kind == BOT else one.face for one in players]
    lent = ["" if by_number(one.id) in owned else by_number(one.id) for one in players]
    return distinct([own or spare for own, spare in zip(owned, lent, strict=True)])


def get(db: Database, person_id: int) -> Person | None:
    rows = db.rows("SELECT id, name, kind, face FROM people WHERE id = ?", person_id)
    return Person(*rows[0]) if rows else None


def remembered(db: Database, kind: str = PLAYER) -> list[Person]:
    """Return the people of a kind, those who played last first."""
    rows = db.rows(
        "SELECT id, name, kind, face FROM people WHERE kind = ?"
        " ORDER BY (SELECT max(game) FROM seats WHERE person = people.id) DESC, id DESC",
        kind,
    )
    return [Person(*row) for row in rows]


def find(db: Database, name: str, kind: str = PLAYER) -> Person | None:
    return find_name(name, {one: one.name for one in remembered(db, kind)})


def add(db: Database, name: str, kind: str) -> Person:
    person_id = db.value("INSERT INTO people (name, kind) VALUES (?, ?) RETURNING id", name, kind)
    return Person(person_id, name, kind)


def find_or_add(db: Database, name: str, kind: str = PLAYER) -> Person:
    return find(db, name, kind) or add(db, name, kind)


def rename(db: Database, person: Person, name: str) -> Person:
    """Change a name in every game. A guest who gets a name is remembered from then on."""
    db.rows("UPDATE people SET name = ?, kind = ? WHERE id = ?", name, PLAYER, person.id)
    return replace(person, name=name, kind=PLAYER)


def wants_large_text(db: Database, person: Person) -> bool:
    return bool(db.value("SELECT large_text FROM people WHERE id = ?", person.id))


def keep_large_text(db: Database, person: Person, is_large: bool) -> None:
    db.rows("UPDATE people SET large_text = ? WHERE id = ?", is_large, person.id)


def wants_speech(db: Database, person: Person) -> bool:
    return bool(db.value("SELECT speech FROM people WHERE id = ?", person.id))


def keep_face_and_speech(db: Database, person: Person, face: str, speech: bool) -> None:
    db.rows("UPDATE people SET face = ?, speech = ? WHERE id = ?", face, speech, person.id)


def language_of(db: Database, person: Person) -> str:
    """Return the language that a person has chosen, if any."""
    return str(db.value("SELECT language FROM people WHERE id = ?", person.id))


def keep_language(db: Database, person: Person, language: str) -> None:
    db.rows("UPDATE people SET language = ? WHERE id = ?", language, person.id)


def remembered_faces(db: Database) -> set[str]:
    return {face for (face,) in db.rows("SELECT DISTINCT face FROM people WHERE kind = ?", PLAYER)}


def unplayed(db: Database) -> list[Person]:
    sql = "SELECT id, name, kind, face FROM people WHERE id NOT IN (SELECT person FROM seats)"
    return [Person(*row) for row in db.rows(sql)]


def drop_if_unplayed(db: Database, person: Person) -> None:
    """Forget a name that never played, such as one that was mistyped."""
    db.rows(
        "DELETE FROM people WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM seats WHERE person = ?1)",
        person.id,
    )
