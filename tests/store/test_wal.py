"""A write-ahead log is applied only to its own file, and what it loses is owned up to."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tools.drivers.seeded_table import next_move, play_until, seat, seeded_table, step
from tools.release_fixture import contents
from wishkey.store import backups, files
from wishkey.store.database import Database, StorageRefusal
from wishkey.table.playing import play
from wishkey.table.seating import Kind
from wishkey.table.table import Table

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


def opened(path):
    with closing(Database(path)) as db:
        assert db.rows("PRAGMA integrity_check") == [("ok",)]
        return contents(Table(db))


def fold_in(table):
    table.db.rows("PRAGMA wal_checkpoint(RESTART)")  # as SQLite does when the log grows


@pytest.mark.parametrize("folds", [0, 1, 2])
def test_after_a_crash_the_files_own_log_is_applied(table, folds):
    for _ in range(folds):
        fold_in(table)
        step(table)
    path = crashed(table.db.path)
    with closing(Database(path)) as db:
        assert (contents(Table(db)), db.has_lost_commits) == (contents(table), False)
    assert not files.aside_folder(path).exists()


@pytest.mark.parametrize("kind", ["automatic", "copied", "released"])
def test_a_backup_in_the_files_place_opens_whole_beside_a_stale_log(table, tmp_path, kind):
    backup = tmp_path / "backup"
    fold_in(table)
    made = {"automatic": backups.make(table.db.path), "copied": table.db.path, "released": RELEASED}
    shutil.copy(made[kind], backup)
    expected = opened(Path(shutil.copy(backup, tmp_path / "alone")))
    play_until(table, "give", 2)
    fold_in(table)
    play_until(table, "share", 2)
    path = crashed(table.db.path)
    stale = files.beside(path, files.LOG).read_bytes()
    shutil.copy(backup, path)
    assert opened(path) == expected
    assert [log.read_bytes() for log in files.aside_folder(path).glob("*/*-wal")] == [stale]


def test_with_the_file_moved_away_its_log_is_kept_and_wishkey_starts_afresh(table):
    path = crashed(table.db.path)
    path.unlink()
    assert opened(path)["unfinished"] is None
    assert len(list(files.aside_folder(path).glob("*/*-wal"))) == 1


@pytest.fixture
def released(tmp_path):
    """A connection that writes as the first release did, with no marks."""
    (tmp_path / "live").mkdir()
    path = Path(shutil.copy(RELEASED, tmp_path / "live" / NAME))
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        yield path, connection


def test_the_first_releases_own_log_is_applied(released):
    path, connection = released
    connection.execute("UPDATE people SET name = 'Mai' WHERE name = 'Maja'")
    assert "Mai" in opened(crashed(path))["people"]


def test_the_first_releases_log_is_not_applied_to_an_older_backup(released, tmp_path):
    path, connection = released
    copy_events = (
        "INSERT INTO events SELECT ?, number, kind, seat, facts FROM events WHERE game = 1"
    )
    for game in (10, 11):
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.execute("INSERT INTO games VALUES (?1, ?1, '2026-01-01', 'finished')", [game])
        connection.execute(copy_events, [game])
    path = crashed(path)
    shutil.copy(RELEASED, path)
    assert opened(path) == opened(Path(shutil.copy(RELEASED, tmp_path / "alone")))


HARM = {
    "a flipped byte": lambda log: log[: len(log) // 2] + b"\x55\xaa" + log[len(log) // 2 + 2 :],
    "cut short": lambda log: log[: len(log) // 2],
    "a lost header": lambda log: bytes(32) + log[32:],
    "emptied": lambda log: b"",
}


@pytest.mark.parametrize("harm", HARM)
def test_a_log_that_has_lost_moves_is_owned_up_to_once(table, harm):
    fold_in(table)
    table.db.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    play_until(table, "give", 2)
    path = crashed(table.db.path)
    log = files.beside(path, files.LOG)
    log.write_bytes(HARM[harm](log.read_bytes()))
    with closing(Database(path)) as db:
        again = Table(db)
        assert (again.view != table.view, again.loss.name) == (True, "storage_lost")
        step(again)
    with closing(Database(path)) as db:
        assert Table(db).loss is None


@pytest.mark.linux  # Windows lets nobody delete an open file
@pytest.mark.parametrize("gone", ["folder", NAME, NAME + files.LOG])
def test_files_deleted_in_mid_game_are_written_again_before_the_next_move_counts(table, gone):
    folder = table.db.path.parent
    shutil.rmtree(folder) if gone == "folder" else (folder / gone).unlink()
    step(table)
    assert opened(crashed(table.db.path)) == contents(table)


@pytest.mark.linux
def test_a_file_swapped_in_mid_game_is_left_alone_and_moves_are_refused(table):
    table.db.path.unlink()
    shutil.copy(RELEASED, table.db.path)
    with pytest.raises(StorageRefusal, match="storage_replaced"):
        play(table, *next_move(table))
    table.db.close()
    assert table.db.path.read_bytes() == RELEASED.read_bytes()
    assert opened(table.db.path)["language"] == "nb"
