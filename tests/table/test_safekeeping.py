import asyncio
from contextlib import closing

import pytest

from tools.drivers.seeded_table import play_until, seat, seeded_table, step
from wishkey.room import running
from wishkey.store import backups, files, games, opening, summaries
from wishkey.store.database import Database, StorageRefusal
from wishkey.table.safekeeping import back_up, keep_safe, last_good_backup
from wishkey.table.seating import Kind


@pytest.fixture
def table(tmp_path):
    with closing(Database(tmp_path / "games.sqlite3")) as db:
        table = seeded_table(db=db)
        seat(table, [Kind.SCREEN] * 3)
        yield table


def spoil(path):
    """Overwrite the last page."""
    with path.open("rb+") as file:
        file.seek(-4096, 2)
        file.write(b"\xff" * 4096)


def test_a_backup_is_made_at_the_start_and_when_a_game_ends(table):
    async def until(condition):
        async with asyncio.timeout(20):
            while not condition():
                await asyncio.sleep(0.01)

    async def evening():
        async with running(keep_safe(table)):
            await until(lambda: backups.listed(table.db.path))
            play_until(table, "end")
            await until(lambda: len(backups.listed(table.db.path)) == 2)
            await until(lambda: not summaries.missing(table.db))

    asyncio.run(evening())
    ended = []
    for backup in backups.listed(table.db.path):
        with closing(Database(backup)) as db:
            ended.append(games.ended(db))
    assert ended == [[table.view.id], []]


def test_only_the_newest_backups_are_kept_and_none_is_made_without_a_change(table):
    made = []
    for _ in range(backups.KEPT + 2):
        step(table)
        made.insert(0, backups.make(table.db.path))
    assert backups.make(table.db.path) == made[0]
    assert sorted(backups.folder(table.db.path).iterdir(), reverse=True) == made[: backups.KEPT]


def test_a_damaged_backup_is_passed_over(table):
    good = backups.make(table.db.path)
    step(table)
    spoil(backups.make(table.db.path))
    assert last_good_backup(table.db.path) == good


def test_damage_in_a_large_file_displaces_no_backup_and_is_found_at_the_next_start(
    table, monkeypatch
):
    monkeypatch.setattr(opening, "LARGEST_CHECKED_BYTES", 0)
    path = table.db.path
    play_until(table, "end")
    good = backups.make(path)
    table.reopen_lobby()
    table.db.close()
    spoil(path)
    with closing(Database(path)) as table.db, pytest.raises(StorageRefusal, match="damaged"):
        asyncio.run(back_up(table))
    assert list(backups.folder(path).iterdir()) == [good]
    with pytest.raises(StorageRefusal, match="storage_damaged"):
        Database(path)
    backups.restore(path, good)
    assert not files.beside(path, files.SUSPECT).exists()
