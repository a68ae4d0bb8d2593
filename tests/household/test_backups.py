import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from tools.drivers.patience import PATIENCE_S
from tools.drivers.seeded_table import play_until, seat, seeded_table, step
from tools.release_fixture import contents
from wishkey.decks.deck import Deck
from wishkey.household.backups import back_up_if_used, keep_backing_up, keep_checkpointing, restore
from wishkey.room import running
from wishkey.startup import check_backup, opened, usable
from wishkey.store import backups, files, summaries
from wishkey.store.database import Database
from wishkey.store.errors import StorageRefusal
from wishkey.table.seating import Kind
from wishkey.wish import Wish


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite3"


@pytest.fixture
def table(path):
    with closing(Database(path)) as db:
        table = seeded_table(db=db)
        seat(table, [Kind.SCREEN] * 3)
        yield table


def spoil(path):
    """Overwrite the second page."""
    with path.open("rb+") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.01)


def test_the_log_is_emptied_after_the_answer_and_the_file_alone_is_whole(table, path):
    log = files.beside(path, files.LOG)

    async def evening():
        async with running(keep_checkpointing(table.household.db)):
            await until(lambda: not files.size(log))
            play_until(table, "rank")
            assert files.size(log)  # no move waited for a checkpoint
            await until(lambda: not files.size(log))
            with closing(sqlite3.connect(path)) as reader:
                reader.executescript("BEGIN; SELECT * FROM people;")
                step(table)
                await asyncio.sleep(0.05)
                assert files.size(log)
            await until(lambda: not files.size(log))  # with no further commit

    asyncio.run(evening())
    with opened(shutil.copy(path, path.with_name("alone"))) as alone:
        assert contents(alone) == contents(table)


def test_a_backup_is_made_at_the_start_and_when_a_game_ends(table, path):
    async def evening():
        async with running(keep_backing_up(table.household)):
            await until(lambda: files.backups_of(path))
            play_until(table, "end")
            await until(lambda: len(files.backups_of(path)) == 2)

    asyncio.run(evening())
    assert [check_backup(file).contents.games for file in files.backups_of(path)] == [1, 0]
    assert not summaries.missing(table.household.db)


def test_a_database_is_backed_up_once_it_has_been_used_if_only_for_a_deck(path):
    async def start(table):
        async with running(keep_backing_up(table.household)):
            await asyncio.sleep(0)
            await back_up_if_used(table.household)  # which waits for any backup that has begun
        return len(files.backups_of(path))

    with opened(path) as table:
        assert asyncio.run(start(table)) == 0
        table.household.shelf.own.keep(Deck("Ours", (Wish("A pony"),)))
        asyncio.run(back_up_if_used(table.household))
    assert [check_backup(file).contents.decks for file in files.backups_of(path)] == [1]


def test_the_newest_backups_are_kept_whatever_the_clock_says(table, path):
    files.backup_folder(path).mkdir()
    (files.backup_folder(path) / "games-20991231T000000.000000Z.sqlite3").touch()
    made = []
    for days in range(12):
        step(table)
        made.insert(0, backups.make(path))
        os.utime(made[0], (0, 10**9 - days * 86400))
    assert files.backups_of(path) == made[: backups.KEPT]
    assert len(list(files.backup_folder(path).iterdir())) == backups.KEPT


def test_no_backup_is_made_without_a_change_even_after_a_restart(table, path):
    first = backups.make(path)
    table.household.db.close()
    with opened(path):
        assert (backups.make(path), files.backups_of(path)) == (first, [first])
        spoil(first)
        assert backups.make(path) != first


def test_a_damaged_backup_is_passed_over(table, path):
    good = backups.make(path)
    step(table)
    spoil(backups.make(path))
    assert [one.file for one in usable(files.backups_of(path))] == [good]


def test_damage_displaces_no_backup(table, path):
    good = backups.make(path)
    step(table)
    table.household.db.checkpoint()
    spoil(path)
    with pytest.raises(StorageRefusal, match="storage_damaged"):
        backups.make(path)
    assert list(files.backup_folder(path).iterdir()) == [good]


def test_restoring_sets_the_present_data_aside_and_can_be_undone(table, path):
    play_until(table, "rank")
    backup, then = backups.make(path), contents(table)
    play_until(table, "end")
    table.household.shelf.own.keep(Deck("Ours", (Wish("A pony"),)))
    now = contents(table)
    asyncio.run(restore(table.household, backup))
    assert contents(table) == then
    step(table)
    (aside,) = backups.set_aside(path)
    asyncio.run(restore(table.household, aside))
    assert (contents(table), len(backups.set_aside(path))) == (now, 2)


def test_restoring_brings_no_old_join_code_back(table, path):
    household = table.household
    household.choose(join_code="BBBBB", watch_token="old")
    backup = backups.make(path)
    household.choose(join_code="CCCCC", watch_token="new")
    asyncio.run(restore(household, backup))
    assert (household.settings.join_code, household.settings.watch_token) == ("CCCCC", "new")


def test_restoring_keeps_a_chosen_language_and_needs_no_new_backup(table, path):
    table.household.choose(language="nb")
    backup = backups.make(path)
    asyncio.run(restore(table.household, backup))
    assert backups.make(path) == backup
    table.household.choose(language="en")
    asyncio.run(restore(table.household, backup))
    assert table.say.language == "en"
