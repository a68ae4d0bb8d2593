import contextlib
import json
import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wishkey.decks.deck import LONGEST_ROW, MOST_BYTES, MOST_CELLS, MOST_COLUMNS, MOST_WISHES
from wishkey.decks.importing.reading import read_deck
from wishkey.refusal import Refusal
from wishkey.wish import LONGEST_WISH, tidy


@pytest.mark.parametrize(
    ("category", "names"),
    [
        ("purple", ["PURPLE", "Lilla", "achievements", "Bragder", "Achievements and life goals"]),
        ("orange", ["Orange", "oransje", "family", "FAMILIE", "Orange (family)"]),
        ("pink", ["pink.", "Rosa", "Adventures", "opplevelser", "Memorable experiences"]),
        ("green", ["green", "GRØNN", "Treasures", "skatter", "Grønn: skatter"]),
    ],
)
def test_the_four_categories_go_by_name_or_colour_in_either_language(cards, category, names):
    text = "wish;category\n" + "".join(f"Wish {n};{name}\n" for n, name in enumerate(names))
    assert [found for _, found in cards(text)] == [category] * len(names)


@pytest.mark.parametrize("name", ["Travel", "tRAVEL", "Green fingers", "Pink/green", "2025"])
def test_other_categories_are_kept_as_they_are(cards, name):
    assert cards(f"wish;category\nFly;{name}") == [("Fly", name)]


def test_a_repeat_in_any_case_or_spacing_is_dropped_with_a_warning(cards, warned):
    text = "Fly a kite\nSwim\nFLY  a kite"
    assert cards(text) == [("Fly a kite", None), ("Swim", None)]
    assert warned(text) == [("repeat", 3)]


def test_a_wish_may_reach_the_limit_but_not_pass_it(cards, refused):
    assert cards("å" * LONGEST_WISH) == [("å" * LONGEST_WISH, None)]
    assert refused("Fly\n\n" + "å" * (LONGEST_WISH + 1), "ours.txt") == ("long_wish", 3)


def test_a_category_as_long_as_a_wish_is_refused(refused):
    assert refused("wish;category\nFly;" + "x" * 41) == ("long_category", 2)


@pytest.mark.parametrize("join", ["\n".join, json.dumps])
def test_a_deck_may_reach_the_limit_but_not_pass_it(cards, refused, join):
    wishes = [f"Wish no {number}" for number in range(MOST_WISHES + 1)]
    assert len(cards(join(wishes[1:]))) == MOST_WISHES
    assert refused(join(wishes)) == ("too_many", None)


@pytest.mark.parametrize(
    ("piece", "count", "refusal"),
    [
        (b"x", MOST_BYTES + 1, "too_large"),
        (b"x,", MOST_CELLS + 2, "too_large"),
        (b"Fly\n", 2 * MOST_WISHES, "too_many"),
        (b'{"text": "Fly"}\n', 2 * MOST_WISHES, "too_many"),
    ],
)
def test_a_huge_file_is_refused(refused, piece, count, refusal):
    assert refused(piece * count) == (refusal, None)


@pytest.mark.parametrize(
    "text",
    [
        "Fly\n" + "x " * LONGEST_ROW,
        "wish,category\n" + "x," * (MOST_COLUMNS + 1),
        json.dumps(["Fly", "x " * LONGEST_ROW]),
        json.dumps(["Fly", dict.fromkeys(range(MOST_COLUMNS + 1), "x")]),
    ],
    ids=["line", "cells", "string", "fields"],
)
def test_a_huge_row_is_refused(refused, text):
    assert refused(text) == ("huge_row", 2)


def test_a_million_empty_rows_below_a_table_do_not_count(cards):
    assert cards("Fly;pink\n" + ";\n" * MOST_CELLS, "deck.csv") == [("Fly", "pink")]


@pytest.mark.parametrize("text", ["", " \n\n", "text,category\n", ",,\n,,\n", "Wish\n"])
def test_a_file_without_wishes_is_refused(refused, text):
    assert refused(text, "deck.csv") == ("empty", None)


@pytest.mark.parametrize(
    "data",
    [
        b"%PDF-1.4\n",
        b"{\\rtf1\\ansi Fly}",
        b"\xd0\xcf\x11\xe0\xa1\xb1",
        b"<!DOCTYPE html><p>Fly",
        random.Random(1).randbytes(2000),
    ],
    ids=["pdf", "rtf", "xls", "html", "noise"],
)
def test_other_kinds_of_file_are_refused_rather_than_read_as_wishes(refused, data):
    assert refused(data) == ("unknown_format", None)


@pytest.mark.parametrize("filename", ["Sommer.csv", "lists/Sommer.txt", "C:\\Lister\\Sommer.CSV"])
def test_a_deck_is_named_after_its_file(filename):
    assert read_deck(b"Fly", filename).name == "Sommer"


PIECES = [
    *',;\t|"\n\n\n []{}:#-',
    *("wish", "category", "Ideas", "Notes", "pink", "green", "Fly a kite", "Toys", "1.", "2", "**"),
]
JSON = st.recursive(
    st.sampled_from([None, 1, True, "", "Fly a kite", "pink"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["", "text", "category", "cards", "pink", "x"]), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | JSON.map(json.dumps),
    st.sampled_from(["pasted", "deck.csv", "deck.json"]),
)
@example('[{"pink": null}]', "pasted")
@example("; category-;{{", "pasted")
@example('[{"cards": {"green": "pink", "x": ""}, "": []}]', "pasted")
def test_any_text_gives_tidy_wishes_or_a_refusal(text, filename):
    with contextlib.suppress(Refusal):
        wishes = read_deck(text.encode(), filename).wishes
        assert all(wish.text and wish.text == tidy(wish.text) for wish in wishes)


def test_a_category_is_spelt_as_it_first_was(cards):
    assert cards("wish;category\nFly;Øyer\nSwim;ØYER") == [("Fly", "Øyer"), ("Swim", "Øyer")]


def test_an_answer_that_is_not_offered_is_refused_with_those_that_are():
    with pytest.raises(Refusal, match="deck_no_such_choice") as caught:
        read_deck(b"Wish,Who\nFly,Ida", "ours.csv", {"column": ["Text"]})
    assert caught.value.details["choices"] == "1 (Wish), 2 (Who)"
