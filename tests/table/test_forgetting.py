import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from tools.drivers.seeded_table import play_until, seat
from wishkey.engine.moves import Move
from wishkey.history.past import History
from wishkey.refusal import Refusal
from wishkey.store import backups, database, files, games, people
from wishkey.store.database import Database
from wishkey.table import blank_cards
from wishkey.table.forgetting import forget_game, forget_person
from wishkey.table.playing import play_for_table
from wishkey.table.safekeeping import wipe
from wishkey.table.seating import Kind
from wishkey.table.seats import start
from wishkey.table.table import Table

NAME, BLANK = "Zebedee", "A wish that only this game had"


@pytest.fixture
def table(tmp_path):
    """Two games, of which the second has a blank card, and its ending is still on the table."""
    with closing(Database(tmp_path / "games.sqlite3")) as db:
        table = Table(db)
        seat(table, [Kind.SCREEN] * 3, names=["Maja", NAME, ""])
        play_until(table, "end")
        play_for_table(table, Move("rematch", table.view.turn))
        table.arrange(lambda seating: blank_cards.write(seating, 0, BLANK))
        play_until(table, "end")
        backups.make(db.path)
        shutil.copytree(backups.folder(db.path), files.aside_folder(db.path))
        yield table


def on_disk(table, text):
    found = (file for file in table.db.path.parent.rglob("*") if file.is_file())
    return any(text.encode() in file.read_bytes() for file in found)


def test_a_deleted_game_leaves_no_trace_in_the_files_and_the_other_stays(table):
    second, first = games.ended(table.db)
    kept = History(table.db).game(first)
    assert on_disk(table, BLANK)
    asyncio.run(forget_game(table, second))
    assert (on_disk(table, BLANK), on_disk(table, second), table.view) == (False, False, None)
    assert [History(table.db).game(one) for one in games.ended(table.db)] == [kept]


@pytest.mark.parametrize("phase", ["end", "lobby", "give"])
def test_a_deleted_name_leaves_no_trace_and_its_games_stay(table, phase):
    if phase != "end":
        play_for_table(table, Move("rematch", table.view.turn))
    if phase == "give":
        start(table)
    before = [History(table.db).game(one).record["rounds"] for one in games.ended(table.db)]
    assert on_disk(table, NAME)
    asyncio.run(forget_person(table, people.find(table.db, NAME)))
    after = [History(table.db).game(one) for one in games.ended(table.db)]
    assert not on_disk(table, NAME)
    assert [game.record["rounds"] for game in after] == before
    assert (
        after[0].names == table.names == Table(table.db).names == ["Maja", "Player 2", "Player 3"]
    )


def test_the_game_being_played_cannot_be_deleted(table):
    play_for_table(table, Move("rematch", table.view.turn))
    start(table)
    with pytest.raises(Refusal, match="game_running"):
        asyncio.run(forget_game(table, table.view.id))


def test_a_wipe_that_another_program_blocks_is_owned_up_to_and_done_later(table):
    with closing(sqlite3.connect(table.db.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM people;")
        with pytest.raises(Refusal, match="not_wiped"):
            asyncio.run(forget_person(table, people.find(table.db, NAME)))
    assert on_disk(table, NAME)
    table.db.wipe()
    assert not on_disk(table, NAME)


def test_a_deletion_leaves_a_backup_of_what_remains(table):
    second, first = games.ended(table.db)
    asyncio.run(forget_game(table, second))
    (backup,) = backups.listed(table.db.path)
    with closing(Database(backup)) as db:
        assert games.ended(db) == [first]


def test_backups_that_could_not_be_wiped_are_owned_up_to_and_wiped_later(table):
    in_the_way = backups.folder(table.db.path) / "draft"
    in_the_way.mkdir()
    with pytest.raises(Refusal, match="not_wiped"):
        asyncio.run(forget_person(table, people.find(table.db, NAME)))
    assert on_disk(table, NAME)
    in_the_way.rmdir()
    asyncio.run(wipe(table))
    assert not on_disk(table, NAME)


def test_in_a_large_file_the_rows_are_overwritten_at_once_and_the_rewrite_waits(table, monkeypatch):
    monkeypatch.setattr(database, "LARGEST_REWRITTEN_BYTES", 0)
    asyncio.run(forget_game(table, table.view.id))
    assert (on_disk(table, BLANK), table.db.value("PRAGMA freelist_count") > 0) == (False, True)
    table.db.wipe()
    assert table.db.value("PRAGMA freelist_count") == 0
