"""Layouts, each tried as CSV and as a workbook."""

import csv
import io

import pytest

from wishkey.decks.importing.reading import read_draft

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
    assert refused(*saved(rows)) == ("unclear_column", 1)


TEXTS = ["Pet a llama", "Camp on a glacier", "Fly in a balloon"]
FILLINGS = {
    "W": TEXTS,
    "name": ["Ida Berg", "Per Olsen", "Eva Lund"],
    "time": ["2030-01-02 10:00", "2030-01-02 11:00", "2030-01-03 09:30"],
    "mail": ["ida@example.org", "per@example.org", "eva@example.org"],
    "why": [
        "Because it would be such fun",
        "I saw it once on the telly",
        "Nobody else has done it",
    ],
    "place": ["The big zoo", "Far up north", "Over the town"],
    "done": ["no", "no", "yes"],
}


def filled(**columns):
    """Return a header, and below each name the filling that it is given."""
    return [[*columns], *zip(*(FILLINGS[kind] for kind in columns.values()), strict=True)]


@pytest.mark.parametrize(
    "columns",
    [
        {"Tidsmerke": "time", "E-postadresse": "mail", "Navn": "name", "Hva ønsker du deg?": "W"},
        {"Name": "name", "Your biggest wish": "W"},
        {"Navn": "name", "Mitt ønske": "W", "Hvorfor": "why"},
        {"Who": "name", "Gift idea": "W", "Done": "done"},
        {"Wished by": "name", "Item": "W"},
        {"Activity": "W", "Location": "place"},
        {"Sted": "place", "Aktivitet": "W", "Kommentar": "why"},
        {"Title": "W", "Description": "why"},
        {"Name": "W", "Status": "done"},
        {"Who": "name", "Plan": "W", "When": "time"},
    ],
    ids=" ".join,
)
def test_the_wishes_are_told_from_what_is_kept_beside_them(cards, saved, columns):
    assert cards(*saved(filled(**columns))) == [(text, None) for text in TEXTS]


@pytest.mark.parametrize(
    "columns",
    [
        {"Beskrivelse": "why", "Navn": "W"},
        {"Name": "name", "Description": "W"},
        {"Name": "name", "Would like to": "W"},
        {"Goal": "why", "Activity": "W"},
        {"Last year's wish": "why", "What do you wish for?": "W"},
    ],
    ids=" ".join,
)
def test_columns_with_an_equal_claim_are_asked_about(cards, refused, saved, columns):
    file = saved(filled(**columns))
    assert refused(*file) == ("unclear_column", 1)
    for answer in ("2", [*columns][1].upper()):
        assert cards(*file, column=answer) == [(text, None) for text in TEXTS]


def test_numbered_columns_of_wishes_are_all_read(cards, saved):
    rows = [["Navn", "Ønske 1", "Ønske 2"], ["Ida", "En katt", "Ski"], ["Per", "En båt", ""]]
    assert cards(*saved(rows)) == [("En katt", None), ("Ski", None), ("En båt", None)]


def test_the_header_and_the_columns_can_be_told(cards, saved):
    file = saved([["Food", "Toys"], ["Pizza", "Lego"]])
    assert cards(*file, header="yes", column="1+2") == [("Pizza", "Food"), ("Lego", "Toys")]
    assert cards(*file, header="no", column="2", category="1")[0] == ("Toys", "Food")


def test_a_task_lists_sections_are_categories_and_its_notes_no_wishes(cards, saved):
    rows = [["TYPE", "CONTENT"], ["section", "Zoo"], ["task", TEXTS[0]], ["note", "Bring hay"]]
    assert cards(*saved(rows)) == [(TEXTS[0], "Zoo")]


def test_a_lone_word_over_one_column_of_sentences_is_asked_about(refused, saved):
    assert refused(*saved([["Sommerferie"], *zip(TEXTS)])) == ("unclear_header", 1)


@pytest.mark.parametrize("header", [["Navn", "Mitt ønske"], ["Who", "Date"]])
def test_people_are_no_wishes_for_want_of_others(refused, saved, header):
    assert refused(*saved([header, ["Ida", ""], ["Per", ""]])) == ("unclear_column", 1)


@pytest.mark.parametrize("category", [None, "pink", "Toys"])
@pytest.mark.parametrize("stem", ["Wish", "Card", "Ønske nummer"])
def test_numbered_wishes_are_no_header(cards, saved, stem, category):
    rows = [(f"{stem} {number}", category) for number in range(1, 6)]
    assert cards(*saved([row[: 1 + bool(category)] for row in rows])) == rows


PEOPLE = ["Grandma Elizabeth", "Uncle Christopher", "Cousin Alexandra"]


@pytest.mark.parametrize("wishes", [["A cat", "A boat", "Skis"], ["Cat", "Boat", "Skis"]])
def test_long_names_are_never_taken_for_the_wishes_unasked(cards, refused, saved, wishes):
    rows = list(zip(PEOPLE, wishes, strict=True))
    assert cards(*saved([["Name", "What I want"], *rows])) == [(wish, None) for wish in wishes]
    assert refused(*saved([["Name", "Hoping for"], *rows])) == ("unclear_column", 1)


def test_a_list_beside_a_markdown_table_is_read_too_but_not_remarks(cards):
    table = "| Who | Wish |\n|---|---|\n| Mia | Pizza for ever |\n"
    listed = "## Adventures\n- **Ride** a camel\n- Visit Legoland\n"
    both = {("Ride a camel", "pink"), ("Visit Legoland", "pink"), ("Pizza for ever", None)}
    assert set(cards(f"{listed}\n{table}")) == set(cards(f"{table}\n{listed}")) == both
    remarks = "- Prices are in kroner.\n- Ask Grandma first.\n"
    assert cards(f"{table}\n{remarks}") == [("Pizza for ever", None)]


def test_one_line_that_is_split_is_guessed_to_be_all_wishes():
    draft = read_draft(b"a pony, a boat, a trip to the moon", "pasted", {"separator": ["comma"]})
    assert [entry.text for entry in draft.entries] == ["a pony", "a boat", "a trip to the moon"]
    assert draft.questions["column"].is_open
