"""Wishes out of a sheet, however its columns are laid out."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

from wishkey.decks.categories import category_named
from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.columns import find_header, layout_of, worded_columns
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.lists import is_sentence, lines_of, read_list
from wishkey.decks.importing.sheet import SAMPLE, TOP, Row, Sheet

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
        header = find_header(rows)
        header = (header or first) if draft.agrees("header", bool(header)) else _NO_HEADER
        start = header.number + 1 or _first_wish(rows)
        for row in (row for row in rows[: TOP + 1] if row.number < start):
            is_header = row is header or words.means(str(row), "wish")
            draft.leave(row.number, str(row), "header" if is_header else "title")
        rows = [row for row in rows if row.number >= start]

    texts, label, is_sure = layout_of(header, rows)
    if len(rows) == 1 and not (is_sure or header.cells):  # "a pony, a boat, a kite"
        texts, label = [*rows[0].filled()], None
    top = header if header.cells else first
    names = {at: text for row in [*rows[:SAMPLE][::-1], top] for at, text in row.filled().items()}
    offered = {str(at + 1): names[at] for at in sorted(names)}
    if len(offered) > 1:
        guess, unsure = [str(at + 1) for at in texts], Row(max(1, top.number), top.cells)
        texts = [int(n) - 1 for n in draft.choose("column", offered, guess, not is_sure and unsure)]
    heads = [header.cell(at).rstrip("0123456789") or header.cell(at) for at in texts]
    own = [n for n in heads if words.wish_rank(n) == words.NO or words.ends_with(n, "list_like")]
    is_wide = label is None and any(own) and (len(texts) > 1 or category_named(heads[0]))
    if is_wide := is_wide and "category" not in draft.choices:
        _read_columns(texts, header, rows, draft)
    elif offered := {n: name for n, name in offered.items() if int(n) - 1 not in texts}:
        guess = [str(label + 1) if label is not None and label not in texts else "none"]
        taken = draft.choose("category", {"none": ""} | offered, guess)[-1]
        label = None if taken == "none" else int(taken) - 1
    for at, column in worded_columns(rows).items():
        if column.is_prose and at not in (*texts, label) and "column" not in draft.choices:
            draft.warn("unread_column", max(1, top.number), names[at])
    if rows and not is_wide:
        _read_rows(Sheet(category or "", rows, sheet.separator, header), texts, label, draft)


def _first_wish(rows: Sequence[Row]) -> int:
    """Return the row below the titles. A lone cell may also be a wish without a category."""
    start = rows[0].number
    for row, below in pairwise(rows[:TOP]):
        if len(row.filled()) > 1:
            break
        is_named = words.means(str(row), "wish") or words.mentions(str(row), "title", "wish_list")
        if is_named or below.number > row.number + 1 or str(row).startswith("#"):
            start = below.number
    return start


def _read_columns(texts: Sequence[int], header: Row, body: Sequence[Row], draft: Draft) -> None:
    width = max(header.filled()) + 1
    wide = [row for row in body if max(row.filled(), default=0) >= width]
    if wide and "column" not in draft.choices:
        draft.doubt("extra_cell", wide[0].number, str(wide[0]))
    for place in texts:
        category = draft.plain(header.cell(place))
        for line in lines_of(
            [Row(r.number, [r.cell(place)]) for r in body if r.cell(place)], draft
        ):
            if line.text != category:  # a header is repeated on each printed page
                draft.add(line.row, line.text, category)


def _read_rows(sheet: Sheet, places: Sequence[int], labels: int | None, draft: Draft) -> None:
    header, mark, section = sheet.keys or _NO_HEADER, sheet.separator, sheet.name
    usual = mode(len(row.cells) for row in sheet.rows)
    width = len(header.cells) or max(*places, labels or 0, usual - 1) + 1
    has_kinds = {"task"} <= {row.cell(labels) for row in sheet.rows} <= {"", *_KINDS_OF_ROW}
    has_bars = mark == "|" and header.cells[:1] == [""]
    is_tight = mark in (",", ";") and {cell[:1] == " " for cell in header.cells} == {False}
    for row in (row for row in sheet.rows if not header.number or row.cells != header.cells):
        note, start = "", places[0]
        if mark and len(row.cells) > width and (surplus := max(row.filled()) + 1 - width) > 0:
            cells = list(row.cells)  # the wish may have a comma but no quotes
            cells[start : start + surplus + 1] = [mark.join(cells[start : start + surplus + 1])]
            readings = (Row(row.number, cells), row)
            named = [one for one in readings if category_named(one.cell(labels))]
            row, note = (named or readings)[0], "" if named else "extra_cell"
        elif is_tight and labels and _REST_OF_SENTENCE.fullmatch("".join(row.cells[labels:][:1])):
            note = "" if category_named(row.cell(labels)) else "runs_on"
        if note and "category" not in draft.choices:
            draft.doubt(note, row.number, str(row))
        texts = [draft.plain(text) for at in places if (text := row.cell(at))]
        role = _KINDS_OF_ROW.get(row.cell(labels), "") if has_kinds else "" if texts else "no_wish"
        if has_bars and row.cells[0].strip():  # it stands outside a Markdown table
            role, texts = "heading" if row.cells[0][0] == "#" else "aside", [str(row).strip("# ")]
        section = "".join(texts) if role == "heading" else section
        category = draft.plain("" if has_kinds else row.cell(labels)) or row.category or section
        if role:
            draft.leave(row.number, "".join(texts) or str(row), role, category)
        for text in () if role else texts:
            draft.add(row.number, text, category, note and "runs_on")
