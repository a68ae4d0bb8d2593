import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tools.drivers.seeded_table import play_until, seat
from wishkey.decks.deck import Deck
from wishkey.decks.packs import box_in
from wishkey.decks.shelf import Shelf
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.household.household import Household
from wishkey.refusal import Refusal
from wishkey.store import decks
from wishkey.store.database import Database
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Kind
from wishkey.table.seats import start
from wishkey.table.table import Table
from wishkey.wish import Wish

PONY, KITE = Wish("A pony", "green"), Wish("A kite", "Toys")


@pytest.fixture
def table():
    return Table(Household(Database(None)))


def dealt(table, players=3, rounds=3):
    seat(table, [Kind.SCREEN] * players, Rules(rounds))
    start(table)
    deals = table._game.setup.deals
    play_for_table(table, Move("abandon", table.view.turn))
    return [wish for deal in deals for hand in deal.hands for wish in hand]


def test_decks_in_play_are_mixed_with_no_wish_twice(table):
    first = box_in("en").wishes[0]
    table.household.shelf.own.keep(Deck("Ours", (PONY, Wish(first.text.upper()))))
    table.household.shelf.own.keep(Deck("Theirs", (Wish("a PONY"), KITE)))
    table.household.shelf.own.put_in_play(
        table.household.shelf.own.keep(Deck("Later", (Wish("Tacos"),))), False
    )
    assert len(table.household.shelf.pool("en").chosen) == 302
    assert table.household.shelf.pool("en").chosen["a pony"] == PONY


def test_a_small_deck_is_dealt_whole_and_topped_up_with_new_wishes_each_game(table):
    table.household.shelf.own.keep(Deck("Ours", (PONY, KITE)))
    table.household.shelf.put_builtin_in_play(False)
    first, second = dealt(table), dealt(table)
    assert set(first) & set(second) == {PONY, KITE}
    assert len(set(first)) == len(set(second)) == 45
    assert len({wish.category for wish in first}) > 3


def test_what_is_left_out_or_hidden_is_not_dealt_even_to_top_up(table):
    hurtful = box_in("en").wishes[0]
    table.household.shelf.own.keep(Deck("Ours", (PONY, KITE, Wish("Visit Gran", "orange"))))
    table.household.shelf.put_builtin_in_play(False)
    table.household.shelf.leave_out("orange", True)
    table.household.shelf.leave_out("Toys", True)
    table.household.shelf.hide(hurtful.text.upper(), True)
    wishes = {wish for _ in range(8) for wish in dealt(table, 8, 5)}
    assert {wish.category for wish in wishes} == {"purple", "pink", "green"}
    assert hurtful not in wishes


def test_with_too_few_wishes_left_the_game_does_not_start(table):
    for category in ("orange", "pink"):
        table.household.shelf.leave_out(category, True)
    with pytest.raises(Refusal, match="too_few_wishes") as caught:
        dealt(table, 8, 5)
    assert (caught.value.details, table.view) == ({"missing": 50}, None)


def test_editing_a_deck_changes_no_game_past_or_present(table):
    deck = table.household.shelf.own.keep(Deck("Ours", tuple(Wish(f"Wish {n}") for n in range(45))))
    table.household.shelf.put_builtin_in_play(False)
    seat(table, [Kind.SCREEN] * 3)
    play_until(table, "give", 2)
    for number in table.household.shelf.own.wishes(deck):
        table.household.shelf.own.edit_wish(deck, number, f"Changed {number}", "")
    resumed = Table(Household(table.household.db))
    play_until(resumed, "end")
    assert "Changed" not in str(resumed.record())


def test_a_second_deck_of_the_same_name_replaces_nothing(table):
    for wish in (PONY, KITE):
        table.household.shelf.own.keep(Deck("Ours", (wish,)))
    assert [(deck.name, deck.size) for deck in table.household.shelf.own.listed()] == [
        ("Ours", 1),
        ("Ours 2", 1),
    ]


@pytest.mark.parametrize(
    ("text", "why"),
    [(" ", "wish_empty"), ("a  PONY", "wish_repeated"), ("x" * 201, "wish_too_long")],
)
def test_a_wish_that_cannot_be_added_changes_nothing(table, text, why):
    deck = table.household.shelf.own.keep(Deck("Ours", (PONY,)))
    with pytest.raises(Refusal, match=why):
        table.household.shelf.own.add_wish(deck, text, "")
    assert list(table.household.shelf.own.wishes(deck).values()) == [PONY]


@pytest.mark.parametrize("seed", range(5))
def test_the_longest_unseen_are_dealt_first_so_no_game_repeats_the_last(seed):
    db, pile, rng = Database(None), [Wish(str(number)) for number in range(300)], Random(seed)
    games = [set(Shelf(db).draw(pile, 120, rng)) for _ in range(8)]
    assert {len(game) for game in games} == {120}
    for first, second, third in zip(games, games[1:], games[2:], strict=False):
        assert not second & third
        assert first | second | third == set(pile)


def test_a_database_of_the_first_release_goes_on_from_its_place_in_the_deck(tmp_path):
    released = Path(__file__).parents[1] / "store/released/schema-1.sqlite3"
    with closing(Database(Path(shutil.copy(released, tmp_path)))) as db:
        seen = [Wish(text) for text, _ in decks.dealt(db)]
        pile = [*seen, PONY, KITE]
        assert set(Shelf(db).draw(pile, 2, Random(0))) == {PONY, KITE}
        assert set(Shelf(db).draw(pile, len(seen), Random(0))) == set(seen) != set()


def test_a_removed_wish_comes_back_in_its_place_with_its_category_however_often_tapped(table):
    own = table.household.shelf.own
    deck = own.keep(Deck("Ours", (PONY, KITE)))
    _, kite = own.wishes(deck)
    for _ in range(2):
        own.remove_wish(deck, kite)
    own.add_wish(deck, "Tacos", "")
    assert "a kite" not in table.household.shelf.pool("en").chosen
    for _ in range(2):
        own.restore_wish(deck, kite)
    for shelf in (table.household.shelf, Shelf(table.household.db)):
        assert list(shelf.own.wishes(deck).values()) == [PONY, KITE, Wish("Tacos")]
        assert shelf.pool("en").chosen["a kite"] == KITE


def test_a_removed_wish_that_was_typed_again_does_not_come_back_twice(table):
    own = table.household.shelf.own
    deck = own.keep(Deck("Ours", (PONY,)))
    (pony,) = own.wishes(deck)
    own.remove_wish(deck, pony)
    own.add_wish(deck, "a pony", "")
    with pytest.raises(Refusal, match="wish_repeated"):
        own.restore_wish(deck, pony)


def test_a_hidden_wish_stays_hidden_when_reworded_and_no_other_does(table):
    deck = table.household.shelf.own.keep(Deck("Ours", (PONY, KITE)))
    table.household.shelf.put_builtin_in_play(False)
    table.household.shelf.hide("a PONY", True)
    for number, text in zip(
        table.household.shelf.own.wishes(deck), ("Ponies", "Kites"), strict=True
    ):
        table.household.shelf.own.edit_wish(deck, number, text, "")
    assert list(table.household.shelf.pool("en").chosen) == ["kites"]


def test_a_press_in_the_lobby_neither_reads_nor_mixes_the_decks_again(table):
    table.household.shelf.own.keep(Deck("Ours", (PONY, KITE)))
    pool, statements = table.household.shelf.pool("en"), []
    table.household.db.connection.set_trace_callback(statements.append)
    seat(table, [Kind.SCREEN] * 3)
    assert table.household.shelf.pool("en") is pool
    table.household.shelf.leave_out("Toys", True)
    assert "a kite" not in table.household.shelf.pool("en").chosen
    assert statements
    assert not [sql for sql in statements if "text, category FROM wishes" in sql]


def test_a_deck_that_is_broken_off_is_never_seen_and_leaves_nothing(table):
    own = table.household.shelf.own
    decks.add_wishes(
        table.household.db, decks.begin(table.household.db), [Wish("Left by a killed program")]
    )
    with pytest.raises(OSError), own.staging("Ours") as deck_id:
        own.extend(deck_id, [PONY])
        assert (own.listed(), len(table.household.shelf.pool("en").chosen)) == ([], 300)
        raise OSError
    assert table.household.db.value("SELECT count(*) FROM wishes") == 0


def test_two_decks_may_arrive_at_once(table):
    own = table.household.shelf.own
    with own.staging("Ours") as deck_id:
        own.extend(deck_id, [PONY])
        own.keep(Deck("Ours", (KITE,)))
        own.extend(deck_id, [KITE])
    assert [(deck.name, deck.size) for deck in own.listed()] == [("Ours 2", 2), ("Ours", 1)]
