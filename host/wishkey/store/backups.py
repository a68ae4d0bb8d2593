"""The automatic backups: whole copies of the database, in a folder beside it.

All of this takes time, and uses connections of its own so that it can run on a thread.
"""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from wishkey.store import files, wal
from wishkey.store.database import UNWIPED, UNWIPED_BACKUPS, StorageRefusal, refusing
from wishkey.store.opening import Unusable, is_sound

KEPT = 5
_STEPS_A_FLUSH = 100_000  # of SQLite's, in which it copies a megabyte or two


def folder(path: Path) -> Path:
    return path.parent / "backups"


def listed(path: Path) -> list[Path]:
    """Return a database's backups, the newest first."""
    return sorted(folder(path).glob(f"{path.stem}-[0-9]*Z{path.suffix}"), reverse=True)


def made_at(backup: Path) -> datetime:
    return datetime.fromtimestamp(backup.stat().st_mtime).astimezone()


def make(path: Path) -> Path:
    """Return a backup of the database as it is now. The oldest makes room for a new one."""
    with refusing(path), closing(files.connect(path, "ro")) as source:
        marks = source.execute("SELECT latest FROM mark").fetchall()
        for newest in listed(path)[:1]:
            if (wal.mark_of(newest),) in marks and _is_sound(newest):
                return newest
        if not is_sound(source):  # damage must not push the good backups out
            raise Unusable
        folder(path).mkdir(exist_ok=True)
        draft = folder(path) / "draft"
        try:
            draft.unlink(missing_ok=True)
            _copy(source, draft)
            with closing(files.connect(draft, "rw")) as copy:
                copy.execute("DELETE FROM notes WHERE name IN (?, ?)", [UNWIPED, UNWIPED_BACKUPS])
            backup = folder(path) / f"{path.stem}-{files.stamp()}{path.suffix}"
            files.put_in_place(draft, backup)
        except sqlite3.IntegrityError as error:  # the rows that were read break their own rules
            raise Unusable from error
        finally:
            draft.unlink(missing_ok=True)
        # The new one stays even if the clock has been set back.
        for old in [one for one in listed(path) if one != backup][KEPT - 1 :]:
            old.unlink()
    return backup


def start_over(path: Path) -> None:
    """Replace the backups with a new one, and remove what was set aside."""
    backup = make(path)
    with refusing(path):
        for old in set(listed(path)) - {backup}:
            old.unlink()
        if files.aside_folder(path).exists():
            shutil.rmtree(files.aside_folder(path))


def restore(path: Path, backup: Path | None) -> None:
    """Set the database aside, and put a copy of a backup, or nothing, in its place."""
    with refusing(path):
        draft = files.beside(path, ".draft")
        if backup:
            shutil.copyfile(backup, draft)
        files.set_aside(path, "", files.LOG, files.TALLY, files.SUSPECT)
        if backup:
            files.put_in_place(draft, path)


def _copy(source: sqlite3.Connection, draft: Path) -> None:
    """Flush on the way: a move's commit would wait behind one large flush at the end."""
    with draft.open("wb") as file:
        source.set_progress_handler(lambda: os.fsync(file.fileno()), _STEPS_A_FLUSH)
        source.execute("VACUUM INTO ?", [str(draft.absolute())])  # which leaves no stray rows


def _is_sound(backup: Path) -> bool:
    try:
        with refusing(backup), closing(files.connect(backup, files.ALONE)) as reader:
            return is_sound(reader)
    except StorageRefusal:
        return False
