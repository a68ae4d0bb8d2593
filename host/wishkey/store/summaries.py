"""What each ended game says about its players, cached so that their pages need not replay it."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from wishkey.store.database import Database
from wishkey.store.games import IN_HISTORY
from wishkey.store.people import Person


class PlayerGame(NamedTuple):
    """A player's part in one game. `summary` is None until it has been cached."""

    game_id: str
    number: int
    started: datetime
    seat: int
    people: list[Person]
    summary: Any


def keep(db: Database, game_id: str, by_seat: Sequence[object]) -> None:
    db.write_many(
        "INSERT OR REPLACE INTO summaries SELECT number, ?, ? FROM games WHERE id = ?",
        [(seat, json.dumps(one, ensure_ascii=False), game_id) for seat, one in enumerate(by_seat)],
    )


def missing(db: Database) -> list[str]:
    """Return the ids of the games in the history that have no summaries, the latest first."""
    rows = db.rows(
        "SELECT id FROM games WHERE NOT EXISTS (SELECT 1 FROM summaries WHERE game = games.number)"
        f" AND {IN_HISTORY} ORDER BY number DESC"
    )
    return [game_id for (game_id,) in rows]


def player_games(db: Database, person: Person, before: int | None, most: int) -> list[PlayerGame]:
    """Return some of a person's games, from the latest with a number below `before` and back."""
    rows = db.rows(
        "SELECT id, number, started, seat, facts FROM seats AS own JOIN games ON number = own.game"
        " LEFT JOIN summaries USING (game, seat)"
        f" WHERE person = ? AND own.game < ? AND {IN_HISTORY} ORDER BY own.game DESC LIMIT ?",
        person.id,
        before or 2**62,
        most,
    )
    seated: dict[int, list[Person]] = defaultdict(list)
    for number, *one in db.rows(
        "SELECT game, id, name, kind, face FROM seats JOIN people ON id = person"
        f" WHERE game IN ({', '.join('?' * len(rows))}) ORDER BY game, seat",
        *(row[1] for row in rows),
    ):
        seated[number].append(Person(*one))
    with db.reading():
        return [
            PlayerGame(
                game, n, datetime.fromisoformat(at), seat, seated[n], facts and json.loads(facts)
            )
            for game, n, at, seat, facts in rows
        ]
