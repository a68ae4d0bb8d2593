"""The connection: transactions, and failures as refusals."""

import json
import logging
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wishkey.refusal import Refusal
from wishkey.store.opening import Unusable, open_database

log = logging.getLogger(__name__)

_FAILURES = {
    sqlite3.SQLITE_FULL: "storage_full",
    sqlite3.SQLITE_READONLY: "storage_read_only",
    sqlite3.SQLITE_CANTOPEN: "storage_read_only",
    sqlite3.SQLITE_BUSY: "storage_busy",
    sqlite3.SQLITE_CORRUPT: "storage_damaged",
    sqlite3.SQLITE_NOTADB: "storage_damaged",
}


class StorageRefusal(Refusal):
    """The move was fine, but could not be kept."""


class Database:
    """A wishkey database at `path`, or in memory if that is None."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._in_transaction = self._was_read_only = False
        with self._refusing():
            self._connection: sqlite3.Connection | None = open_database(path)

    @property
    def connection(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = open_database(self.path, create=False)
        return self._connection

    @property
    def changes(self) -> object:
        """Return something that is different after every write."""
        with self._refusing():
            return self.connection, self.connection.total_changes

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self._refusing():
            return self.connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """Return the first column of the first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def write_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self.transaction():
            self.connection.executemany(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep all that is written inside, on the disk, or none of it. An inner one joins in."""
        if self._in_transaction:
            yield
            return
        with self._refusing():
            if self._was_read_only and self.path:
                # SQLite asks whether it may write only once, as it opens the file.
                self.close()
                self._connection, self._was_read_only = None, False
            self.connection.rollback()  # in case the last one could not even be undone
            self.connection.execute("BEGIN IMMEDIATE")
            self._in_transaction = True
            try:
                yield
                self.connection.execute("COMMIT")
            finally:
                self._in_transaction = False
                self.connection.rollback()

    def note(self, name: str) -> Any:
        """Return a stored JSON document, or None."""
        with self.reading():
            return json.loads(self.value("SELECT value FROM notes WHERE name = ?", name) or "null")

    def keep_note(self, name: str, value: object) -> None:
        self.rows("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, json.dumps(value))

    def wipe_later(self) -> None:
        """Note, with a deletion, that its traces must go too, even if this program dies first."""
        self.keep_note("unwiped", True)

    def wipe(self) -> None:
        """Rewrite the file and empty its log, if either may hold what was deleted for good."""
        if not self.note("unwiped"):
            return
        try:
            self.rows("VACUUM")
            is_blocked = self.value("PRAGMA wal_checkpoint(TRUNCATE)")
        except StorageRefusal:
            is_blocked = True
        if is_blocked:
            raise StorageRefusal("not_wiped", file=self.path)
        self.keep_note("unwiped", False)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Treat stored JSON that makes no sense as damage."""
        try:
            yield
        except StorageRefusal:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, Refusal) as error:
            log.exception("storage: a stored document makes no sense")
            raise StorageRefusal("storage_damaged", file=self.path) from error

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except Unusable as error:
            log.error("storage: %s", error.refusal)
            raise StorageRefusal(error.refusal, file=self.path) from error
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # our mistake, not the disk's
        except sqlite3.DatabaseError as error:
            # An error without a code is text that does not decode.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            name = _FAILURES.get(code, "storage_failed")
            self._was_read_only = name == "storage_read_only"
            log.error("storage: %s (SQLite code %s)", name, code)
            raise StorageRefusal(name, file=self.path) from error
