from dataclasses import replace

import pytest

from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.household.household import Household
from wishkey.refusal import Refusal
from wishkey.store import people
from wishkey.store.database import Database
from wishkey.table.playing import play, play_for_table, prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import rename, start
from wishkey.table.table import Table


def do(table, holder, kind, **facts):
    play(table, holder, Move(kind, prompt_of(table, holder).turn, facts))


def refusal(work):
    with pytest.raises(Refusal) as caught:
        work()
    return caught.value.name


def dealt(table):
    return [w.text for deal in table._game.setup.deals for hand in deal.hands for w in hand]


@pytest.mark.parametrize(("persons", "bots"), [(1, 2), (2, 0)])
def test_bots_fill_the_table_to_three_unless_two_play_together(persons, bots):
    table = seeded_table()
    seat(table, [Kind.PHONE] * persons)
    start(table)
    assert [one.holder.kind for one in table.seating.seats][persons:] == [Kind.BOT] * bots


def test_a_ninth_player_is_refused():
    table = seeded_table()
    assert refusal(lambda: seat(table, [Kind.PHONE] * 9, names="abcdefghi")) == "table_full"
    assert table.names == list("abcdefgh")
    assert people.find(table.household.db, "i") is None


def test_the_game_starts_only_once_every_key_is_at_zero():
    table = seeded_table()
    first, second = seat(table, [Kind.KEY, Kind.KEY])
    do(table, first, "ready")
    assert refusal(lambda: start(table)) == "not_ready"
    assert refusal(lambda: do(table, first, "start")) == "out_of_turn"
    do(table, second, "ready")
    do(table, first, "start")
    assert table.view.phase == "give"


def test_one_seat_getting_ready_does_not_interrupt_another_turning_to_zero():
    table = seeded_table()
    first, second = seat(table, [Kind.KEY, Kind.KEY])
    turn = prompt_of(table, second).turn
    do(table, first, "ready")
    rename(table, 0, "Mia")
    assert prompt_of(table, second).turn == turn


def test_a_key_picks_among_the_remembered_names_that_are_free():
    table = seeded_table()
    seat(table, [Kind.PHONE] * 2)
    start(table)
    play_for_table(table, Move("abandon", table.view.turn))
    table.arrange(lambda seating: replace(seating, seats=seating.seats[1:2]))
    key = Holder(Kind.KEY, "k1")
    do(table, key, "join")
    maja, ola = people.find(table.household.db, "maja"), people.find(table.household.db, "Ola")
    assert refusal(lambda: do(table, key, "name", person=ola.id)) == "name_taken"
    do(table, key, "name", person=maja.id)
    assert table.names == ["Ola", "Maja"]


@pytest.mark.parametrize(("name", "why"), [("OLA ", "name_taken"), ("x" * 21, "name_too_long")])
def test_a_name_is_short_and_nobody_elses(name, why):
    table = seeded_table()
    seat(table, [Kind.PHONE] * 2)
    assert refusal(lambda: rename(table, 0, name)) == why
    assert table.names == ["Maja", "Ola"]


def test_a_mistyped_name_is_not_remembered():
    table = seeded_table()
    seat(table, [Kind.PHONE], names=["Mjaa"])
    rename(table, 0, " Maja\n")
    assert [person.name for person in people.remembered(table.household.db)] == ["Maja"]


@pytest.mark.parametrize(
    ("kinds", "paper", "why"),
    [
        ([], False, "nobody_seated"),
        ([Kind.PHONE], True, "too_few_for_paper"),
        ([Kind.PHONE, Kind.NOBODY, Kind.BOT], True, "bots_with_paper"),
        ([Kind.PHONE, Kind.NOBODY, Kind.BOT], False, "seat_without_holder"),
    ],
)
def test_a_table_that_cannot_play_is_told_why(kinds, paper, why):
    table = seeded_table()
    seat(table, kinds, Rules(paper=paper))
    assert refusal(lambda: start(table)) == why


def test_a_written_blank_is_dealt_in_that_game_and_an_empty_one_never():
    table = Table(Household(Database(None)))
    seat(table, [Kind.PHONE] * 3, Rules(rounds=1))
    table.arrange(lambda seating: replace(seating, blanks=("A pony", "", "A kite")))
    start(table)
    assert len(set(dealt(table))) == 15
    assert {"A pony", "A kite"} <= set(dealt(table))
    assert "" not in dealt(table)
    play_until(table, "end")
    assert table.seating.blanks == ("", "", "")


def test_rematches_go_on_through_the_deck_also_after_a_restart():
    db, seen = Database(None), []
    for _ in range(6):
        table = Table(Household(db))
        seat(table, [Kind.PHONE] * 4)
        start(table)
        seen += dealt(table)
        play_for_table(table, Move("abandon", table.view.turn))
    assert len(set(seen)) == 6 * 48


def test_the_ending_stays_until_every_person_wants_a_rematch_and_then_keys_go_to_zero():
    table = seeded_table()
    key, phone, _ = seat(table, [Kind.KEY, Kind.PHONE, Kind.BOT], Rules(rounds=1))
    play_until(table, "end")
    do(table, key, "rematch")
    assert table.view.phase == "end"
    do(table, phone, "rematch")
    assert table.view is None
    assert (prompt_of(table, key).ask.name, table.names) == ("zero", ["Maja", "Ola", "Pixel"])
