"""The laptop's part in large text: whose it is, where words may break, and names that differ."""

from random import Random

import pytest

from scorekey.drawing.oled.size import size_of
from shared_rules import wire
from shared_rules.deal import cards_needed
from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.engine.moves import Move
from wishkey.engine.setup import Setup
from wishkey.household.household import Household
from wishkey.key_text import word_breaks
from wishkey.link.key_names import key_names
from wishkey.link.key_view import key_view
from wishkey.store import people
from wishkey.store.database import Database
from wishkey.table import seats
from wishkey.table.playing import play
from wishkey.table.seating import Holder, Kind
from wishkey.table.table import Table
from wishkey.wish import Wish


def sizes(table):
    return [key_view(table, one.holder).get("large", False) for one in table.seating.seats]


@pytest.fixture
def table():
    table = seeded_table()
    seat(table, [Kind.KEY] * 3, names=["Gran", "Ola", ""])
    return table


def test_large_text_is_one_players_and_changes_nobodys_turn(table):
    turns = [one.turn for one in table.seating.seats]
    seats.choose_text_size(table, 0, True)
    assert sizes(table) == sizes(Table(Household(table.household.db))) == [True, False, False]
    assert [one.turn for one in table.seating.seats] == turns


def test_it_follows_a_player_to_another_key_and_another_evening(table):
    seats.choose_text_size(table, 0, True)
    seats.swap(table, 0, 1)
    assert sizes(table) == [False, True, False]
    play_until(table, "end")
    table.reopen_lobby()
    seats.rename(table, 1, "Someone else")
    seats.sit(table, holder := Holder.new(Kind.KEY))
    assert sizes(table) == [False] * 4
    gran = people.find(table.household.db, "Gran")
    play(table, holder, Move("name", key_view(table, holder)["turn"], {"person": gran.id}))
    assert sizes(table) == [False, False, False, True]


def test_a_guests_stays_with_the_seat_until_they_get_a_name(table):
    seats.choose_text_size(table, 2, True)
    play_until(table, "end")
    table.reopen_lobby()
    assert sizes(table) == [False, False, True]
    for name in ("Grnadpa", "Grandpa"):
        seats.rename(table, 2, name)
        assert sizes(table) == [False, False, True]
    assert people.wants_large_text(table.household.db, people.find(table.household.db, "Grandpa"))


@pytest.mark.parametrize(
    ("language", "text", "large", "lines"),
    [
        ("nb", "Et verdensmesterskap!", True, ["Et", "verdensmester-", "skap!"]),
        ("en", "“Intergenerationalisations”", False, ["“Intergenerational-", "isations”"]),
        ("en", "Four generations", True, ["Four generations"]),
    ],
)
def test_a_long_word_is_parted_where_its_language_allows(language, text, large, lines):
    assert size_of(large).wrap(text, word_breaks([text], language)) == lines


@pytest.mark.parametrize("word", ["umenneskeliggjørelse", "€" * 20 + "menneske"], ids=["a", "€"])
def test_the_breaks_never_make_a_line_too_long(word):
    def deal(shelf, seating, language) -> Setup:
        texts = (" ".join(f"{word}{n}{m}" for m in range(9)) for n in range(cards_needed(5, 3)))
        wishes = [Wish(text[:200]) for text in texts]
        return Setup.shuffled("game", seating.rules, 5, wishes, Random(1))

    table = Table(Household(Database(None), "nb"), deal)
    holders = seat(table, [Kind.KEY] * 5, names=["€" * 19 + str(n) for n in range(5)])
    play_until(table, "give")
    view = {**key_view(table, holders[0]), "view": [2**30, 2**30], "large": True}
    assert view["breaks"]
    assert len(wire.encode(wire.TO_KEY, {**view, "refused": [2**30, "illegal_gifts"]})) <= 4096


@pytest.mark.parametrize(
    "names",
    [
        ("Grandmamma", "Grandmampa", "Ola"),
        ("Mohammed A", "Mohammed B", "Mohammed"),
        tuple("W" * 19 + last for last in "ABCDEFGH"),
        tuple("W" * n for n in range(4, 12)),
    ],
)
@pytest.mark.parametrize("large", [False, True])
def test_shortened_names_differ_in_either_size(names, large):
    assert len({size_of(large).name(name) for name in key_names(names).whole}) == len(names)
