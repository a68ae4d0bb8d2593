"""The connection: transactions, and failures as refusals."""

import errno
import json
import logging
import secrets
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from wishkey.refusal import Refusal
from wishkey.store import files, wal
from wishkey.store.opening import Unusable, open_database

log = logging.getLogger(__name__)

# Notes of what is left to do after deleting for good.
UNWIPED, UNWIPED_BACKUPS = "unwiped", "unwiped_backups"
# Rewriting the file holds up every move, so a larger one waits until wishkey stops or starts.
LARGEST_REWRITTEN_BYTES = 4_000_000

_FAILURES = {
    sqlite3.SQLITE_FULL: "storage_full",
    sqlite3.SQLITE_READONLY: "storage_read_only",
    sqlite3.SQLITE_CANTOPEN: "storage_read_only",
    sqlite3.SQLITE_BUSY: "storage_busy",
    sqlite3.SQLITE_CORRUPT: "storage_damaged",
    sqlite3.SQLITE_NOTADB: "storage_damaged",
}
_SYSTEM_FAILURES = {
    errno.ENOSPC: "storage_full",
    errno.EACCES: "storage_read_only",
    errno.EROFS: "storage_read_only",
}


class StorageRefusal(Refusal):
    """The move was fine, but could not be kept."""


class Database:
    """A wishkey database at `path`, or in memory if that is None."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.on_put_back: list[Callable[[], None]] = []
        self._in_transaction = self._was_read_only = self._has_written = False
        self._connection: sqlite3.Connection | None = None
        self._opened: list[object] = []
        with refusing(path):
            connection = self._open(create=True)
            self.has_lost_commits = path is not None and wal.has_lost_commits(path, connection)

    @property
    def connection(self) -> sqlite3.Connection:
        return self._connection or self._open(create=False)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        if self.path and self._has_written:
            wal.drop_tally(self.path)

    def rows(self, sql: str, *values: object) -> list[Any]:
        is_write = sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE"))
        with self.transaction() if is_write else self._refusing():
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
            self._put_back_if_deleted()
            if self._was_read_only and self.path:
                # SQLite asks whether it may write only once, as it opens the file.
                self.close()
                self._connection, self._was_read_only = None, False
            self.connection.rollback()  # in case the last one could not even be undone
            self.connection.execute("BEGIN IMMEDIATE")
            self._in_transaction = True
            try:
                yield
                commits = wal.mark_commit(self.connection) if self.path else 0
                self.connection.execute("COMMIT")
            finally:
                self._in_transaction = False
                self.connection.rollback()
        if self.path:
            wal.keep_tally(self.path, commits)
            self._has_written = True

    def note(self, name: str) -> Any:
        """Return a stored JSON document, or None."""
        with self.reading():
            return json.loads(self.value("SELECT value FROM notes WHERE name = ?", name) or "null")

    def keep_note(self, name: str, value: object) -> None:
        self.rows("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, json.dumps(value))

    def wipe_later(self) -> None:
        """Note, with a deletion, that its traces must go too, even if this program dies first."""
        self.keep_note(UNWIPED, True)
        self.keep_note(UNWIPED_BACKUPS, secrets.token_hex(8))

    def wipe(self, in_a_hurry: bool = False) -> None:
        """Rewrite the file and empty its log, if either may hold what was deleted for good.

        Deleting overwrites the rows themselves. Rewriting also reaches the stray copies that SQLite
        can leave behind as it moves rows between pages.
        """
        if not self.note(UNWIPED):
            return
        size = self.value("PRAGMA page_count") * self.value("PRAGMA page_size")
        rewrites = not in_a_hurry or size <= LARGEST_REWRITTEN_BYTES
        try:
            if rewrites:
                self.rows("VACUUM")
            is_blocked = self.value("PRAGMA wal_checkpoint(TRUNCATE)")
        except StorageRefusal:
            is_blocked = True
        if is_blocked:
            raise StorageRefusal("not_wiped", file=self.path)
        if rewrites:
            self.keep_note(UNWIPED, False)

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

    def _open(self, create: bool) -> sqlite3.Connection:
        connection = open_database(self.path, create)
        self._connection = connection
        self._opened = self._identities()
        return connection

    def _identities(self) -> list[object]:
        both = [self.path, files.beside(self.path, files.LOG)] if self.path else []
        return [files.identity(file) for file in both]

    def _put_back_if_deleted(self) -> None:
        """Except on Windows, an open file can be deleted, and then takes writes in vain."""
        path, found = self.path, self._identities()
        if path is None or self._connection is None or found == self._opened:
            return
        if found[0] not in (None, self._opened[0]):
            raise Unusable("storage_replaced")
        log.warning("storage: the open files are gone, and are written again")
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = files.beside(path, ".draft")
        draft.unlink(missing_ok=True)
        with closing(files.connect(draft, "rwc")) as copy:
            self._connection.backup(copy)
        for ending in (files.LOG, files.INDEX):
            files.beside(path, ending).unlink(missing_ok=True)
        files.put_in_place(draft, path)
        self._connection.close()
        self._connection = None
        for listener in self.on_put_back:
            listener()

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            with refusing(self.path):
                yield
        except StorageRefusal as refusal:
            self._was_read_only = refusal.name == "storage_read_only"
            if refusal.name == "storage_damaged" and self.path:
                files.suspect(self.path)
            raise


@contextmanager
def refusing(path: Path | None) -> Iterator[None]:
    """Turn a failure of the disk, or of the database at `path`, into a StorageRefusal."""
    try:
        yield
    except Unusable as error:
        log.error("storage: %s", error.refusal)
        raise StorageRefusal(error.refusal, file=path) from error
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # our mistake, not the disk's
    except sqlite3.DatabaseError as error:
        # An error without a code is text that does not decode.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        name = _FAILURES.get(code, "storage_failed")
        log.error("storage: %s (SQLite code %s)", name, code)
        raise StorageRefusal(name, file=path) from error
    except OSError as error:
        name = _SYSTEM_FAILURES.get(error.errno or 0, "storage_failed")
        log.error("storage: %s (system error %s)", name, error.errno)
        raise StorageRefusal(name, file=path) from error
