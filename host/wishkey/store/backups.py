"""Making backups, and putting one in the database's place.

All of this takes time, and uses connections of its own so that it can run on a thread.
"""

import hashlib
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from wishkey.store import files
from wishkey.store.database import Database
from wishkey.store.errors import as_storage_refusal
from wishkey.store.opening import checked_version

KEPT = 5
_HEADER = 100  # bytes
_STEPS_A_FLUSH = 50_000  # of SQLite's, which write about 2 MB
# Notes of where traces remain after deleting for good: in the file, and in its backups.
UNWIPED, UNWIPED_BACKUPS = "unwiped", "unwiped_backups"


def is_used(db: Database) -> bool:
    tables = ("people", "decks", "hidden_wishes", "pairings", "notes")
    return any(db.value(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)


def make(path: Path) -> Path:
    """Return a backup of the database as it is now. The oldest makes room for a new one."""
    with as_storage_refusal(path), closing(files.connect(path, "ro")) as source:
        checked_version(source, path)  # damage must not push the good backups out
        folder, older = files.backup_folder(path), files.backups_of(path)
        folder.mkdir(exist_ok=True)
        with _draft(source, folder / "draft") as draft:
            if older and _digest(draft) == _digest(older[0]):
                return older[0]
            number = max(map(files.backup_number, older), default=0) + 1
            backup = folder / f"{path.stem}-{number}{path.suffix}"
            files.put_in_place(draft, backup)
        for old in older[KEPT - 1 :]:
            old.unlink()
    return backup


def replace_all(path: Path) -> None:
    """Replace the backups with a new one, and remove what was set aside."""
    backup = make(path)
    with as_storage_refusal(path):
        for old in set(files.backups_of(path)) - {backup}:
            old.unlink()
        if files.aside_folder(path).exists():
            shutil.rmtree(files.aside_folder(path))


def set_aside(path: Path) -> list[Path]:
    """Return the whole databases that restoring has replaced, the latest first."""
    found = files.aside_folder(path).glob(f"*/{path.name}")
    return sorted((one for one in found if not files.beside(one, files.LOG).exists()), reverse=True)


def restore(path: Path, source: Database) -> None:
    """Put `source` in a closed database's place. Whenever this is killed, one of them is there."""
    with as_storage_refusal(path), _draft(source.connection, files.beside(path, ".draft")) as draft:
        present = [file for file in (path, files.beside(path, files.LOG)) if files.size(file)]
        if present:
            _copy_aside(present, files.aside_folder(path))
        # The log goes before the file does, so its moves must be in the file by then.
        with suppress(sqlite3.DatabaseError), closing(files.connect(path, "rw")) as old:
            old.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        files.put_in_place(draft, path)


def _copy_aside(present: list[Path], aside: Path) -> None:
    folder = aside / datetime.now(UTC).strftime("%Y%m%dT%H%M%S.%fZ")
    folder.mkdir(parents=True)
    try:
        for file in present:
            files.flush(Path(shutil.copyfile(file, folder / file.name)))
    except OSError:
        shutil.rmtree(folder)  # half a copy would only fill the disk
        raise


def _digest(backup: Path) -> bytes:
    """The same rows always give the same bytes, after the counters in the header."""
    with backup.open("rb") as file:
        file.seek(_HEADER)
        return hashlib.file_digest(file, "sha256").digest()


@contextmanager
def _draft(source: sqlite3.Connection, draft: Path) -> Iterator[Path]:
    """Write a copy that holds no stray rows, and so has nothing left to wipe."""

    def flush() -> None:  # often, since a move's own flush waits for one that is under way
        with suppress(OSError):
            files.flush(draft)

    try:
        source.set_progress_handler(flush, _STEPS_A_FLUSH)
        for left in (draft, files.beside(draft, "-journal")):  # by a killed program
            left.unlink(missing_ok=True)
        source.execute("VACUUM INTO ?", [str(draft.absolute())])
        with closing(files.connect(draft, "rw")) as copy:
            copy.execute("DELETE FROM notes WHERE name IN (?, ?)", [UNWIPED, UNWIPED_BACKUPS])
        yield draft
    finally:
        draft.unlink(missing_ok=True)
