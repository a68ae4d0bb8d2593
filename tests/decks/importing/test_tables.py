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
    guesses = [("column", 2)] if header[0] == "What we long for" else []
    assert warned(*saved([header, *BODY])) == guesses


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
    "categories", [["Toys", "Pets", "Toys"], ["Idea", "Dream", "Idea"], ["Fun", "Fun", "Fun"]]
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


def test_a_cell_beyond_the_category_columns_is_a_wish_without_one(cards, saved):
    rows = [["Pink", "Green"], ["Fly a kite", "Own a pony"], ["Swim", "Gold", "Sing a song"]]
    assert cards(*saved(rows))[-1] == ("Sing a song", None)


@pytest.mark.parametrize(
    "rows",
    [
        [["Fly a big red kite", "Own a small grey pony"], ["Swim in a lake", "Sing in a choir"]],
        [["Food", "Toys"], ["Pizza", "Lego"]],
        [["Home", "Food"], ["Eat together", "Tacos"], ["Camp", "Pizza"]],
        [["Fly a kite", "Own a pony"], ["Swim in the deep sea", "Sing in a big choir"]],
    ],
)
def test_columns_that_could_be_either_are_a_guess(guessed, saved, rows):
    assert "column" in guessed(*saved(rows))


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
def test_columns_with_an_equal_claim_are_asked_about(cards, guessed, saved, columns):
    file = saved(filled(**columns))
    assert guessed(*file)["column"] == cards(*file)[0][0]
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


def test_a_lone_word_over_one_column_of_sentences_is_asked_about(guessed, saved):
    assert guessed(*saved([["Sommerferie"], *zip(TEXTS)])) == {"header": "Sommerferie"}


@pytest.mark.parametrize("header", [["Navn", "Mitt ønske"], ["Who", "Date"]])
def test_people_are_only_guessed_to_be_wishes(guessed, saved, header):
    assert guessed(*saved([header, ["Ida", ""], ["Per", ""]]))["column"] == "Ida"


@pytest.mark.parametrize("category", [None, "pink", "Toys"])
@pytest.mark.parametrize("stem", ["Wish", "Card", "Ønske nummer"])
def test_numbered_wishes_are_no_header(cards, saved, stem, category):
    rows = [(f"{stem} {number}", category) for number in range(1, 6)]
    assert cards(*saved([row[: 1 + bool(category)] for row in rows])) == rows


PEOPLE = ["Grandma Elizabeth", "Uncle Christopher", "Cousin Alexandra"]


@pytest.mark.parametrize("wishes", [["A cat", "A boat", "Skis"], ["Cat", "Boat", "Skis"]])
def test_long_names_are_never_taken_for_the_wishes_unasked(cards, guessed, saved, wishes):
    rows = list(zip(PEOPLE, wishes, strict=True))
    assert cards(*saved([["Name", "What I want"], *rows])) == [(wish, None) for wish in wishes]
    assert "column" in guessed(*saved([["Name", "Hoping for"], *rows]))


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
    assert draft.questions["column"].quote == "a pony"


@pytest.mark.parametrize("others", [["Toys", "Pets", "Trips"], ["xKqzPw", "bRtyAe", "QmzoPu"]])
def test_a_column_that_never_repeats_is_no_category_unless_chosen(cards, warned, saved, others):
    file = saved([*zip(others, TEXTS, strict=True)])
    assert cards(*file) == [(text, None) for text in TEXTS]
    assert ("unread_column", 1) in warned(*file)
    assert cards(*file, category="1") == [*zip(TEXTS, others, strict=True)]


@pytest.mark.parametrize("header", [["Toy", "Price", "Details"], ["Lahja", "Hinta", "Huomautus"]])
def test_remarks_after_a_price_are_not_the_wishes(cards, guessed, warned, saved, header):
    rows = [
        ["Drum", 20, "Not too loud"],
        ["Yo-yo", 4, "One that glows"],
        ["Skis", 90, "Used are fine"],
    ]
    assert cards(*saved([header, *rows])) == [("Drum", None), ("Yo-yo", None), ("Skis", None)]
    assert guessed(*saved([header, *rows]))["column"] == "Drum"
    assert ("unread_column", 1) in warned(*saved([header, *rows]))


def test_a_repeating_column_under_an_unknown_header_is_guessed_to_be_the_category(
    cards, guessed, saved
):
    groups = ["Eläimet", "Matkat", "Matkat"]
    file = saved([["Luokka", "Toive", "Näytä"], *zip(groups, TEXTS, ["On"] * 3, strict=True)])
    assert cards(*file) == [*zip(TEXTS, groups, strict=True)]
    assert guessed(*file).keys() == {"header", "column", "category"}


def test_an_unknown_word_over_one_column_is_asked_about(cards, guessed, saved):
    file = saved([["Toive"], ["Rumpu"], *zip(TEXTS)])
    assert guessed(*file) == {"header": "Toive"}
    assert cards(*file, header="yes")[0] == ("Rumpu", None)


@pytest.mark.parametrize("total", ["Total", "Grand total:", "SUM", "I alt"])
def test_a_row_of_totals_is_left_out_as_a_guess(cards, guessed, saved, total):
    file = saved([["Wish", "Price"], ["Drum", 20], ["Skis", 90], [total, 110]])
    assert cards(*file) == [("Drum", None), ("Skis", None)]
    assert guessed(*file) == {"headings": total}
    assert cards(*file, headings="no")[-1] == (total, None)


@pytest.mark.parametrize("mark", ["", "- "])
@pytest.mark.parametrize("beside", [[], [1]])
def test_each_line_of_a_cell_may_be_a_wish(cards, guessed, saved, mark, beside):
    cell = "\n".join(mark + text for text in TEXTS[1:])
    file = saved([["Wish", *(["No"] * len(beside))], [TEXTS[0], *beside], [cell, *beside]])
    assert cards(*file) == [(text, None) for text in TEXTS]
    assert guessed(*file) == {"lines": TEXTS[1]}
    assert len(cards(*file, lines="no")) == 2


def test_a_column_of_text_is_named_however_short_its_words_or_late_its_start(warned):
    rows = [f"Wish no {n}," + "Ida" * (n > 600) for n in range(700)]
    assert warned("\n".join(["Wish,Who", *rows]), "a.csv") == [("unread_column", 1)]


@pytest.mark.parametrize("last", [["A big red bike", "A trip to Rome"], ["Lego", "Skis"]])
def test_a_name_may_be_followed_by_several_wishes(cards, guessed, warned, saved, last):
    file = saved([["Maja", "A pony", "Roller skates"], ["Ola", *last]])
    assert cards(*file) == [(text, None) for text in ["A pony", "Roller skates", *last]]
    assert guessed(*file)["column"] == "A pony"
    assert ("unread_column", 1) in warned(*file)
