"""Opening a database: nothing is written until it is known to be ours, and intact."""

import sqlite3
import stat
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from wishkey.store import files
from wishkey.store.errors import StorageRefusal, reading
from wishkey.store.schema import APPLICATION_ID, STEPS

_FORMAT_AT, _FORMATS = 18, (b"\1\1", b"\2\2")  # SQLite takes any other for read-only
_PRAGMAS = (
    "fullfsync=1",  # on macOS a plain fsync leaves the data in the drive's cache
    "checkpoint_fullfsync=1",
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=1",
    "secure_delete=1",
)


def has_had_data(path: Path) -> bool:
    return bool(
        files.size(path) or files.size(files.beside(path, files.LOG)) or files.backups_of(path)
    )


def open_database(path: Path | None, copy_of: Path | None = None) -> sqlite3.Connection:
    """Return a connection with the newest schema: to `path`, or else to memory."""
    with reading(path or copy_of):
        version = 0
        if path and has_had_data(path):
            version = _inspect(path)
        connection = files.connect(path)
        try:
            if copy_of:
                with closing(files.connect(copy_of, files.ALONE)) as source:
                    source.backup(connection)
                version = checked_version(connection, copy_of)
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}").fetchall()
            for number, step in enumerate(STEPS[version:], start=version + 1):
                connection.executescript(
                    f"BEGIN IMMEDIATE; {step} PRAGMA user_version={number};"
                    f"PRAGMA application_id={APPLICATION_ID}; COMMIT;"
                )
        except BaseException:
            connection.close()
            raise
    return connection


def checked_version(connection: sqlite3.Connection, path: Path) -> int:
    """Read every page, and return the version of the schema: 0 if there is none yet."""

    def pragma(name: str) -> object:
        return connection.execute(f"PRAGMA {name}").fetchall()[0][0]

    owner, version = pragma("application_id"), int(str(pragma("user_version")))
    if owner == APPLICATION_ID and version > len(STEPS):
        raise StorageRefusal("storage_newer", file=path)
    columns = _columns(connection)
    is_ours = owner == APPLICATION_ID and version > 0 and columns >= _columns_of(STEPS[:version])
    if (not is_ours and (owner or version or columns)) or pragma("integrity_check(1)") != "ok":
        raise StorageRefusal("storage_damaged", file=path)
    return version


def _inspect(path: Path) -> int:
    """Check the file on a read-only connection: a writer would change even a damaged one."""
    if not files.size(path):
        raise StorageRefusal("storage_missing", file=path)
    with path.open("rb") as file:
        if file.read(_FORMAT_AT + 2)[_FORMAT_AT:] not in _FORMATS:
            raise StorageRefusal("storage_damaged", file=path)
    # Made beside a read-only file, these are read-only too, and stay so when it is made writable.
    for companion in (files.beside(path, ending) for ending in (files.LOG, files.INDEX)):
        with suppress(OSError):
            if path.stat().st_mode & ~companion.stat().st_mode & stat.S_IWUSR:
                companion.chmod(companion.stat().st_mode | stat.S_IWUSR)
    with closing(files.connect(path, "ro")) as reader:
        version = checked_version(reader, path)
    if not version and files.backups_of(path):
        raise StorageRefusal("storage_missing", file=path)
    return version


def _columns(connection: sqlite3.Connection) -> frozenset[tuple[str, str]]:
    sql = "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
    return frozenset(connection.execute(sql))


@cache
def _columns_of(steps: tuple[str, ...]) -> frozenset[tuple[str, str]]:
    with closing(files.connect(None)) as model:
        model.executescript("".join(steps))
        return _columns(model)
