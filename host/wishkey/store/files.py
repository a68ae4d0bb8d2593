"""A database's files on the disk, and connecting to them."""

import os
import re
import sqlite3
from contextlib import suppress
from pathlib import Path

LOG, INDEX = "-wal", "-shm"  # SQLite's own
ALONE = "ro&immutable=1"  # a mode that reads the file without its log, and writes nothing


def connect(path: Path | None, mode: str = "rwc") -> sqlite3.Connection:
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


def size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def identity(path: Path) -> tuple[int, int] | None:
    """Return what tells this file from another that has taken its name."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_dev, status.st_ino


def backup_folder(path: Path) -> Path:
    return path.parent / "backups"


def aside_folder(path: Path) -> Path:
    return path.parent / "set-aside"


def backups_of(path: Path) -> list[Path]:
    """Return a database's automatic backups, the newest first."""
    found = backup_folder(path).glob(f"{path.stem}-[0-9]*{path.suffix}")
    return sorted(found, key=lambda backup: (backup_number(backup), backup.name), reverse=True)


def backup_number(backup: Path) -> int:
    """Return 0 for those that schema 2's release named by the time."""
    numbered = re.search(r"-([0-9]+)$", backup.stem)
    return int(numbered[1]) if numbered else 0


def flush(file: Path) -> None:
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


def put_in_place(draft: Path, path: Path) -> None:
    """Rename a finished database atomically, so that a power cut leaves all of it or none."""
    flush(draft)
    for ending in (LOG, INDEX):  # SQLite would apply the old file's log to the new one
        beside(path, ending).unlink(missing_ok=True)
    draft.replace(path)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
