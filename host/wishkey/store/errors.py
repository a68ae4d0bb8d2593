"""Failures of the disk and of the database, as refusals."""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wishkey.refusal import Refusal

log = logging.getLogger(__name__)

_SQLITE = {
    sqlite3.SQLITE_FULL: "storage_full",
    sqlite3.SQLITE_READONLY: "storage_read_only",
    sqlite3.SQLITE_CANTOPEN: "storage_read_only",
    sqlite3.SQLITE_BUSY: "storage_busy",
    sqlite3.SQLITE_CORRUPT: "storage_damaged",
    sqlite3.SQLITE_NOTADB: "storage_damaged",
    sqlite3.SQLITE_ERROR: "storage_damaged",  # our SQL does not fit the file's schema
}
_SYSTEM = {
    errno.ENOSPC: "storage_full",
    errno.EACCES: "storage_read_only",
    errno.EROFS: "storage_read_only",
}


class StorageRefusal(Refusal):
    """The request was fine, but the data could not be read or written."""


@contextmanager
def as_storage_refusal(path: Path | None) -> Iterator[None]:
    """Turn a failure of the disk, or of the database at `path`, into a StorageRefusal."""
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # our mistake, not the disk's
    except sqlite3.DatabaseError as error:
        # An error without a code is text that does not decode.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        name = _SQLITE.get(code & 0xFF, "storage_failed")
        if code == sqlite3.SQLITE_IOERR_SHMSIZE:  # no room for the log's index
            name = "storage_full"
        log.error("storage: %s (SQLite code %s)", name, code)
        raise StorageRefusal(name, file=path) from error
    except OSError as error:
        name = _SYSTEM.get(error.errno or 0, "storage_failed")
        log.error("storage: %s (system error %s)", name, error.errno)
        raise StorageRefusal(name, file=path) from error


@contextmanager
def reading(path: Path | None) -> Iterator[None]:
    """Treat any error in parsing stored data as corruption."""
    try:
        with as_storage_refusal(path):
            yield
    except StorageRefusal:
        raise
    except Exception as error:
        log.exception("storage: the stored data makes no sense")
        raise StorageRefusal("storage_damaged", file=path) from error
