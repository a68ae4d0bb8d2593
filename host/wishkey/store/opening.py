"""Opening a database without harm: nothing is written until it is known to be ours, and sound."""

import logging
import sqlite3
import stat
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from wishkey.store import files, wal
from wishkey.store.schema import APPLICATION_ID, STEPS

log = logging.getLogger(__name__)

# Reading every page takes time, so in a larger file damage is found when its page is read.
LARGEST_CHECKED_BYTES = 8_000_000

_SMALLEST_PAGE = 512
_PRAGMAS = (
    "fullfsync=1",  # on macOS a plain fsync leaves the data in the drive's cache
    "checkpoint_fullfsync=1",
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=1",
    "secure_delete=1",
)


class Unusable(Exception):
    """A file that must be left as it is. `refusal` names why."""

    def __init__(self, refusal: str = "storage_damaged") -> None:
        super().__init__(refusal)
        self.refusal = refusal


def open_database(path: Path | None, create: bool = True) -> sqlite3.Connection:
    """Return a connection to a database with the newest schema, in memory if `path` is None."""
    if path:
        _inspect_files(path)
    connection = files.connect(path, "rwc" if create else "rw")
    try:
        version = checked_version(connection, _is_suspect(path))
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}").fetchall()
        for number, step in enumerate(STEPS[version:], start=version + 1):
            connection.executescript(
                f"BEGIN IMMEDIATE; {step} PRAGMA user_version={number};"
                f"PRAGMA application_id={APPLICATION_ID}; COMMIT;"
            )
        if version < len(STEPS):  # so that the file itself has its mark
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        if not connection.execute("SELECT 1 FROM mark").fetchall():
            raise Unusable
        if path:
            with suppress(OSError):
                files.beside(path, files.SUSPECT).unlink()
    except BaseException:
        connection.close()
        raise
    return connection


def _is_suspect(path: Path | None) -> bool:
    return path is not None and files.size(files.beside(path, files.SUSPECT)) is not None


def _inspect_files(path: Path) -> None:
    """Look for what merely opening and closing the file for writing would destroy."""
    journal, index = (files.beside(path, ending) for ending in (files.LOG, files.INDEX))
    size, has_log = files.size(path), bool(files.size(journal))
    if size is not None and size < _SMALLEST_PAGE and (size or has_log):
        raise Unusable  # SQLite would take it for a new file
    if has_log and (size is None or wal.is_foreign(path)):
        log.warning("storage: a log that is not the file's own is set aside")
        files.set_aside(path, files.LOG)
    elif has_log:  # left by a killed program; a writer would fold it in on closing
        with closing(files.connect(path, "ro")) as reader:
            checked_version(reader, _is_suspect(path))
    if size is None:
        wal.drop_tally(path)
    # Made beside a read-only file, these are read-only too, and stay so when the file is mended.
    for companion in (journal, index):
        with suppress(OSError):
            if path.stat().st_mode & ~companion.stat().st_mode & stat.S_IWUSR:
                companion.chmod(companion.stat().st_mode | stat.S_IWUSR)


def checked_version(connection: sqlite3.Connection, however_large: bool = False) -> int:
    """Return the version of a database's schema, or raise Unusable."""

    def pragma(name: str) -> int:
        return int(connection.execute(f"PRAGMA {name}").fetchall()[0][0])

    owner, version = pragma("application_id"), pragma("user_version")
    tables = _tables(connection)
    if not (owner or version or tables):
        return 0
    if owner != APPLICATION_ID or version < 1:
        raise Unusable
    if version > len(STEPS):
        raise Unusable("storage_newer")
    if not tables >= _tables_of(STEPS[:version]):
        raise Unusable
    is_small = pragma("page_count") * pragma("page_size") <= LARGEST_CHECKED_BYTES
    if (is_small or however_large) and not is_sound(connection):
        raise Unusable
    return version


def is_sound(connection: sqlite3.Connection) -> bool:
    return connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]


def _tables(connection: sqlite3.Connection) -> frozenset[str]:
    rows = connection.execute("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")
    return frozenset(name for (name,) in rows)


@cache
def _tables_of(steps: tuple[str, ...]) -> frozenset[str]:
    with closing(files.connect(None, "rwc")) as model:
        model.executescript("".join(steps))
        return _tables(model)
