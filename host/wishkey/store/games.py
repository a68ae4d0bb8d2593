"""Games as append-only logs of events."""

import json
from collections.abc import Sequence
from datetime import datetime

from wishkey.engine import moves
from wishkey.engine.game import Game
from wishkey.engine.moves import Event
from wishkey.engine.setup import Setup
from wishkey.engine.way import Way
from wishkey.refusal import Refusal
from wishkey.store.database import Database
from wishkey.store.people import Person
from wishkey.ways import new_game

PLAYING, FINISHED, ABANDONED = "playing", "finished", "abandoned"

_NUMBER = "(SELECT number FROM games WHERE id = ?)"
# A round is finished when every seat has counted. A game abandoned before that has nothing to show.
IN_HISTORY = """(state = 'finished' OR state = 'abandoned' AND
    (SELECT count(*) FROM events WHERE events.game = games.number AND events.kind = 'count')
    >= (SELECT json_extract(facts, '$.players') FROM events
        WHERE events.game = games.number AND events.number = 0))"""


def begin(
    db: Database,
    at_table: int,
    setup: Setup,
    people: Sequence[Person],
    started: datetime,
    gathering: str | None = None,
) -> None:
    with db.transaction():
        db.rows(
            "INSERT INTO games (id, started, state, at_table, gathering) VALUES (?, ?, ?, ?, ?)",
            setup.id,
            started.isoformat(timespec="seconds"),
            PLAYING,
            at_table,
            gathering,
        )
        for seat, person in enumerate(people):
            add_seat(db, setup.id, seat, person)
        append(db, setup.id, 0, Event("setup", None, setup.to_json()))


def add_seat(db: Database, game_id: str, seat: int, person: Person) -> None:
    db.rows(f"INSERT INTO seats VALUES ({_NUMBER}, ?, ?)", game_id, seat, person.id)


def append(db: Database, game_id: str, number: int, event: Event) -> None:
    facts = json.dumps(event.facts, ensure_ascii=False, separators=(",", ":"))
    sql = f"INSERT INTO events VALUES ({_NUMBER}, ?, ?, ?, ?)"
    db.rows(sql, game_id, number, event.kind, event.seat, facts)


def set_state(db: Database, game_id: str, state: str) -> None:
    db.rows("UPDATE games SET state = ? WHERE id = ?", state, game_id)


def keep_team_score(db: Database, game_id: str, way: str, hits: int, made: int) -> None:
    db.rows(f"INSERT INTO team_scores VALUES ({_NUMBER}, ?, ?, ?)", game_id, way, hits, made)


def best_team_score(db: Database, besides: str, way: Way) -> tuple[int, int] | None:
    """Return the hits and the tries of the other game with the highest share of hits."""
    # By name, since each game has guests of its own.
    names = "SELECT name FROM seats JOIN people ON id = person WHERE seats.game ="
    rows = db.rows(
        f"SELECT hits, made FROM team_scores AS old, (SELECT {_NUMBER} AS game) AS new"
        " WHERE old.game != new.game AND way = ?"
        f" AND NOT (? AND EXISTS ({names} old.game EXCEPT {names} new.game))"
        " ORDER BY 1.0 * hits / made DESC, made DESC LIMIT 1",
        besides,
        way.rule,
        way.best_is_personal,
    )
    return rows[0] if rows else None


def reseat(db: Database, game_id: str, seat: int, person: Person) -> None:
    sql = f"UPDATE seats SET person = ? WHERE game = {_NUMBER} AND seat = ?"
    db.rows(sql, person.id, game_id, seat)


def delete(db: Database, game_id: str) -> None:
    if not db.rows("DELETE FROM games WHERE id = ? RETURNING id", game_id):
        raise Refusal("no_such_game", game=game_id)


def gathering_of(db: Database, game_id: str) -> str | None:
    gathering: str | None = db.value("SELECT gathering FROM games WHERE id = ?", game_id)
    return gathering


def delete_gathering(db: Database, gathering: str) -> None:
    db.rows("DELETE FROM games WHERE gathering = ?", gathering)


def delete_empty(db: Database) -> None:
    """Delete the abandoned games that the history does not list."""
    db.rows(f"DELETE FROM games WHERE state = 'abandoned' AND NOT {IN_HISTORY}")


def reseat_everywhere(db: Database, seat: int, person: Person, other: Person) -> None:
    db.rows("UPDATE seats SET person = ? WHERE person = ? AND seat = ?", other.id, person.id, seat)


def ended(db: Database) -> list[str]:
    """Return the ids of the games in the history, the latest first."""
    rows = db.rows(f"SELECT id FROM games WHERE {IN_HISTORY} ORDER BY number DESC")
    return [game_id for (game_id,) in rows]


def has_history(db: Database, person: Person) -> bool:
    sql = "SELECT 1 FROM seats AS own JOIN games ON number = own.game WHERE person = ?"
    return bool(db.rows(f"{sql} AND {IN_HISTORY} LIMIT 1", person.id))


def seats_of(db: Database, person: Person) -> list[tuple[str, int]]:
    """Return the id of each game that a person has played, with their seat, the latest first."""
    sql = "SELECT id, seat FROM seats JOIN games ON number = game WHERE person = ? ORDER BY -game"
    return db.rows(sql, person.id)


def started(db: Database, game_id: str) -> datetime:
    with db.reading():
        return datetime.fromisoformat(db.value("SELECT started FROM games WHERE id = ?", game_id))


def number(db: Database, game_id: str) -> int:
    """Return which game of the family's this was. No two ever have the same number."""
    return int(db.value(f"SELECT {_NUMBER}", game_id))


def unfinished(db: Database, at_table: int | None = None) -> str | None:
    """Return the game under way at a table, or else at any."""
    sql = "SELECT id FROM games WHERE state = 'playing' AND at_table = coalesce(?, at_table)"
    game_id: str | None = db.value(sql, at_table)
    return game_id


def is_unfinished(db: Database, game_id: str) -> bool:
    return bool(db.value("SELECT state = 'playing' FROM games WHERE id = ?", game_id))


def latest(db: Database, at_table: int | None = None) -> str | None:
    sql = "SELECT id FROM games WHERE at_table = coalesce(?, at_table) ORDER BY number DESC LIMIT 1"
    game_id: str | None = db.value(sql, at_table)
    return game_id


def load(db: Database, game_id: str) -> Game:
    """Replay a game from its log."""
    sql = f"SELECT number, kind, seat, facts FROM events WHERE game = {_NUMBER} ORDER BY number"
    rows = db.rows(sql, game_id)
    if not rows and not db.value("SELECT 1 FROM games WHERE id = ?", game_id):
        raise Refusal("no_such_game", game=game_id)
    with db.reading():
        if rows[-1][0] != len(rows) - 1:
            raise ValueError("an event is missing")
        first, *events = (Event(kind, seat, json.loads(facts)) for _, kind, seat, facts in rows)
        return moves.replay(new_game(Setup.from_json(dict(first.facts))), events)


def players(db: Database, game_id: str) -> list[Person]:
    """Return who sat in each seat."""
    rows = db.rows(
        "SELECT people.id, name, kind, face FROM seats JOIN people ON people.id = person"
        f" WHERE game = {_NUMBER} ORDER BY seat",
        game_id,
    )
    return [Person(*row) for row in rows]
