"""A seat is not a person, and a second evening starts where the first left off."""

from dataclasses import replace
from datetime import datetime

import pytest

from tests.table.test_lobby import do, refusal
from tools.drivers.seeded_table import play_until, seat, seeded_table, step
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.household.household import Household
from wishkey.link.key_view import key_view
from wishkey.store import games, people
from wishkey.store.database import Database
from wishkey.table import seats
from wishkey.table.playing import play_for_table, prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.table import ENDING_STAYS, Table


@pytest.fixture
def table():
    """Maja, Ola and Sam, who have played once, are giving in their second game."""
    table = seeded_table()
    seat(table, [Kind.PHONE] * 3, Rules(rounds=1))
    play_until(table, "end")
    table.reopen_lobby()
    play_until(table, "give")
    return table


def rosters(table):
    ids = [*games.ended(table.household.db), table.view.id]
    return [[one.name for one in games.players(table.household.db, game)] for game in ids]


def remembered(table):
    return sorted(person.name for person in people.remembered(table.household.db))


def test_a_name_typed_over_a_seat_takes_this_game_and_none_of_the_past(table):
    seats.rename(table, 0, "Noor")
    assert rosters(table) == [["Maja", "Ola", "Sam"], ["Noor", "Ola", "Sam"]]


def test_two_seats_swap_this_game_and_none_of_the_past(table):
    hand = table.seat_view(0).hand
    seats.swap(table, 0, 1)
    assert rosters(table) == [["Maja", "Ola", "Sam"], ["Ola", "Maja", "Sam"]]
    assert (table.names[0], table.seat_view(0).hand) == ("Ola", hand)


def test_other_capitals_respell_only_a_name_with_no_past(table):
    seats.rename(table, 0, "maja")
    seats.rename(table, 1, "ben")
    seats.rename(table, 1, "Ben")
    assert (table.names, remembered(table)) == (
        ["Maja", "Ben", "Sam"],
        ["Ben", "Maja", "Ola", "Sam"],
    )


def test_a_seat_in_a_game_cannot_lose_its_name_to_an_invisible_one(table):
    assert refusal(lambda: seats.rename(table, 0, "\u3164")) == "name_empty"


def test_a_name_typed_and_removed_is_forgotten():
    table = seeded_table()
    seat(table, [Kind.PHONE] * 3)
    seats.remove(table, 0, 2)
    assert (table.names, remembered(table)) == (["Ola"], ["Ola"])


def test_a_guest_is_named_in_the_language_of_the_moment():
    table = seeded_table()
    seat(table, [Kind.PHONE] * 2, names=["", "Ola"])
    seats.start(table)
    table.household.choose(language="nb")
    assert table.names[0] == table.record()["players"][0]["name"] == "Spiller 1"


def test_a_key_can_tell_every_name_apart():
    table = seeded_table()
    names = ["Me", "Grandmother Anna", "Grandmother Berit", "李", "王"]
    key, *_ = seat(table, [Kind.KEY] + [Kind.PHONE] * 4, names=names)
    play_until(table, "give")
    view = key_view(table, key)
    assert view["receivers"] == ["Grand…Anna", "Gran…Berit", "? 4", "? 5"]
    assert view["labels"] == ["Gr…Ann", "Gr…Ber", "? 4", "? 5"]


def test_only_a_stand_ins_choices_are_marked_as_such(table):
    seats.assign(table, 0, Holder(Kind.BOT, "Comet"))
    play_until(table, "share")
    marked = table.household.db.rows("SELECT kind, seat FROM events WHERE facts LIKE '%stand_in%'")
    assert sorted(marked) == [("give", 0), ("rank", 0)]


def test_no_game_starts_without_someone_who_is_not_connected():
    table = seeded_table()
    here, gone = seat(table, [Kind.PHONE] * 2)
    table.miss(frozenset([gone]))
    assert refusal(lambda: seats.start(table)) == "someone_absent"
    assert prompt_of(table, here).ask.name == "ready"
    table.miss(frozenset())
    do(table, here, "start")
    assert table.view


def test_the_ending_outlasts_a_restart_but_neither_a_rematch_nor_a_night(table):
    play_until(table, "end")
    assert Table(Household(table.household.db)).view == table.view
    long_ago = (datetime.now().astimezone() - ENDING_STAYS).isoformat()
    ended = table.seating.ended
    table.reseat(lambda seating: replace(seating, ended=long_ago))
    assert Table(Household(table.household.db)).view is None
    table.reseat(lambda seating: replace(seating, ended=ended))
    play_for_table(table, Move("rematch", table.view.turn))
    assert Table(Household(table.household.db)).view is None


def test_abandoning_keeps_the_blank_cards_that_were_not_shown():
    table, blanks = Table(Household(Database(None))), ("A pony", "A kite", "A moat")
    seat(table, [Kind.PHONE] * 3, Rules(rounds=1))
    shown = set()
    while not shown & set(blanks):  # until a game has shown one
        if table.view is None or table.view.phase == "end":
            table.reopen_lobby()
            table.arrange(lambda seating: replace(seating, blanks=blanks))
        step(table)
        shown = {wish.text for side in table.view.round.shown for wish, _ in side}
    play_for_table(table, Move("abandon", table.view.turn))
    kept = Table(Household(table.household.db)).seating.blanks
    assert set(kept) == {"", *blanks} - shown and kept.count("") == 1


def test_the_floor_passes_to_a_bot_when_only_bots_are_left():
    table = seeded_table()
    (person,) = seat(table, [Kind.PHONE])
    play_until(table, "share", steps=1)
    speakers = [table.view.speaker]
    for _ in range(2):
        play_for_table(table, Move("leave_floor", table.view.turn))
        speakers.append(table.view.speaker)
    assert speakers == [0, 1, None] and prompt_of(table, person).ask.name == "floor"
    play_until(table, "reveal")
    do(table, person, "go_on")
    play_for_table(table, Move("leave_floor", table.view.turn))
    assert table.view.speaker == 2


@pytest.mark.parametrize("typed", ["O\u2019Brien", "\uff2f\uff07brien", "O'Bri\u2060en"])
def test_a_name_from_another_keyboard_is_the_same_person(typed):
    table = seeded_table()
    known = people.add(table.household.db, "O'Brien", people.PLAYER)
    seats.sit(table, Holder.new(Kind.PHONE), typed)
    assert (table.people, remembered(table)) == ([known], ["O'Brien"])


def test_two_spellings_that_are_stored_already_each_keep_their_own_person():
    db = seeded_table().household.db
    both = [people.add(db, name, people.PLAYER) for name in ("O'Brien", "O\u2019Brien")]
    assert [people.find(db, one.name) for one in both] == both
    assert [people.find(db, one.name.upper()) for one in both] == both
    assert people.find(db, "O`Brien") == both[1]
