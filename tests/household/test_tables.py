"""One household can have several tables, each with its own seats and game."""

import asyncio
from contextlib import closing

import pytest

from tools.drivers.seeded_table import play_until, seat, step
from wishkey.household.editing import delete_person, rename_person
from wishkey.household.household import Household
from wishkey.refusal import Refusal
from wishkey.store.database import Database
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import sit
from wishkey.table.table import Table

NAMES = (["Ann", "Bo", "Cy"], ["Di", "Ed", "Flo", "Gus"])


def tables_of(db):
    household = Household(db)
    return [Table(household, number=number) for number in range(2)]


@pytest.fixture
def tables(tmp_path):
    with closing(Database(tmp_path / "games.sqlite3")) as db:
        tables = tables_of(db)
        for table, names in zip(tables, NAMES, strict=True):
            seat(table, [Kind.SCREEN] * len(names), names=names)
        yield tables


def test_two_tables_play_side_by_side_through_a_restart(tables):
    one, two = tables
    for _ in range(30):
        heard, before = [], two.view
        two.on_change[:] = [lambda heard=heard: heard.append(True)]
        step(one)
        assert (two.view, heard) == (before, [])
        step(two)
    hands = [set(table.seat_view(0).hand) for table in tables]
    assert hands[0] and not hands[0] & hands[1]

    one.household.db.close()
    again = tables_of(one.household.db)
    assert [(t.view, t.names) for t in again] == [(t.view, t.names) for t in tables]
    for table in again:
        play_until(table, "end")
    history = again[0].household.history
    assert [history.game(game).names for game in history.ended()] == list(NAMES)[::-1]


def test_a_name_and_the_language_are_the_households(tables):
    one, two = tables
    household = one.household
    with pytest.raises(Refusal, match="name_taken"):
        sit(one, Holder.new(Kind.SCREEN), "di")
    assert one.free_names() == []
    play_until(two, "give")
    rename_person(household, two.people[0], "Dina")
    asyncio.run(delete_person(household, two.people[1]))
    household.choose(language="nb")
    assert (one.say.language, two.names) == ("nb", ["Dina", "Spiller 2", "Flo", "Gus"])
