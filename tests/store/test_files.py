"""What the database's files hold after a crash, and when they are meddled with."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tools.drivers.seeded_table import next_move, play_until, seat, seeded_table, step
from tools.release_fixture import contents
from wishkey.startup import opened
from wishkey.store import files
from wishkey.store.database import Database
from wishkey.store.errors import StorageRefusal
from wishkey.table.playing import play
from wishkey.table.seating import Kind

RELEASED = Path(__file__).parent / "released" / "schema-1.sqlite3"
NAME = "games.sqlite3"


@pytest.fixture
def table(tmp_path):
    (tmp_path / "live").mkdir()
    with closing(Database(tmp_path / "live" / NAME)) as db:
        table = seeded_table(db=db)
        seat(table, [Kind.SCREEN] * 3)
        play_until(table, "rank")
        yield table


def crashed(path):
    """Return the database's files as a power cut would leave them, in a folder of their own."""
    folder = path.parent.with_name("crashed")
    return shutil.copytree(path.parent, folder, ignore=shutil.ignore_patterns("*-shm")) / NAME


def held_in(path):
    with opened(path) as table:
        return contents(table)


@pytest.mark.parametrize("checkpoints", [0, 1, 2])
def test_after_a_crash_the_log_is_applied(table, checkpoints):
    for _ in range(checkpoints):
        table.household.db.checkpoint()
        step(table)
    assert held_in(crashed(table.household.db.path)) == contents(table)


def test_a_log_whose_file_is_gone_is_not_taken_for_a_new_start(table):
    path = crashed(table.household.db.path)
    path.unlink()
    with pytest.raises(StorageRefusal, match="storage_missing"):
        Database(path)
    assert files.size(files.beside(path, files.LOG)) > 0


def test_a_checkpoint_does_not_wait_for_a_reader(table):
    asked = []
    table.household.db.connection.set_trace_callback(asked.append)
    with closing(sqlite3.connect(table.household.db.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM people;")
        assert not table.household.db.checkpoint()
    assert asked[asked.index("PRAGMA wal_checkpoint(TRUNCATE)") - 1] == "PRAGMA busy_timeout=0"
    assert table.household.db.value("PRAGMA busy_timeout") > 0
    assert table.household.db.checkpoint()


@pytest.mark.linux  # Windows lets nobody delete an open file
@pytest.mark.parametrize("gone", ["folder", NAME, NAME + files.LOG])
def test_files_deleted_in_mid_game_are_written_again_before_the_next_move_counts(table, gone):
    folder = table.household.db.path.parent
    shutil.rmtree(folder) if gone == "folder" else (folder / gone).unlink()
    step(table)
    assert held_in(crashed(table.household.db.path)) == contents(table)


@pytest.mark.linux
def test_a_file_swapped_in_mid_game_is_left_alone_and_moves_are_refused(table):
    table.household.db.checkpoint()
    table.household.db.path.unlink()
    shutil.copy(RELEASED, table.household.db.path)
    with pytest.raises(StorageRefusal, match="storage_replaced"):
        play(table, *next_move(table))
    table.household.db.close()
    assert table.household.db.path.read_bytes() == RELEASED.read_bytes()
    assert held_in(table.household.db.path)["language"] == "nb"
