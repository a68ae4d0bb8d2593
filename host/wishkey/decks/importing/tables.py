"""Wishes out of a sheet, however its columns are laid out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import mode

from wishkey.decks.categories import category_named
from wishkey.decks.importing import columns
from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.language_columns import language_column, wording_columns
from wishkey.decks.importing.lines import cell_lines, is_sentence, lines_of
from wishkey.decks.importing.lists import read_list
from wishkey.decks.importing.sheet import TOP, Row, Sheet
from wishkey.decks.picture_column import add_with_picture, split_pictures

_REST_OF_SENTENCE = re.compile(r" [a-zæøå]\S*(?: \S+)+")
_KINDS_OF_ROW = {"task": "", "section": "heading", "note": "aside", "meta": "markup"}  # Todoist's
_NO_HEADER = Row(-1, [])


def read_sheet(sheet: Sheet, draft: Draft, category: str | None) -> None:
    """Add a sheet's wishes. `category` is for those that it gives none."""
    rows, header = sheet.rows, sheet.keys
    if not (first := header or next((row for row in rows if len(row.filled()) > 1), None)):
        read_list(rows, draft, category, is_column=sheet.separator != "\n")
        return
    lone = [row for row in rows if sheet.separator == "|" and len(row.cells) == 1]
    items = [line for line in lines_of(lone, draft) if line.marked and not is_sentence(line.text)]
    if len(items) > 1 and first.cells[0] == "":
        listed = {row.number: row for row in lone if row.number <= items[-1].row}
        read_list([*listed.values()], draft, category, is_column=False)  # beside a Markdown table
        rows = [row for row in rows if row.number not in listed]
    if not header:
        header, rows = _split_header(rows, first, draft)

    texts, pictures = split_pictures(header, rows, columns.text_columns(rows))
    codes = language_column(header, rows)
    texts = {at: one for at, one in texts.items() if at != codes}
    top = header if header.cells else first
    names = {at: one.cells[0] for at, one in texts.items()} | first.filled() | top.filled()
    offered = {str(at + 1): names[at] for at in sorted(names)}
    worded, is_sure = wording_columns(header, texts)
    wishes, is_sure = ([*worded], is_sure) if worded else columns.wish_columns(header, rows, texts)
    example = next(((r.number, r.cell(wishes[0])) for r in rows if r.cell(wishes[0])), (1, ""))
    if len(offered) > 1:
        best = [str(at + 1) for at in wishes]
        taken = draft.choose("column", offered, best, not is_sure and example)
        wishes = [int(number) - 1 for number in taken]
    worded = {at: worded[at] for at in worded if at in wishes} if {*wishes} <= {*worded} else {}
    label, is_sure = columns.category_column(header, wishes, texts)
    heads = [header.cell(at).rstrip("0123456789") or header.cell(at) for at in wishes]
    own = [n for n in heads if words.wish_rank(n) == words.NO or words.ends_with(n, "list_like")]
    is_wide = not worded and any(own) and (len(wishes) > 1 or category_named(heads[0]))
    if is_wide := is_wide and (label is None or not is_sure) and "category" not in draft.choices:
        label = None
    elif others := {n: name for n, name in offered.items() if int(n) - 1 not in wishes}:
        best = ["none" if label is None else str(label + 1)]
        taken = draft.choose("category", {"none": ""} | others, best, not is_sure and example)
        label = None if taken[-1] == "none" else int(taken[-1]) - 1
    for at in (at for at in texts if at not in (*wishes, label) and names[at] != "id"):
        draft.warn("unread_column", max(1, top.number), names[at], number=at + 1)
    body = Sheet(category or "", rows, sheet.separator, header, pictures=pictures, codes=codes)
    if is_wide:
        _read_columns(body, wishes, header, draft)
    elif rows:
        _read_rows(body, wishes, worded, label, draft)


def _split_header(rows: Sequence[Row], first: Row, draft: Draft) -> tuple[Row, list[Row]]:
    """Return the header and the rows below it, or below the titles if there is none."""
    found, is_sure = columns.find_header(rows)
    is_sure |= not found and any(map(category_named, first.cells))
    has_header = draft.agrees("header", bool(found), not is_sure and (first.number, str(first)))
    header = (found or first) if has_header else _NO_HEADER
    start = header.number + 1 or rows[0].number
    for row, below in pairwise([] if has_header else rows[: rows.index(first) + 1][:TOP]):
        is_named = words.means(str(row), "wish") or words.mentions(str(row), "title", "wish_list")
        if is_named or below.number > row.number + 1 or str(row).startswith("#"):
            start = below.number  # else it is a wish without a category
    for row in (row for row in rows[: TOP + 1] if row.number < start):
        is_header = row is header or words.means(str(row), "wish")
        draft.leave(row.number, str(row), "header" if is_header else "title")
    return header, [row for row in rows if row.number >= start]


def _read_columns(sheet: Sheet, places: Sequence[int], header: Row, draft: Draft) -> None:
    pictures = {row.number: row.cell(sheet.pictures) for row in sheet.rows}
    for place in places:
        category = draft.plain(header.cell(place))
        cells = [Row(row.number, [row.cell(place)]) for row in sheet.rows if row.cell(place)]
        for line in lines_of(cells, draft):
            if line.text != category:  # a header is repeated on each printed page
                add_with_picture(draft, line.row, line.text, category, "", pictures[line.row])


def _read_rows(
    sheet: Sheet,
    places: Sequence[int],
    worded: Mapping[int, str | None],
    labels: int | None,
    draft: Draft,
) -> None:
    """`worded` has the languages of the `places`, if they hold wordings of one wish."""
    header, section = sheet.keys or _NO_HEADER, sheet.name
    has_kinds = {"task"} <= {row.cell(labels) for row in sheet.rows} <= {"", *_KINDS_OF_ROW}
    has_bars = sheet.separator == "|" and header.cells[:1] == [""]
    for row, note in _rejoined(sheet, places, labels, "category" in draft.choices):
        if header.number and row.cells == header.cells:  # repeated on each printed page
            continue
        cells = {one: draft.plain(row.cell(at)) for at, one in worded.items() if row.cell(at)}
        language = next(iter(cells), None) or row.cell(sheet.codes) or None
        translations = {one: text for one, text in [*cells.items()][1:] if one}
        lines = (one for at in places for one in cell_lines(row, row.cell(at), draft))
        texts = [*cells.values()][:1] if translations else [*map(draft.plain, lines)]
        label, role = row.cell(labels), "" if texts else "no_wish"
        if has_kinds:
            label, role = "", _KINDS_OF_ROW.get(label, "")
        if has_bars and row.cell(0):  # it stands outside a Markdown table
            role, texts = "heading" if row.cells[0][0] == "#" else "aside", [str(row).strip("# ")]
        elif header.number and texts and len(texts[0]) < 15 and words.means(texts[0], "total"):
            role = "aside" if draft.agrees("headings", True, (row.number, texts[0])) else role
        section = "".join(texts) if role == "heading" else section
        category = draft.plain(label) or row.category or section
        if role:
            draft.leave(row.number, "".join(texts) or str(row), role, category)
        for text in () if role else texts:
            picture = row.cell(sheet.pictures)
            add_with_picture(
                draft, row.number, text, category, note, picture, language, translations
            )


def _rejoined(
    sheet: Sheet, places: Sequence[int], labels: int | None, is_chosen: bool
) -> Iterator[tuple[Row, str]]:
    """Yield each row and its note. A wish with a comma but no quotes runs on into other cells."""
    names, mark, start = (sheet.keys or _NO_HEADER).cells, sheet.separator, places[0]
    width = len(names) or max(*places, labels or 0, mode(len(r.cells) for r in sheet.rows) - 1) + 1
    is_tight = mark in (",", ";") and {name[:1] == " " for name in names} == {False}
    may_hide = is_tight and start + 1 in (labels, sheet.pictures) and not is_chosen  # in that cell
    for row in sheet.rows:
        cells = row.cells
        surplus = max(row.filled()) + 1 - width if mark and len(cells) > width else 0
        if may_hide and len(cells) > start + 1 and _REST_OF_SENTENCE.fullmatch(cells[start + 1]):
            surplus = max(surplus, 1)
        if surplus <= 0 or ((labels or 0) > start and category_named(row.cell(labels))):
            yield row, ""
        else:
            end = start + surplus + 1
            row = Row(row.number, [*cells[:start], mark.join(cells[start:end]), *cells[end:]])
            yield row, "" if category_named(row.cell(labels)) else "runs_on"
