"""What each release stored must open whole. Never edit these files."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tools.drivers.seeded_table import play_until
from tools.release_fixture import contents
from wishkey.household.household import Household
from wishkey.startup import check_backup
from wishkey.store import files
from wishkey.store.database import Database
from wishkey.store.schema import STEPS
from wishkey.table.table import Table

RELEASED = Path(__file__).parent / "released"


def without_additions(now, then):
    """Return `now` with only the fields that `then` has."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: without_additions(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


def held(path):
    with closing(Database(path)) as db:
        return contents(Table(Household(db)))


def upgraded(path):
    """Return what a database held, with the pack that a Norwegian household gets."""
    then = json.loads(path.read_bytes())
    packs = then["mix"].get("packs")
    if packs is not None and "norwegian" not in packs and path.name != "schema-3.json":
        packs.append("norwegian")
    return then


def plays_to_the_end(path):
    with closing(Database(path)) as db:
        table = Table(Household(db))
        play_until(table, "end")
        return table.record()["finished"]


@pytest.mark.parametrize("version", range(1, len(STEPS) + 1))
def test_it_opens_whole_and_its_unfinished_game_plays_on(version, tmp_path):
    path = Path(shutil.copy(RELEASED / f"schema-{version}.sqlite3", tmp_path))
    then = upgraded(RELEASED / f"schema-{version}.json")
    assert without_additions(held(path), then) == then
    assert plays_to_the_end(path)


@pytest.fixture(params=["129efb0", "92865d0"])
def killed(request, tmp_path):
    """The database in a folder that a release left when it was killed, and what it held."""
    shutil.unpack_archive(RELEASED / f"killed-{request.param}.zip", tmp_path)
    then = upgraded(tmp_path / "contents.json")
    return tmp_path / "home" / "games.sqlite3", then


def test_a_folder_left_by_a_kill_opens_whole_and_its_game_plays_on(killed):
    path, then = killed
    for _ in ("with its log", "and again, after a clean stop"):
        assert without_additions(held(path), then) == then
    assert plays_to_the_end(path)
    assert len(held(path)["games"]) == len(then["games"]) + 1


def test_some_of_everything_in_that_folder_is_only_in_its_log(killed, tmp_path):
    path, then = killed
    alone = without_additions(held(Path(shutil.copy(path, tmp_path))), then)
    assert all(
        len(alone[name]) < len(then[name]) for name in ("games", "people", "decks", "hidden")
    )
    assert alone["unfinished"] != then["unfinished"]


@pytest.mark.parametrize("killed", ["92865d0"], indirect=True)
def test_its_backups_open_with_the_games_of_their_time(killed, tmp_path):
    path, then = killed
    backups = files.backups_of(path)[::-1]
    assert [check_backup(backup).contents.games for backup in backups] == [2, 3]
    games = [held(Path(shutil.copy(backup, tmp_path)))["games"] for backup in backups]
    assert list(map(len, games)) == [2, 3]
    assert without_additions(games[-1], then["games"]) == then["games"]
