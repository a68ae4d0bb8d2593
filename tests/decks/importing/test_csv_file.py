import csv
import io

import pytest

CARDS = [
    ("Lære å stå på hendene", "purple"),
    ("Bake bread, cakes; and buns", "orange"),
    ('See "Hamlet" in Tromsø', "pink"),
    ("Ride the night train", "Travel"),
    ("Own a tiny island", None),
]


def table(rows, separator=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **options).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("header", [[], [("text", "category")]])
@pytest.mark.parametrize("filename", ["deck.csv", "deck.txt", "pasted"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_any_usual_separator_gives_the_same_cards(cards, separator, header, filename, quoting):
    assert cards(table(header + CARDS, separator, quoting=quoting), filename) == CARDS


def test_excel_may_declare_the_separator(cards):
    assert cards("sep=:\n" + table(CARDS, ":"), "deck.csv") == CARDS


def test_a_markdown_table_is_a_table(cards):
    text = "| Wish | Colour |\n|:--|---|\n| Fly, high | pink |\n| Swim | |"
    assert cards(text) == [("Fly, high", "pink"), ("Swim", None)]


def test_spaces_around_cells_and_quotes_are_nothing(cards):
    text = 'wish , category\n "Fly, high" , pink\nSwim, water sports '
    assert cards(text, "deck.csv") == [("Fly, high", "pink"), ("Swim", "water sports")]


def test_a_line_break_within_quotes_stays_in_its_cell_and_row(cards, warned):
    text = 'text,category\n"Fly\nhigh",pink\nFly high,pink'
    assert cards(text, "deck.csv") == [("Fly high", "pink")]
    assert warned(text, "deck.csv") == [("lines_no", 2), ("repeat", 3)]


def test_quotes_that_do_not_enclose_a_cell_are_part_of_the_wish(cards):
    text = 'text,category\n"Hamlet" on stage,pink\nA 60" screen,green'
    assert cards(text, "deck.csv") == [('"Hamlet" on stage', "pink"), ('A 60" screen', "green")]


def test_an_unclosed_quote_is_refused_and_swallows_nothing(refused):
    assert refused('text,category\n"Fly,pink\n"Swim",pink', "deck.csv") == ("open_quote", 2)


@pytest.mark.parametrize("header", ["", "wish\n"])
def test_one_column_may_be_quoted_or_not(cards, header):
    text = header + '"Sing, dance and play"\nBake bread, cakes and buns\nFly'
    wishes = ["Sing, dance and play", "Bake bread, cakes and buns", "Fly"]
    assert cards(text, "deck.csv") == [(wish, None) for wish in wishes]


def test_empty_columns_after_the_wishes_are_nothing(cards):
    assert cards("Fly, high;;\n;;\nSwim;;", "deck.csv") == [("Fly, high", None), ("Swim", None)]


def test_an_unquoted_comma_is_mended_when_a_known_category_follows(cards):
    text = "text,category\nBake bread, cakes, buns,orange\nFly,pink"
    assert cards(text, "deck.csv") == [("Bake bread, cakes, buns", "orange"), ("Fly", "pink")]


def test_an_unquoted_comma_is_mended_without_a_header_too(cards):
    text = "Swim in a lake,pink\nBake bread, cakes,orange\nFly a kite,pink"
    assert cards(text, "deck.csv")[1] == ("Bake bread, cakes", "orange")


def test_a_category_typed_after_a_comma_and_a_space_is_a_category(cards):
    assert cards("Fly a kite, pink\nA pony, Skatter") == [
        ("Fly a kite", "pink"),
        ("A pony", "green"),
    ]


def test_spaced_headers_of_own_categories_part_the_columns(cards):
    text = "Sport, Food\nRun a race, Bake a cake\nWin a cup"
    assert cards(text, "deck.csv") == [
        ("Run a race", "Sport"),
        ("Win a cup", "Sport"),
        ("Bake a cake", "Food"),
    ]


@pytest.mark.parametrize(
    ("text", "warning", "last"),
    [
        ("Sing, dance\nRun, jump", ("separator_none", 1), "Run, jump"),
        ("See Rome, Italy\nSee Oslo, Norway", ("separator_none", 1), "See Oslo, Norway"),
        ("Fly a kite\nSwim\nRide a train,Travel", ("separator_none", 3), "Ride a train,Travel"),
        ("text,category\nFly,pink\nBake bread, cakes,Food", ("runs_on", 3), "Bake bread, cakes"),
        ("text,category\nFly,pink\nBake it, then eat it", ("runs_on", 3), "Bake it, then eat it"),
    ],
)
def test_a_comma_that_could_be_either_stays_with_a_warning(cards, warned, text, warning, last):
    assert cards(text, "deck.csv")[-1][0] == last
    assert warning in warned(text, "deck.csv")


def test_an_unquoted_comma_is_mended_after_a_category_too(cards):
    text = "category,text\npink,Fly\norange,Bake bread, cakes"
    assert cards(text, "deck.csv") == [("Fly", "pink"), ("Bake bread, cakes", "orange")]


def test_a_header_settles_what_a_comma_is(cards):
    assert cards("Wish\nSing, dance\nRun, jump", "deck.csv")[0] == ("Sing, dance", None)
    assert cards("Wish,Category\nSing, dance\nRun, jump", "deck.csv")[0] == ("Sing", "dance")


def test_a_number_after_a_tab_is_a_column(cards):
    assert cards("A drum\t20\nNew skis\t90") == [("A drum", None), ("New skis", None)]


def test_a_comma_in_every_pasted_line_is_asked_about(guessed):
    assert "separator" in guessed("Maja, A pony, Roller skates\nOla, A drum, New skis")
