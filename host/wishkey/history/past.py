"""A stored game, read back."""

from dataclasses import dataclass
from datetime import date

from wishkey.catalogue import Catalogue
from wishkey.engine.views import RoundView, TableView, table_view
from wishkey.record import Record, game_record
from wishkey.store import games, people
from wishkey.store.database import Database
from wishkey.store.people import Person


@dataclass(frozen=True)
class PastGame:
    day: date
    people: list[Person]
    view: TableView
    record: Record

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.people]

    @property
    def rounds(self) -> list[RoundView]:
        """Return the rounds that were played to their end."""
        return [round_ for round_ in self.view.rounds if round_.finished]

    @property
    def winners(self) -> list[Person]:
        return [self.people[seat] for seat in self.record["winners"]]

    def outcome(self, say: Catalogue) -> str:
        """Say who won, or that the game was not played to its end."""
        names = [person.name for person in self.winners]
        if not names:
            return say("history.unfinished")
        return say("history.won", count=len(names), names=say.join(names))


class History:
    """The stored games and players, to read."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def ended(self) -> list[str]:
        return games.ended(self._db)

    def players(self) -> list[Person]:
        return people.remembered(self._db)

    def played_by(self, person: Person) -> list[str]:
        """Return the ids of a person's games that have ended, the latest first."""
        playing = games.unfinished(self._db)
        return [game_id for game_id, _ in games.seats_of(self._db, person) if game_id != playing]

    def is_unfinished(self, game_id: str) -> bool:
        return game_id == games.unfinished(self._db)

    def game(self, game_id: str) -> PastGame:
        game, seated = games.load(self._db, game_id), games.players(self._db, game_id)
        view = table_view(game)
        record = game_record(game, view, [person.name for person in seated])
        return PastGame(games.started(self._db, game_id).date(), seated, view, record)
