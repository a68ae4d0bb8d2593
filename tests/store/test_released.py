"""A database of each released schema version must open whole. Never edit these files."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tools.drivers.seeded_table import play_until
from tools.release_fixture import contents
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


@pytest.mark.parametrize("version", range(1, len(STEPS) + 1))
def test_it_opens_whole_and_its_unfinished_game_plays_on(version, tmp_path):
    path = Path(shutil.copy(RELEASED / f"schema-{version}.sqlite3", tmp_path))
    then = json.loads((RELEASED / f"schema-{version}.json").read_bytes())
    with closing(Database(path)) as db:
        table = Table(db)
        assert without_additions(contents(table), then) == then
        play_until(table, "end")
        assert table.record()["finished"]
