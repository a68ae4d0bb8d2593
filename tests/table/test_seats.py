import pytest

from tests.table.test_lobby import do, refusal
from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.store import games
from wishkey.table import audience, gathering
from wishkey.table.bot_seats import bot_has_floor
from wishkey.table.playing import play, play_for_table, prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import assign, rename, start
from wishkey.table.tables import Tables


@pytest.fixture
def table():
    table = seeded_table()
    seat(table, [Kind.PHONE, Kind.PHONE, Kind.BOT])
    return table


def holders(table):
    return [one.holder for one in table.seating.seats]


def test_a_bot_shares_after_the_people_and_all_at_one_press(table):
    first, second, _ = holders(table)
    play_until(table, "share")
    assert table.view.speaker is None
    while not bot_has_floor(table):
        play_until(table, "reveal", steps=1)
    assert table.view.round.shown[2] == ()
    late = Move("nudge", prompt_of(table, second).turn)
    do(table, first, "nudge")
    assert refusal(lambda: play(table, second, late)) == "stale_turn"
    assert (len(table.view.round.shown[2]), table.view.phase) == (4, "reveal")


def test_nobody_can_hurry_a_person_who_is_sharing(table):
    play_until(table, "share", steps=1)
    assert refusal(lambda: do(table, holders(table)[1], "nudge")) == "out_of_turn"
    assert refusal(lambda: play_for_table(table, Move("nudge", table.view.turn)))
    assert table.view.round.shown[0] == ()


def test_a_replaced_holder_sees_and_moves_nothing(table):
    old, new = holders(table)[0], Holder.new(Kind.SIMULATED)
    play_until(table, "give")
    before = prompt_of(table, old)
    assign(table, 0, new)
    assert prompt_of(table, new) == before
    assert prompt_of(table, old).view is None
    assert refusal(lambda: play(table, old, Move("give", before.turn, {"cards": [0, 1, 2, 3]})))
    assert 0 not in table.view.gave


def test_a_bot_stands_in_and_the_player_comes_back(table):
    away = holders(table)[0]
    play_until(table, "give")
    assign(table, 0, Holder(Kind.BOT, "Comet"))
    assert 0 in table.view.gave
    assert (prompt_of(table, away).ask.name, prompt_of(table, away).view) == ("away", None)
    do(table, away, "come_back")
    assert prompt_of(table, away).ask.name == "gave"


def test_a_rename_changes_the_record_and_no_event(table):
    play_until(table, "result")
    events = table.household.db.rows("SELECT * FROM events")
    rename(table, 1, "Ola Marius")
    assert games.players(table.household.db, table.view.id)[1].name == "Ola Marius"
    assert table.record()["players"][1]["name"] == "Ola Marius"
    assert table.household.db.rows("SELECT * FROM events") == events
    assert "Maja" not in str(events)


def test_with_paper_cards_the_laptop_counts_for_those_without_a_key():
    table = seeded_table()
    phone, *_ = seat(table, [Kind.PHONE, Kind.NOBODY, Kind.NOBODY], Rules(paper=True))
    start(table)
    for whose, stars in enumerate([8, 12, 10]):
        do(table, phone, "enter", whose=whose, stars=stars)
    do(table, phone, "confirm")
    assert (table.view.totals, table.view.waiting_for) == ([0, 3, 2], (0,))


def test_a_spare_key_that_is_given_a_seat_leaves_another_tables_audience():
    tables, spare = Tables(seeded_table()), Holder.new(Kind.KEY)
    gathering.resize(tables, 2)
    for table, name in zip(tables.all, ("Maja", "Ola"), strict=True):
        seat(table, [Kind.PHONE], names=[name])
        start(table)
    first, second = tables.all
    audience.arrive(first, spare)
    assert tables.holding(spare) is first
    assign(second, 0, spare)
    assert tables.holding(spare) is second
