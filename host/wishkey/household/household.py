"""The database and what is kept in it for every table: decks, history, pairings and settings."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Protocol

from wishkey.catalogue import DEFAULT, Catalogue, catalogue, languages
from wishkey.decks.shelf import Shelf
from wishkey.engine.views import TableView
from wishkey.history.past import History
from wishkey.store.database import Database
from wishkey.store.pairings import Pairings
from wishkey.store.people import Person


class OpenTable(Protocol):
    """What the household needs of a `table.Table`."""

    view: TableView | None

    @property
    def people(self) -> list[Person]: ...
    @property
    def is_playing(self) -> bool: ...
    def load(self) -> None: ...
    def clear(self) -> None: ...
    def reload_people(self) -> None: ...
    def reopen_lobby(self) -> None: ...
    def announce(self) -> None: ...


@dataclass(frozen=True)
class Settings:
    language: str | None = None  # None follows the system
    phones: bool | None = None  # whether they are let in
    join_code: str | None = None
    watch_token: str | None = None  # opens the table page for a TV
    reached_at: str | None = None  # the laptop's address at which a phone last got through
    far_address: str | None = None  # the laptop's address on the family's VPN
    tables: int = 1
    gathering: str | None = None  # the latest class or party, which has several tables
    hosted: bool = False  # whether a host is in charge, who may set the next three
    locked: bool = False
    reactions: bool = True
    removed: list[str] = field(default_factory=list)  # the ids of holders that stay out

    @property
    def is_locked(self) -> bool:
        return self.hosted and self.locked

    @property
    def has_reactions(self) -> bool:
        return self.reactions or not self.hosted


class Household:
    """`language` is used until one is chosen."""

    def __init__(self, db: Database, language: str = DEFAULT) -> None:
        self.db, self._language = db, language
        self.shelf, self.history, self.pairings = Shelf(db), History(db), Pairings(db)
        self.tables: list[OpenTable] = []
        self.key_knows: dict[str, Sequence[str]] = {}  # what each key last said, by its id
        self.on_game_end: list[Callable[[], None]] = []
        # One copy at a time, and no wipe during one: the log cannot be emptied under a reader.
        self.copying = asyncio.Lock()
        self.load()

    def load(self) -> None:
        """Load what the database holds: at the start, and when a backup has been restored."""
        self.shelf.reload()
        self.pairings.reload()
        with self.db.reading():
            self.settings = Settings(**self.db.note("settings") or {})
        for table in self.tables:
            table.load()

    @property
    def say(self) -> Catalogue:
        chosen = self.settings.language
        return catalogue(chosen if chosen in languages() else self._language)

    def say_in(self, language: str) -> Catalogue:
        """Return the catalogue for a player's own language, or else the table's."""
        return catalogue(language) if language in languages() else self.say

    @property
    def seated(self) -> list[Person]:
        return [person for table in self.tables for person in table.people]

    def choose(self, **changes: Any) -> None:
        """Change some of the settings."""
        settings = replace(self.settings, **changes)
        if settings != self.settings:
            self.db.keep_note("settings", asdict(settings))
            self.settings = settings
            for table in self.tables:
                table.announce()
