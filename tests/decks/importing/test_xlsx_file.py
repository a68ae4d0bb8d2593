import io
import zipfile
from datetime import datetime

import pytest

from wishkey.decks.deck import MOST_BYTES
from wishkey.decks.importing.reading import read_deck
from wishkey.refusal import Refusal

SHEET = "xl/worksheets/sheet1.xml"


def rewritten(data, part, change):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if name == part else source.read(name))
    return out.getvalue()


def test_a_workbook_is_known_by_its_content(cards, workbook):
    assert cards(workbook(Ark1=[["- Fly, high"], ["- Swim"]]), "deck.csv") == [
        ("Fly, high", None),
        ("Swim", None),
    ]


def test_each_sheet_may_be_a_category(cards, workbook):
    data = workbook(Familie=[["Eat together"]], Skatter=[["A pony"]])
    assert cards(data) == [("Eat together", "orange"), ("A pony", "green")]
    data = workbook(Trips=[["See Rome"]], Sheet2=[["A pony"]])
    assert cards(data) == [("See Rome", "Trips"), ("A pony", None)]


@pytest.mark.parametrize(("title", "header"), [("Plans", [["Wish"]]), ("Notes", [])])
def test_a_sheet_of_something_else_is_left_out_with_a_warning(
    cards, warned, workbook, title, header
):
    data = workbook(**{title: [["Made by Maja"]], "Ours": [*header, ["Fly"]]})
    assert (cards(data), warned(data)) == ([("Fly", None)], [("unread_sheet", 1)])


def test_hidden_and_empty_sheets_are_not_read(cards, workbook):
    assert cards(workbook(Empty=[], Ours=[["Fly"]], _Old=[["Swim"]])) == [("Fly", None)]


def test_a_refusal_names_the_sheet(workbook):
    with pytest.raises(Refusal) as caught:
        read_deck(workbook(Pink=[["Fly"]], Green=[[], ["x" * 201]]), "deck.xlsx")
    assert (caught.value.details["file"], caught.value.details["row"]) == ("deck.xlsx (Green)", 2)


def test_cells_of_any_type_become_text(cards, workbook):
    rows = [["Wish"], [1984], [datetime(2030, 5, 17)], ["Fly_x000D_\nhigh"], ["=fun"]]
    texts = [text for text, _ in cards(workbook(Sheet=rows))]
    assert texts == ["1984", "2030-05-17", "Fly high", "=fun"]


def test_a_calculated_formula_gives_its_value(cards, workbook):
    cell = b'<c r="A1" t="str"><f>UPPER("fly")</f><v>FLY</v></c>'
    data = rewritten(
        workbook(Sheet=[[1]]), SHEET, lambda xml: xml.replace(b'<c r="A1" t="n"><v>1</v></c>', cell)
    )
    assert cards(data) == [("FLY", None)]


def test_a_wrongly_recorded_size_loses_no_rows(cards, workbook):
    data = workbook(Sheet=[["Fly"], ["Swim"]])
    data = rewritten(data, SHEET, lambda xml: xml.replace(b'ref="A1:A2"', b'ref="A1:A1"'))
    assert len(cards(data)) == 2


def test_a_workbook_that_unpacks_past_the_limit_is_refused(refused, workbook):
    data = rewritten(workbook(Sheet=[["Fly"]]), SHEET, lambda xml: xml + b" " * MOST_BYTES)
    assert len(data) < MOST_BYTES / 100
    assert refused(data, "deck.xlsx") == ("too_large", None)


@pytest.mark.parametrize(
    ("part", "end", "tag", "times"),
    [
        (SHEET, b"</row>", b"<c/>", 600_000),
        (SHEET, b"</worksheet>", b"<mergeCell/>", 60_000),
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>", 60_000),
    ],
)
def test_a_small_workbook_of_endless_tags_is_refused(refused, workbook, part, end, tag, times):
    data = rewritten(workbook(Sheet=[["Fly"]]), part, lambda x: x.replace(end, tag * times + end))
    assert refused(data, "deck.xlsx") == ("too_elaborate", None)


def test_a_damaged_workbook_is_refused(refused, workbook):
    data = workbook(Sheet=[["Fly"]])
    assert refused(data[:-100], "deck.xlsx") == ("damaged", None)
    assert refused(rewritten(data, SHEET, lambda xml: xml[:-30]), "deck.xlsx") == ("damaged", None)


def test_another_kind_of_zip_file_is_refused(refused):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    assert refused(out.getvalue(), "deck.docx") == ("unknown_format", None)
