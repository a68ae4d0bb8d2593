"""Backups: when they are made, which one can be trusted, and wiping them."""

import asyncio
import shutil
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from weakref import WeakKeyDictionary

from wishkey.engine.views import Phase
from wishkey.refusal import Refusal
from wishkey.store import backups, files
from wishkey.store.database import UNWIPED_BACKUPS, Database, StorageRefusal
from wishkey.table.table import Table

# One copy at a time, and no wipe during one: the log cannot be emptied while a copy reads it.
_copying: WeakKeyDictionary[Table, asyncio.Lock] = WeakKeyDictionary()


async def keep_safe(table: Table) -> None:
    """Back up now, and whenever a game has ended, until cancelled."""
    is_due, was_playing = asyncio.Event(), _is_playing(table)

    def notice_an_ending() -> None:
        nonlocal was_playing
        if was_playing and not _is_playing(table):
            is_due.set()
        was_playing = _is_playing(table)

    table.on_change.append(notice_an_ending)
    while True:
        with suppress(StorageRefusal):  # a deletion that was cut short
            await wipe(table)
        with suppress(StorageRefusal):  # it is logged, and the game must go on
            if table.db.note("seating"):  # an unused database must not push real backups out
                await back_up(table)
            await table.history.catch_up()
        await is_due.wait()
        is_due.clear()


def _is_playing(table: Table) -> bool:
    return table.view is not None and table.view.phase is not Phase.END


async def back_up(table: Table) -> Path:
    """Return a backup of everything as it is now."""
    path = table.db.path
    if path is None:
        raise Refusal("no_games")
    async with _copying.setdefault(table, asyncio.Lock()):
        try:
            return await asyncio.to_thread(backups.make, path)
        except StorageRefusal as refusal:
            if refusal.name == "storage_damaged":
                files.suspect(path)
            raise


async def wipe(table: Table) -> None:
    """Remove the traces of what has been deleted for good."""
    db = table.db
    async with _copying.setdefault(table, asyncio.Lock()):
        deletion = db.note(UNWIPED_BACKUPS)
        if not deletion or db.path is None:
            return
        try:
            await asyncio.to_thread(backups.start_over, db.path)
        except StorageRefusal as refusal:
            raise StorageRefusal("not_wiped", file=backups.folder(db.path)) from refusal
        finally:
            db.wipe(in_a_hurry=True)
        if db.note(UNWIPED_BACKUPS) == deletion:  # else another has come, and waits its turn
            db.keep_note(UNWIPED_BACKUPS, None)


def last_good_backup(path: Path) -> Path | None:
    """Return the newest backup on which wishkey starts. Each is tried on a copy."""
    for backup in backups.listed(path):
        with suppress(Refusal, OSError), TemporaryDirectory(dir=path.parent) as folder:
            copy = Path(shutil.copyfile(backup, Path(folder) / path.name))
            files.suspect(copy)
            if files.size(copy):
                with closing(Database(copy)) as db:
                    Table(db)
                return backup
    return None
