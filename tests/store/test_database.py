import shutil
import sqlite3
from contextlib import closing

import pytest

from tools.drivers.seeded_table import next_move, play_until, seat, seeded_table
from wishkey.catalogue import catalogue
from wishkey.engine.moves import Move
from wishkey.household.household import Household
from wishkey.refusal import Refusal
from wishkey.store import games, opening
from wishkey.store.database import Database
from wishkey.store.errors import StorageRefusal
from wishkey.store.schema import STEPS
from wishkey.table.playing import play, play_for_table, prompt_of
from wishkey.table.seating import Kind
from wishkey.table.seats import start
from wishkey.table.table import Table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a #1 100%? å.sqlite3"


@pytest.fixture
def table(path):
    with closing(Database(path)) as db:
        table = seeded_table(db=db)
        seat(table, [Kind.KEY, Kind.PHONE, Kind.BOT])
        play_until(table, "share", steps=2)
        yield table


def change(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def test_a_commit_goes_through_to_the_disk(table):
    pragmas = ("journal_mode", "synchronous", "user_version")
    assert [table.household.db.value(f"PRAGMA {name}") for name in pragmas] == [
        "wal",
        2,
        len(STEPS),
    ]


def test_an_unfinished_game_comes_back_with_every_seats_view(table, path):
    with closing(Database(path)) as db:
        again = Table(Household(db))
        assert (again.resumed, again.seating) == (True, table.seating)
        for one in table.seating.seats:
            assert prompt_of(again, one.holder) == prompt_of(table, one.holder)


def test_events_hold_no_names_and_cannot_be_rewritten(table):
    assert "Maja" not in repr(table.household.db.rows("SELECT * FROM events"))
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        table.household.db.rows("UPDATE events SET seat = 1")


def test_an_abandoned_game_keeps_its_history_and_is_not_offered(table):
    before = table.household.db.rows("SELECT * FROM events")
    play_for_table(table, Move("abandon", table.view.turn))
    assert table.household.db.rows("SELECT * FROM events")[:-1] == before
    assert Table(Household(table.household.db)).view is None


def test_on_a_read_only_disk_a_move_is_refused_until_it_is_mended(table):
    before, move = table.view, next_move(table)
    table.household.db.rows("PRAGMA query_only=1")  # until the file is opened again
    with pytest.raises(StorageRefusal, match="storage_read_only"):
        play(table, *move)
    assert (table.view, table.trouble.name) == (before, "storage_read_only")
    play(table, *move)
    assert (table.view != before, table.trouble) == (True, None)


def test_on_a_full_disk_a_game_does_not_half_start(table):
    play_for_table(table, Move("abandon", table.view.turn))
    seat(table, [Kind.SCREEN] * 8)
    table.household.db.rows("PRAGMA max_page_count=1")
    dealt = table.household.db.rows("SELECT * FROM dealt")
    with pytest.raises(StorageRefusal, match="storage_full"):
        start(table)
    assert (table.view, games.unfinished(table.household.db)) == (None, None)
    assert table.household.db.rows("SELECT * FROM dealt") == dealt
    table.household.db.rows("PRAGMA max_page_count=100000")
    start(table)
    assert table.view.players == 8


DAMAGE = {
    "not a database": lambda path: path.write_bytes(b"Dear diary\n" * 100),
    "one byte": lambda path: path.write_bytes(b"x"),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:10_000]),
    "overwritten": lambda path: path.write_bytes(path.read_bytes()[:8192] + b"\xff" * 90_000),
    "another program's": lambda path: change(path, "PRAGMA application_id=7"),
    "a lost table": lambda path: change(path, "DROP TABLE seats"),
    "a lost event": lambda path: change(path, "DELETE FROM events WHERE number = 2"),
    "a senseless seating": lambda path: change(path, "UPDATE notes SET value = '[1'"),
    "newer": lambda path: change(path, f"PRAGMA user_version={len(STEPS) + 1}"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_or_newer_database_is_left_as_it_is(table, path, damage):
    table.household.db.close()
    DAMAGE[damage](path)
    before = path.read_bytes()
    with pytest.raises(Refusal) as caught, closing(Database(path)) as db:
        Table(Household(db))
    assert caught.value.name == ("storage_newer" if damage == "newer" else "storage_damaged")
    assert str(path) in catalogue().explain(caught.value)
    assert path.read_bytes() == before


def test_a_new_schema_step_is_taken_whole_or_not_at_all(table, path, monkeypatch):
    copy = path.with_name("copy")
    table.household.db.close()
    shutil.copy(path, copy)
    monkeypatch.setattr(opening, "STEPS", (*STEPS, "CREATE TABLE new (a); DROP TABLE absent;"))
    with pytest.raises(StorageRefusal):
        Database(copy)
    monkeypatch.setattr(opening, "STEPS", (*STEPS, "CREATE TABLE new (a);"))
    with closing(Database(copy)) as db:
        assert (db.value("PRAGMA user_version"), Table(Household(db)).view) == (
            len(STEPS) + 1,
            table.view,
        )


def test_a_commit_is_flushed_through_a_macs_drive_cache(tmp_path):
    db = Database(tmp_path / "games.sqlite3")
    assert (db.value("PRAGMA fullfsync"), db.value("PRAGMA checkpoint_fullfsync")) == (1, 1)
    db.close()
