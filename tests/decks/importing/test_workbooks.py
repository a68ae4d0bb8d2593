import io
import zipfile
from datetime import datetime
from pathlib import Path

import pytest

from wishkey.decks.deck import MOST_BYTES
from wishkey.decks.importing.reading import read_deck
from wishkey.refusal import Refusal

SHEET = "xl/worksheets/sheet1.xml"
SAVED = Path(__file__).parent / "saved"  # by LibreOffice 7.4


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
    assert (cards(data), warned(data)) == ([("Fly", None)], [("list", 1), ("unread_sheet", 1)])


def test_hidden_and_empty_sheets_are_not_read(cards, workbook):
    assert cards(workbook(Empty=[], Ours=[["Fly"]], _Old=[["Swim"]])) == [("Fly", None)]


def test_a_refusal_names_the_sheet(workbook):
    with pytest.raises(Refusal) as caught:
        read_deck(workbook(Pink=[["Fly"]], Green=[[], ["x" * 201]]), "deck.xlsx")
    assert (caught.value.details["file"], caught.value.details["row"]) == ("deck.xlsx (Green)", 2)


def test_cells_of_any_type_become_text(cards, workbook):
    rows = [["Wish"], [1984], [datetime(2030, 5, 17)], ["Fly_x000D_\nhigh"], ["=fun"], ["'-4"]]
    texts = [text for text, _ in cards(workbook(Sheet=rows))]
    assert texts == ["1984", "2030-05-17", "Fly high", "=fun", "-4"]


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
        (SHEET, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]>', 1),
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


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_workbook_saved_by_libreoffice_reads_alike_in_each_format(cards, warned, ending):
    data = (SAVED / f"sommer.{ending}").read_bytes()
    family = ["Padle kano på Mjøsa", "Bake boller", "LEGO", "1984"]
    assert cards(data) == [*((text, "orange") for text in family), ("Taco hver dag", "Mat")]
    assert {("title", 1), ("repeat", 3), ("unread_column", 3)} <= {*warned(data)}
    assert cards(data, list="mat") == [("Taco hver dag", None)]


def test_a_second_list_without_a_header_is_named(cards, warned, workbook):
    data = workbook(Familie=[["Eat together"]], Mat=[["Taco"], ["Pizza"]])
    assert ("unread_sheet", 1) in warned(data)
    assert cards(data, list="1+2")[:2] == [("Eat together", "orange"), ("Taco", "Mat")]


def test_any_number_of_styles_and_fonts_is_passed_over(cards, workbook):
    run = b'<r><rPr><b/><sz val="9"/><rFont val="Arial"/></rPr><t>%s</t></r>'
    rows = b"".join(
        b'<row><c t="inlineStr"><is>%s%s</is></c></row>' % (run % b"Wish ", run % b"no %d" % n)
        for n in range(7_000)
    )
    data = rewritten(
        workbook(Sheet=[]), SHEET, lambda x: x.replace(b"</sheetData>", rows + b"</sheetData>")
    )
    styles = b"<xf/>" * 60_000 + b"</cellXfs>"
    data = rewritten(data, "xl/styles.xml", lambda xml: xml.replace(b"</cellXfs>", styles))
    assert cards(data) == [(f"Wish no {n}", None) for n in range(7_000)]


def test_sheets_that_share_one_part_are_refused(refused, workbook):
    data = workbook(A=[["Fly"]], B=[["Swim"]])
    data = rewritten(data, "xl/workbook.xml", lambda xml: xml.replace(b'"rId2"', b'"rId1"'))
    assert refused(data) == ("too_elaborate", None)


@pytest.mark.parametrize(
    ("rows", "cells", "refusal"), [(10**9, 1, "too_many"), (1, 10**9, "huge_row")]
)
def test_an_ods_row_or_cell_repeated_for_ever_is_refused(refused, rows, cells, refusal):
    row = (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'table:number-columns-repeated="{cells}"><text:p>Fly</text:p></table:table-cell>'
        "</table:table-row></table:table>"
    )
    data = (SAVED / "sommer.ods").read_bytes()
    data = rewritten(data, "content.xml", lambda x: x.replace(b"</table:table>", row.encode(), 1))
    assert refused(data)[0] == refusal
