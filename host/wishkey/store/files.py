"""A database's files on the disk, and connecting to them."""

import os
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

LOG, INDEX = "-wal", "-shm"  # SQLite's own
TALLY = "-tally"  # the number of commits, for noticing that the log has lost some
SUSPECT = "-suspect"  # there once damage has been met, so that the next start looks for it

ALONE = "ro&immutable=1"  # a mode that reads the file without its log


def connect(path: Path | None, mode: str) -> sqlite3.Connection:
    address = f"file:{_escaped(path)}?mode={mode}" if path else ":memory:"
    # One thread uses it at a time, though not always the one that opened it.
    connection = sqlite3.connect(
        address, uri=True, isolation_level=None, timeout=1, check_same_thread=False
    )
    connection.create_function("casefold", 1, str.casefold)  # SQLite's `lower` knows no Ø
    return connection


def _escaped(path: Path) -> str:
    # Unlike `Path.as_uri`, this keeps a Windows share's server out of the authority.
    text = path.absolute().as_posix().replace("%", "%25").replace("?", "%3F").replace("#", "%23")
    return "///" + text.removeprefix("/")


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except OSError:
        return None


def identity(path: Path) -> tuple[int, int] | None:
    """Return what tells this file from another that has taken its name."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_dev, status.st_ino


def stamp() -> str:
    """Return a part of a file's name that sorts by time."""
    return datetime.now(UTC).strftime("%Y%m%dT%H%M%S.%fZ")


def aside_folder(path: Path) -> Path:
    return path.parent / "set-aside"


def set_aside(path: Path, *endings: str) -> None:
    """Move some of a database's files out of SQLite's way, and keep them."""
    folder = aside_folder(path) / stamp()
    folder.mkdir(parents=True, exist_ok=True)
    for file in (beside(path, ending) for ending in endings):
        if file.exists():
            file.replace(folder / file.name)
    beside(path, INDEX).unlink(missing_ok=True)


def suspect(path: Path) -> None:
    with suppress(OSError):
        beside(path, SUSPECT).touch()


def put_in_place(draft: Path, path: Path) -> None:
    """Give a finished file its name, so that a power cut leaves all of it or none."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
