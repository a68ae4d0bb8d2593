"""A written wish belongs to its writer."""

import pytest

from tools.drivers.seeded_table import seat, seeded_table
from wishkey.engine.moves import Move
from wishkey.table import blank_cards, lobby, seating, seats
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Holder, Kind

WISH = "A secret moat"


def table_with_a_wish(writer="Ben"):
    table = seeded_table()
    seat(table, [Kind.PHONE] * 3, names=[writer, "Ann", "Sam"])
    table.arrange(lambda old: blank_cards.write_own(old, 0, WISH))
    return table


def abandon(table):
    play_for_table(table, Move("abandon", table.view.turn))


def leave(table):
    seats.give_up(table, table.seating.seats[0].holder)


CHANGES = {
    "leaving": leave,
    "another phone": lambda table: seats.assign(table, 0, Holder.new(Kind.PHONE)),
    "a key": lambda table: seats.assign(table, 0, Holder.new(Kind.KEY)),
    "renaming": lambda table: seats.rename(table, 0, "Zoe"),
    "swapping": lambda table: seats.swap(table, 0, 1),
}


@pytest.mark.parametrize("in_game", [False, True])
@pytest.mark.parametrize("change", CHANGES)
def test_a_wish_does_not_stay_in_a_seat_that_changes_hands(change, in_game):
    table = table_with_a_wish()
    if in_game:
        seats.start(table)
    CHANGES[change](table)
    assert blank_cards.written(seating.load(table.household.db, 0)) == []


def test_a_wish_waits_while_a_bot_stands_in_but_not_once_its_writer_has_left():
    for has_left in (False, True):
        table = table_with_a_wish()
        ben = table.seating.seats[0].holder
        seats.start(table)
        seats.assign(table, 0, lobby.free_bot(table.seating))
        if has_left:
            seats.give_up(table, ben)
        abandon(table)
        assert blank_cards.written(table.seating) == ([] if has_left else [WISH])


def test_a_nameless_writer_keeps_the_wish_through_a_game_and_on_giving_a_name():
    table = table_with_a_wish(writer="")
    seats.start(table)
    abandon(table)
    seats.rename(table, 0, "ben")
    seats.rename(table, 0, "Ben")
    assert blank_cards.written(table.seating) == [WISH]


def test_a_wish_that_a_release_stored_in_a_keys_seat_is_not_dealt():
    table = table_with_a_wish()
    seating.save(table.household.db, 0, table.seating.with_seat(0, holder=Holder.new(Kind.KEY)))
    table.load()
    assert blank_cards.written(table.seating) == []
