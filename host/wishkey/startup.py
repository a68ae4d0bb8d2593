"""Opening the household's data at start-up, and checking a backup by the same steps."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from wishkey.catalogue import DEFAULT, Catalogue
from wishkey.household.household import Household
from wishkey.store import backups, games
from wishkey.store.database import Database
from wishkey.store.errors import StorageRefusal, as_storage_refusal, reading
from wishkey.table.bot_seats import characters
from wishkey.table.table import Table
from wishkey.table.tables import open_tables

_NAMES_LISTED = 6


@dataclass(frozen=True)
class Contents:
    """What a database holds, for someone who is choosing among backups."""

    games: int
    has_unfinished: bool
    players: list[str]
    decks: int
    language: str | None

    @classmethod
    def of(cls, household: Household) -> "Contents":
        return cls(
            len(household.history.ended()),
            games.unfinished(household.db) is not None,
            [person.name for person in household.history.players()],
            len(household.shelf.own.listed()),
            household.settings.language,
        )

    def lines(self, say: Catalogue) -> list[str]:
        names = ", ".join(self.players[:_NAMES_LISTED]) + " …" * (len(self.players) > _NAMES_LISTED)
        return [
            say(
                "backup.games_and_one" if self.has_unfinished else "backup.games", count=self.games
            ),
            say("backup.players", count=len(self.players)) + (names and f" ({names})"),
            say("backup.decks", count=self.decks),
        ]


@dataclass(frozen=True)
class Backup:
    """A backup that has been checked: wishkey starts on it."""

    file: Path
    made: datetime
    contents: Contents

    def when(self, say: Catalogue) -> str:
        return say("history.when", date=say.date(self.made.date()), time=say.time(self.made))


@contextmanager
def opened(
    path: Path | None, language: str = DEFAULT, copy_of: Path | None = None
) -> Iterator[Table]:
    """Open a database and resume its games. Whatever goes wrong with that is a StorageRefusal."""
    with closing(Database(path, copy_of)) as db:
        with reading(path or copy_of):
            household = Household(db, language)
            table = Table(household)
            tables = open_tables(table)
            # All else that the first page needs. Large decks are read now, not while a key waits.
            household.shelf.pool(table.say.language)
            _ = household.pairings.by_id, Contents.of(household), [*map(characters, tables)]
        yield table


def check_backup(file: Path) -> Backup:
    """Start on a copy in memory, so that a full disk cannot make a good backup look bad."""
    with opened(None, copy_of=file) as table, as_storage_refusal(file):
        if not backups.is_used(table.household.db):
            raise StorageRefusal("backup_empty")
        made = datetime.fromtimestamp(file.stat().st_mtime).astimezone()
        return Backup(file, made, Contents.of(table.household))


def usable(candidates: list[Path]) -> Iterator[Backup]:
    for file in candidates:
        with suppress(StorageRefusal):
            yield check_backup(file)
