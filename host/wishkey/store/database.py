"""The connection: transactions, notes and checkpoints."""

import json
import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from wishkey.store import files
from wishkey.store.errors import StorageRefusal, as_storage_refusal, reading
from wishkey.store.opening import open_database

log = logging.getLogger(__name__)


class Database:
    """A wishkey database at `path`. With no path it is in memory: empty, or a `copy_of` a file."""

    def __init__(self, path: Path | None, copy_of: Path | None = None) -> None:
        self.path = path
        self.on_commit: list[Callable[[], None]] = []
        self.on_recreated: list[Callable[[], None]] = []
        self._in_transaction = self._was_read_only = False
        self._connection: sqlite3.Connection | None = open_database(path, copy_of)
        self._opened = self._identities()

    @property
    def connection(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = open_database(self.path)
            self._opened = self._identities()
        return self._connection

    def close(self) -> None:
        """A file is opened again if it is used again."""
        if self._connection:
            self._connection.close()
        if self.path:
            self._connection = None

    def rows(self, sql: str, *values: object) -> list[Any]:
        is_write = sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE"))
        with self.transaction() if is_write else as_storage_refusal(self.path):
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
        """Commit all writes in the block durably, or none. A nested one joins the outer."""
        if self._in_transaction:
            yield
            return
        try:
            with as_storage_refusal(self.path):
                self._recreate_if_deleted()
                if self._was_read_only and self.path:
                    self.close()  # SQLite asks whether it may write only as it opens the file
                self.connection.rollback()  # in case the last rollback failed too
                self.connection.execute("BEGIN IMMEDIATE")
                self._in_transaction, self._was_read_only = True, False
                try:
                    yield
                    self.connection.execute("COMMIT")
                finally:
                    self._in_transaction = False
                    self.connection.rollback()
        except StorageRefusal as refusal:
            self._was_read_only = refusal.name == "storage_read_only"
            raise
        for listener in self.on_commit:
            listener()

    def checkpoint(self) -> bool:
        """Move the log into the file, and empty it. Return False, at once, if a reader is in it."""
        patience_ms = self.value("PRAGMA busy_timeout")
        self.rows("PRAGMA busy_timeout=0")
        try:
            return not self.value("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self.rows(f"PRAGMA busy_timeout={patience_ms}")

    def note(self, name: str) -> Any:
        """Return a stored JSON document, or None."""
        with self.reading():
            return json.loads(self.value("SELECT value FROM notes WHERE name = ?", name) or "null")

    def keep_note(self, name: str, value: object) -> None:
        self.rows("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, json.dumps(value))

    def reading(self) -> AbstractContextManager[None]:
        return reading(self.path)

    def _identities(self) -> list[object]:
        both = [self.path, files.beside(self.path, files.LOG)] if self.path else []
        return [files.identity(file) for file in both]

    def _recreate_if_deleted(self) -> None:
        """Except on Windows, an open file can be deleted, and then loses what is written."""
        path, found = self.path, self._identities()
        if path is None or self._connection is None or found == self._opened:
            return
        if found[0] not in (None, self._opened[0]):
            raise StorageRefusal("storage_replaced", file=path)
        log.warning("storage: the open files are gone, and are written again")
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = files.beside(path, ".draft")
        draft.unlink(missing_ok=True)
        with closing(files.connect(draft)) as copy:
            self._connection.backup(copy)
        files.put_in_place(draft, path)
        self.close()
        for listener in self.on_recreated:
            listener()
