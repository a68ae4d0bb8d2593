"""A host in charge."""

import pytest

from tests.table.company import arrive, press, refused, restarted
from tools.drivers.seeded_table import NAMES, play_until, seat
from wishkey.engine.setup import Rules
from wishkey.household.household import Household
from wishkey.room import Room
from wishkey.store.database import Database
from wishkey.table import blank_cards, hosting
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import propose_name, start
from wishkey.table.table import Table
from wishkey.table.tables import Tables

UNKIND = "An unkind wish"


@pytest.fixture
def table():
    table = Table(Household(Database(None)))
    table.household.choose(hosted=True)
    seat(table, [Kind.PHONE] * 4, Rules(rounds=2))
    return table


def write(table, number, text):
    table.arrange(lambda seating: blank_cards.write_own(seating, number, text))


def test_only_the_laptop_starts_a_game(table):
    holder = table.seating.seats[0].holder
    assert "start" not in prompt_of(table, holder).moves
    table.household.choose(hosted=False)
    assert "start" in prompt_of(table, holder).moves


@pytest.mark.parametrize(("is_yes", "name"), [(True, "Zed"), (False, "Player 5")])
def test_a_name_waits_for_the_hosts_answer_also_into_the_game(table, is_yes, name):
    arrive(table, "Zed")
    start(table)
    assert table.names[4] == "Player 5"
    hosting.answer(table, 4, "name", "Zed", is_yes)
    assert restarted(table).table.names[4] == name
    assert hosting.unanswered(table, table.seating.seats[4]) == {}


def test_a_yes_is_only_for_the_name_that_the_host_read_and_that_is_free(table):
    for name in ("Zed", "Yan", "yan"):
        arrive(table, name)
    read = {seat.id: seat.proposed_name for seat in table.seating.seats}
    propose_name(table, 4, "Rude")
    with refused("stale_turn"):
        hosting.answer(table, 4, "name", "Zed", True)
    hosting.accept_names([table], read)
    assert table.names[4:] == ["Player 5", "Yan", "Player 7"]


def test_a_written_wish_is_dealt_only_as_the_host_approved_it(table):
    for number in range(4):
        write(table, number, f"Wish {number}")
    for number, is_yes in enumerate([True, True, False]):
        hosting.answer(table, number, "wish", f"Wish {number}", is_yes)
    write(table, 1, UNKIND)
    start(table)
    assert [wish.text for wish in table.written_in_game()] == ["Wish 0"]


def test_a_locked_door_and_no_reactions_hold_only_while_a_host_is_in_charge(table):
    household, tables, key = table.household, Tables(table), Holder(Kind.KEY, "k1")
    household.choose(locked=True, reactions=False)
    with refused("door_locked"):
        tables.check_door()
    assert (prompt_of(table, key).moves, household.settings.has_reactions) == ((), False)
    household.choose(hosted=False)
    tables.check_door()
    assert (prompt_of(table, key).moves, household.settings.has_reactions) == (("join",), True)


def test_a_removed_key_stays_out_after_a_restart(table):
    (key,) = seat(table, [Kind.KEY])
    hosting.remove(table, key)
    again = restarted(table).table
    assert (again.names, prompt_of(again, key).moves) == ([], ())


@pytest.mark.parametrize(("players", "later"), [(4, (1, 2, 3)), (3, (0, 1, 2)), (2, (0, 1))])
def test_a_removed_player_holds_nobody_up_and_has_no_seat_after_the_game(table, players, later):
    holder, *_ = seat(table, [Kind.PHONE] * players, Rules(rounds=2))
    start(table)
    hosting.remove(table, holder)
    assert not table.seating.has(holder) and 0 not in table.view.waiting_for
    play_until(table, "end")
    assert table.view.round.seats == later
    press(table, "rematch")
    assert table.names == restarted(table).table.names == list(NAMES[1:players])


def test_a_struck_wish_is_on_no_screen_and_needs_a_new_yes(table):
    seat(table, [Kind.PHONE] * 3, Rules(rounds=1))
    write(table, 0, UNKIND)
    hosting.answer(table, 0, "wish", UNKIND, True)
    start(table)
    assert [wish.text for wish in hosting.strikable(table)] == [UNKIND]
    hosting.strike(table, UNKIND)
    table = restarted(table).table
    assert UNKIND not in repr([*map(table.seat_view, range(3)), hosting.strikable(table)])
    play_until(table, "end")
    assert UNKIND not in repr(table.record()) and table.say("host.struck") in repr(table.record())
    press(table, "rematch")
    write(table, 0, UNKIND)
    assert hosting.unanswered(table, table.seating.seats[0]) == {"wish": UNKIND}


def test_the_host_is_told_who_is_absent_or_very_slow(table):
    room = Room(table)
    start(table)
    table.miss(frozenset([table.seating.seats[2].holder]))
    assert room.held_up_by(table) == [2]
    room.skipped_ms += 120_000
    assert room.held_up_by(table) == [0, 1, 2, 3]


def test_a_writer_is_told_of_a_no_until_they_try_again(table):
    write(table, 0, UNKIND)
    hosting.answer(table, 0, "wish", UNKIND, False)
    assert table.seating.seats[0].declined == "wish"
    write(table, 0, "A kind wish")
    assert table.seating.seats[0].declined == ""


def test_freeing_one_slow_seat_does_not_hide_the_next(table):
    room = Room(table)
    start(table)
    assert room.held_up_by(table) == []
    room.skipped_ms += 120_000
    hosting.go_without(table, 0)
    assert room.held_up_by(table) == [1, 2, 3]
