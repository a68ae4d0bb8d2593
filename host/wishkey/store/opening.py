"""Opening a database without harm: nothing is written until it is known to be ours, and sound."""

import sqlite3
import stat
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from wishkey.store.schema import APPLICATION_ID, STEPS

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
    connection = _connect(path, "rwc" if create else "rw")
    try:
        version = _checked_version(connection)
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


def _connect(path: Path | None, mode: str) -> sqlite3.Connection:
    address = f"file:{_escaped(path)}?mode={mode}" if path else ":memory:"
    # One thread uses it at a time, though not always the one that opened it.
    return sqlite3.connect(
        address, uri=True, isolation_level=None, timeout=1, check_same_thread=False
    )


def _escaped(path: Path) -> str:
    # Unlike `Path.as_uri`, this keeps a Windows share's server out of the authority.
    text = path.absolute().as_posix().replace("%", "%25").replace("?", "%3F").replace("#", "%23")
    return "///" + text.removeprefix("/")


def _inspect_files(path: Path) -> None:
    """Look for what merely opening and closing the file for writing would destroy."""
    log, index = (path.with_name(path.name + ending) for ending in ("-wal", "-shm"))
    size, has_log = _size(path), bool(_size(log))
    if size is None:
        return
    if size < _SMALLEST_PAGE and (size or has_log):  # SQLite would take it for a new file
        raise Unusable
    if has_log:  # left by a killed program; a writer would fold it in on closing
        with closing(_connect(path, "ro")) as reader:
            _checked_version(reader)
    # Made beside a read-only file, these are read-only too, and stay so when the file is mended.
    for companion in (log, index):
        with suppress(OSError):
            if path.stat().st_mode & ~companion.stat().st_mode & stat.S_IWUSR:
                companion.chmod(companion.stat().st_mode | stat.S_IWUSR)


def _size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except OSError:
        return None


def _checked_version(connection: sqlite3.Connection) -> int:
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
    if is_small and connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise Unusable
    return version


def _tables(connection: sqlite3.Connection) -> frozenset[str]:
    rows = connection.execute("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")
    return frozenset(name for (name,) in rows)


@cache
def _tables_of(steps: tuple[str, ...]) -> frozenset[str]:
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("".join(steps))
        return _tables(model)
