"""The database's upkeep while wishkey runs: checkpoints, backups, restoring and wiping."""

import asyncio
import secrets
from contextlib import closing, suppress
from pathlib import Path

from wishkey.household.household import Household
from wishkey.refusal import Refusal
from wishkey.store import backups, files
from wishkey.store.backups import UNWIPED, UNWIPED_BACKUPS
from wishkey.store.database import Database
from wishkey.store.errors import StorageRefusal

_ANSWER_S = 0.02  # from a commit to its checkpoint, for keys and pages to get their answer
_RETRY_S = 0.2
# Rewriting the file holds up every move, so a larger one waits until wishkey stops or starts.
LARGEST_REWRITTEN_BYTES = 4_000_000


async def keep_checkpointing(db: Database) -> None:
    """Empty the log after each commit, so that at rest the file alone holds everything."""
    is_due = asyncio.Event()
    db.on_commit.append(is_due.set)
    while True:
        await asyncio.sleep(_ANSWER_S)
        is_due.clear()
        with suppress(StorageRefusal):  # the log keeps the moves, and the next commit tries again
            while not db.checkpoint():
                await asyncio.sleep(_RETRY_S)
        await is_due.wait()


async def keep_backing_up(household: Household) -> None:
    """Back up now, and whenever a game has ended, until cancelled."""
    is_due = asyncio.Event()
    household.on_game_end.append(is_due.set)
    while True:
        with suppress(StorageRefusal):  # a deletion that was cut short
            await wipe(household)
        with suppress(StorageRefusal):  # it is logged, and the game must go on
            await household.history.summarise_missing()
            await back_up_if_used(household)
        await is_due.wait()
        is_due.clear()


async def back_up_if_used(household: Household) -> None:
    if backups.is_used(household.db):  # an empty database must not push real backups out
        await back_up(household)


async def back_up(household: Household) -> Path:
    """Return a backup of everything as it is now."""
    async with household.copying:
        return await asyncio.to_thread(backups.make, file_of(household))


async def restore(household: Household, file: Path) -> None:
    """Set the present data aside, and go on from a backup that has been checked."""
    async with household.copying:
        with closing(await asyncio.to_thread(Database, None, file)) as source:
            household.db.close()
            backups.restore(file_of(household), source)
    kept = household.settings
    household.load()
    if kept.language:  # whoever restored must still be able to read how to undo it
        household.choose(language=kept.language)
    if kept.join_code:  # the backup's may have been changed since, to shut somebody out
        household.choose(join_code=kept.join_code, watch_token=kept.watch_token)


def file_of(household: Household) -> Path:
    if household.db.path is None:
        raise Refusal("no_games")
    return household.db.path


def wipe_later(db: Database) -> None:
    """Record with a deletion that a wipe is due, so that it happens even after a crash."""
    db.keep_note(UNWIPED, True)
    db.keep_note(UNWIPED_BACKUPS, secrets.token_hex(8))


async def wipe(household: Household) -> None:
    """Remove the traces of what has been deleted for good."""
    db = household.db
    async with household.copying:
        deletion = db.note(UNWIPED_BACKUPS)
        if not deletion or db.path is None:
            return
        try:
            await asyncio.to_thread(backups.replace_all, db.path)
        except StorageRefusal as refusal:
            raise StorageRefusal("not_wiped", file=files.backup_folder(db.path)) from refusal
        finally:
            wipe_file(db, rewrite=files.size(db.path) <= LARGEST_REWRITTEN_BYTES)
        if db.note(UNWIPED_BACKUPS) == deletion:  # else another has come, and waits its turn
            db.keep_note(UNWIPED_BACKUPS, None)


def wipe_file(db: Database, rewrite: bool = True) -> None:
    """Rewrite the file and empty its log, if either may hold what was deleted for good.

    Deleting overwrites the rows themselves. Rewriting also reaches the stray copies that SQLite
    can leave behind as it moves rows between pages.
    """
    if not db.note(UNWIPED):
        return
    with suppress(StorageRefusal):
        if rewrite:
            db.rows("VACUUM")
        if db.checkpoint():
            db.keep_note(UNWIPED, not rewrite)
            return
    raise StorageRefusal("not_wiped", file=db.path)
