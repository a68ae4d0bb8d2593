"""Layouts, each tried as CSV and as a workbook."""

import csv
import io

import pytest

CARDS = [("Fly a kite", "pink"), ("Own a pony", "green"), ("Ride a night train", "Travel")]
BODY = [list(card) for card in CARDS]


@pytest.fixture(params=["csv", "xlsx"])
def saved(request, workbook):
    """Return (content, filename) for rows."""

    def saved(rows):
        if request.param == "xlsx":
            return workbook(Sheet1=rows), "deck.xlsx"
        out = io.StringIO()
        csv.writer(out).writerows(rows)
        return out.getvalue(), "deck.csv"

    return saved


@pytest.mark.parametrize(
    "header",
    [
        ["text", "category"],
        [" WISH ", "Colour:"],
        ["Ønske", "KATEGORI"],
        ["tekst", "farge"],
        ["wish_text", "categoryName"],
        ["Activity", "Type"],
        ["What we long for", "Category (optional)"],
        ["Wish", "Pile"],
    ],
)
def test_a_header_may_be_in_either_language_and_any_case(cards, warned, saved, header):
    assert cards(*saved([header, *BODY])) == CARDS
    assert warned(*saved([header, *BODY])) == []


@pytest.mark.parametrize("header", [[], [["category", "text"]]])
def test_the_category_may_come_first(cards, saved, header):
    assert cards(*saved(header + [row[::-1] for row in BODY])) == CARDS


@pytest.mark.parametrize("header", [[], [["No.", "Wish", "Category", "Added"]]])
def test_numbers_and_dates_beside_the_wishes_are_ignored(cards, saved, header):
    rows = [[number, *row, "2025-03-01"] for number, row in enumerate(BODY, start=1)]
    assert cards(*saved(header + rows)) == CARDS


def test_the_wish_header_wins_over_a_name_column(cards, saved):
    rows = [["Name", "Wish"], ["Maja", "Fly a kite"], ["Ola", "Own a pony"]]
    assert cards(*saved(rows)) == [("Fly a kite", None), ("Own a pony", None)]


def test_a_column_of_sentences_is_not_left_out_in_silence(cards, warned, saved):
    rows = [["Wish", "Category", "Why"], *([*row, f"I dream of {row[0]}"] for row in BODY)]
    assert cards(*saved(rows)) == CARDS
    assert warned(*saved(rows)) == [("unread_column", 1)]


@pytest.mark.parametrize("header", [[], [["Wish", "Category"]]])
def test_titles_empty_rows_and_empty_columns_are_passed(cards, warned, saved, header):
    rows = [["Summer 2025"], [], *header, BODY[0], ["", " "], *BODY[1:]]
    indented = [["", *row] for row in rows]
    assert cards(*saved(indented)) == CARDS
    assert warned(*saved(indented)) == [("title", 1)]


def test_a_first_wish_without_a_category_is_no_title(cards, saved):
    assert cards(*saved([["Meet a whale"], *BODY])) == [("Meet a whale", None), *CARDS]


def test_a_repeated_header_is_no_wish(cards, saved):
    header = ["Wish", "Category"]
    assert cards(*saved([header, BODY[0], header, *BODY[1:]])) == CARDS


def test_a_header_of_unknown_words_is_known_by_the_rows_below(cards, saved):
    assert cards(*saved([["Wunsch", "Farbe"], *BODY[:2]])) == CARDS[:2]


@pytest.mark.parametrize(
    "categories", [["Toys", "Pets", "Trips"], ["Idea", "Dream", "Idea"], ["Fun", "Fun", "Fun"]]
)
def test_own_categories_need_no_header(cards, saved, categories):
    rows = [(text, category) for (text, _), category in zip(CARDS, categories, strict=True)]
    assert cards(*saved(rows)) == rows


def test_a_row_without_a_wish_is_reported(warned, saved):
    assert warned(*saved([["Wish", "Category"], ["", "pink"], *BODY])) == [("no_wish", 2)]


@pytest.mark.parametrize(
    ("header", "categories"),
    [
        (["Lilla", "FAMILY", "Skatter"], ["purple", "orange", "green"]),
        (["Dreams", "Goals", "Good food"], ["Dreams", "Goals", "Good food"]),
        (["Random", "Purple", "Winter"], ["Random", "purple", "Winter"]),
    ],
)
def test_each_category_may_have_a_column_of_its_own_length(cards, saved, header, categories):
    rows = [
        ["Our wishes"],
        [*header, "Notes"],
        ["Win a big race", " Eat together daily", "Bake a tall cake", "ask Ola"],
        ["Write a long book", "", "Grow a pumpkin"],
        ["Learn to juggle"],
    ]
    first, second, third = categories
    assert cards(*saved(rows)) == [
        ("Win a big race", first),
        ("Write a long book", first),
        ("Learn to juggle", first),
        ("Eat together daily", second),
        ("Bake a tall cake", third),
        ("Grow a pumpkin", third),
    ]


def test_a_cell_beyond_the_category_columns_is_refused(refused, saved):
    rows = [["Pink", "Green"], ["Fly a kite", "Own a pony"], ["Swim", "Gold", "Sing a song"]]
    assert refused(*saved(rows)) == ("extra_cell", 3)


@pytest.mark.parametrize(
    "rows",
    [
        [["Fly a big red kite", "Own a small grey pony"], ["Swim in a lake", "Sing in a choir"]],
        [["Food", "Toys"], ["Pizza", "Lego"]],
        [["Home", "Food"], ["Eat together", "Tacos"], ["Camp", "Pizza"]],
        [["Fly a kite", "Own a pony"], ["Swim in the deep sea", "Sing in a big choir"]],
    ],
)
def test_columns_that_could_be_either_are_refused(refused, saved, rows):
    assert refused(*saved(rows)) == ("unclear_columns", 1)
