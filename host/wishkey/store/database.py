"""The connection: opening without harm, transactions, and failures as refusals."""

import json
import logging
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wishkey.refusal import Refusal
from wishkey.store.schema import APPLICATION_ID, STEPS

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
        with self._refusing():
            # One thread uses it at a time, though not always the one that opened it.
            self.connection = sqlite3.connect(
                path or ":memory:", isolation_level=None, timeout=1, check_same_thread=False
            )
        try:
            self._prepare()
        except Refusal:
            self.connection.close()
            raise

    def close(self) -> None:
        self.connection.close()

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
        if self.connection.in_transaction:
            yield
            return
        with self._refusing():
            self.connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self.connection.execute("COMMIT")
            except BaseException:
                self.connection.rollback()
                raise

    def note(self, name: str) -> Any:
        """Return a stored JSON document, or None."""
        with self.reading():
            return json.loads(self.value("SELECT value FROM notes WHERE name = ?", name) or "null")

    def keep_note(self, name: str, value: object) -> None:
        self.rows("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, json.dumps(value))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Treat stored JSON that makes no sense as damage."""
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise StorageRefusal("storage_damaged", file=self.path) from error

    def _prepare(self) -> None:
        # Nothing is written, not even the journal mode, until the file is known to be ours.
        version = self.value("PRAGMA user_version")
        is_empty = not version and not self.value("SELECT count(*) FROM sqlite_master")
        if version > len(STEPS):
            raise StorageRefusal("storage_newer", file=self.path)
        if not is_empty and (version < 1 or self.value("PRAGMA application_id") != APPLICATION_ID):
            raise StorageRefusal("storage_damaged", file=self.path)
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=1", "secure_delete=1"):
            self.rows(f"PRAGMA {pragma}")
        for number, step in enumerate(STEPS[version:], start=version + 1):
            with self._refusing():
                self.connection.executescript(
                    f"BEGIN IMMEDIATE; {step} PRAGMA user_version={number};"
                    f"PRAGMA application_id={APPLICATION_ID}; COMMIT;"
                )

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # our mistake, not the disk's
        except sqlite3.DatabaseError as error:
            # An error without a code is text that does not decode.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            name = _FAILURES.get(code, "storage_failed")
            log.error("storage: %s (SQLite code %s)", name, code)
            raise StorageRefusal(name, file=self.path) from error
