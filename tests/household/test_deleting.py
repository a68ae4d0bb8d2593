import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from tools.drivers.seeded_table import play_until, seat
from wishkey.engine.moves import Move
from wishkey.history.past import History
from wishkey.household.backups import wipe, wipe_file
from wishkey.household.editing import delete_game, delete_person
from wishkey.household.household import Household
from wishkey.refusal import Refusal
from wishkey.store import backups, files, games, people
from wishkey.store.database import Database
from wishkey.table import blank_cards
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Kind
from wishkey.table.seats import remove, start
from wishkey.table.table import Table

NAME, BLANK = "Zebedee", "A wish that only this game had"


@pytest.fixture
def table(tmp_path):
    """Two games, of which the second has a blank card, and its ending is still on the table."""
    with closing(Database(tmp_path / "games.sqlite3")) as db:
        table = Table(Household(db))
        seat(table, [Kind.SCREEN] * 3, names=["Maja", NAME, ""])
        play_until(table, "end")
        play_for_table(table, Move("rematch", table.view.turn))
        table.arrange(lambda seating: blank_cards.write(seating, 0, BLANK))
        play_until(table, "end")
        backups.make(db.path)
        shutil.copytree(files.backup_folder(db.path), files.aside_folder(db.path))
        yield table


def on_disk(table, text):
    found = (file for file in table.household.db.path.parent.rglob("*") if file.is_file())
    return any(text.encode() in file.read_bytes() for file in found)


def test_a_deleted_game_leaves_no_trace_in_the_files_and_the_other_stays(table):
    second, first = games.ended(table.household.db)
    kept = History(table.household.db).game(first)
    assert on_disk(table, BLANK)
    asyncio.run(delete_game(table.household, second))
    assert (on_disk(table, BLANK), on_disk(table, second), table.view) == (False, False, None)
    assert [History(table.household.db).game(one) for one in games.ended(table.household.db)] == [
        kept
    ]


@pytest.mark.parametrize("phase", ["end", "lobby", "give"])
def test_a_deleted_name_leaves_no_trace_and_its_games_stay(table, phase):
    if phase != "end":
        play_for_table(table, Move("rematch", table.view.turn))
    if phase == "give":
        start(table)
    before = [
        History(table.household.db).game(one).record["rounds"]
        for one in games.ended(table.household.db)
    ]
    assert on_disk(table, NAME)
    asyncio.run(delete_person(table.household, people.find(table.household.db, NAME)))
    after = [History(table.household.db).game(one) for one in games.ended(table.household.db)]
    assert not on_disk(table, NAME)
    assert [game.record["rounds"] for game in after] == before
    assert (
        after[0].names
        == table.names
        == Table(Household(table.household.db)).names
        == ["Maja", "Player 2", "Player 3"]
    )


def test_the_game_being_played_cannot_be_deleted(table):
    play_for_table(table, Move("rematch", table.view.turn))
    start(table)
    with pytest.raises(Refusal, match="game_running"):
        asyncio.run(delete_game(table.household, table.view.id))


def test_a_wipe_that_another_program_blocks_is_owned_up_to_and_done_later(table):
    with closing(sqlite3.connect(table.household.db.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM people;")
        with pytest.raises(Refusal, match="not_wiped"):
            asyncio.run(delete_person(table.household, people.find(table.household.db, NAME)))
    assert on_disk(table, NAME)
    wipe_file(table.household.db)
    assert not on_disk(table, NAME)


def test_a_deletion_leaves_a_backup_of_what_remains(table):
    second, first = games.ended(table.household.db)
    asyncio.run(delete_game(table.household, second))
    (backup,) = files.backups_of(table.household.db.path)
    with closing(Database(backup)) as db:
        assert games.ended(db) == [first]


def test_backups_that_could_not_be_wiped_are_owned_up_to_and_wiped_later(table):
    in_the_way = files.backup_folder(table.household.db.path) / "draft"
    in_the_way.mkdir()
    with pytest.raises(Refusal, match="not_wiped"):
        asyncio.run(delete_person(table.household, people.find(table.household.db, NAME)))
    assert on_disk(table, NAME)
    in_the_way.rmdir()
    asyncio.run(wipe(table.household))
    assert not on_disk(table, NAME)


def test_in_a_large_file_the_rows_are_overwritten_at_once_and_the_rewrite_waits(table, monkeypatch):
    monkeypatch.setattr("wishkey.household.backups.LARGEST_REWRITTEN_BYTES", 0)
    asyncio.run(delete_game(table.household, table.view.id))
    assert (on_disk(table, BLANK), table.household.db.value("PRAGMA freelist_count") > 0) == (
        False,
        True,
    )
    wipe_file(table.household.db)
    assert table.household.db.value("PRAGMA freelist_count") == 0


def test_a_name_goes_with_its_last_game_unless_its_player_is_seated(table):
    second, first = games.ended(table.household.db)
    asyncio.run(delete_game(table.household, second))
    remove(table, 1)
    assert [one.name for one in table.free_names()] == [NAME]
    asyncio.run(delete_game(table.household, first))
    assert (table.free_names(), on_disk(table, NAME)) == ([], False)
    assert [one.name for one in table.household.history.players()] == ["Maja"]
