import pytest

from tools.drivers.seeded_table import play_until, seat
from wishkey.decks.deck import Deck
from wishkey.decks.shelf import builtin
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.refusal import Refusal
from wishkey.store.database import Database
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Kind
from wishkey.table.seats import start
from wishkey.table.table import Table
from wishkey.wish import Wish

PONY, KITE = Wish("A pony", "green"), Wish("A kite", "Toys")


@pytest.fixture
def table():
    return Table(Database(None))


def dealt(table, players=3, rounds=3):
    seat(table, [Kind.SCREEN] * players, Rules(rounds))
    start(table)
    deals = table._game.setup.deals
    play_for_table(table, Move("abandon", table.view.turn))
    return [wish for deal in deals for hand in deal.hands for wish in hand]


def test_decks_in_play_are_mixed_with_no_wish_twice(table):
    first = builtin("en").wishes[0]
    table.shelf.own.keep(Deck("Ours", (PONY, Wish(first.text.upper()))))
    table.shelf.own.keep(Deck("Theirs", (Wish("a PONY"), KITE)))
    table.shelf.own.put_in_play(table.shelf.own.keep(Deck("Later", (Wish("Tacos"),))), False)
    assert len(table.shelf.pool("en").chosen) == 302


def test_a_small_deck_is_dealt_whole_and_topped_up_with_new_wishes_each_game(table):
    table.shelf.own.keep(Deck("Ours", (PONY, KITE)))
    table.shelf.put_builtin_in_play(False)
    first, second = dealt(table), dealt(table)
    assert set(first) & set(second) == {PONY, KITE}
    assert len(set(first)) == len(set(second)) == 45
    assert len({wish.category for wish in first}) > 3


def test_what_is_left_out_or_hidden_is_not_dealt_even_to_top_up(table):
    hurtful = builtin("en").wishes[0]
    table.shelf.own.keep(Deck("Ours", (PONY, KITE, Wish("Visit Gran", "orange"))))
    table.shelf.put_builtin_in_play(False)
    table.shelf.leave_out("orange", True)
    table.shelf.leave_out("Toys", True)
    table.shelf.hide(hurtful.text.upper(), True)
    wishes = {wish for _ in range(8) for wish in dealt(table, 8, 5)}
    assert {wish.category for wish in wishes} == {"purple", "pink", "green"}
    assert hurtful not in wishes


def test_with_too_few_wishes_left_the_game_does_not_start(table):
    for category in ("orange", "pink"):
        table.shelf.leave_out(category, True)
    with pytest.raises(Refusal, match="too_few_wishes") as caught:
        dealt(table, 8, 5)
    assert (caught.value.details, table.view) == ({"missing": 50}, None)


def test_editing_a_deck_changes_no_game_past_or_present(table):
    deck = table.shelf.own.keep(Deck("Ours", tuple(Wish(f"Wish {n}") for n in range(45))))
    table.shelf.put_builtin_in_play(False)
    seat(table, [Kind.SCREEN] * 3)
    play_until(table, "give", 2)
    for number in table.shelf.own.wishes(deck):
        table.shelf.own.edit_wish(deck, number, f"Changed {number}", "")
    resumed = Table(table.db)
    play_until(resumed, "end")
    assert "Changed" not in str(resumed.record())


def test_a_second_deck_of_the_same_name_replaces_nothing(table):
    for wish in (PONY, KITE):
        table.shelf.own.keep(Deck("Ours", (wish,)))
    assert [(deck.name, deck.size) for deck in table.shelf.own.listed()] == [
        ("Ours", 1),
        ("Ours 2", 1),
    ]


@pytest.mark.parametrize(
    ("text", "why"),
    [(" ", "wish_empty"), ("a  PONY", "wish_repeated"), ("x" * 201, "wish_too_long")],
)
def test_a_wish_that_cannot_be_added_changes_nothing(table, text, why):
    deck = table.shelf.own.keep(Deck("Ours", (PONY,)))
    with pytest.raises(Refusal, match=why):
        table.shelf.own.add_wish(deck, text, "")
    assert list(table.shelf.own.wishes(deck).values()) == [PONY]
