"""A stored game, read back."""

from dataclasses import dataclass
from datetime import date

from wishkey.catalogue import Catalogue
from wishkey.engine.views import RoundView, TableView, table_view
from wishkey.record import Record, game_record
from wishkey.store import games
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


def past_game(db: Database, game_id: str) -> PastGame:
    game, people = games.load(db, game_id), games.players(db, game_id)
    view = table_view(game)
    record = game_record(game, view, [person.name for person in people])
    return PastGame(games.started(db, game_id).date(), people, view, record)
