"""Wishes out of rows of cells, however the columns are laid out."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

from wishkey.decks.importing import vocabulary
from wishkey.decks.importing.columns import (
    CategoryColumns,
    Layout,
    WishColumn,
    inferred_layout,
    named_layout,
    worded_columns,
)
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.sheet import TOP, Row
from wishkey.decks.importing.text_file import read_list, without_marks

_REST_OF_SENTENCE = re.compile(r"(?: \S+){2,}")


def read_table(
    rows: Sequence[Row], draft: Draft, *, separator: str = "", category: str | None = None
) -> None:
    """Add a table's wishes. `category` is for those that the table gives none.

    `separator` is what parted the cells, if they come from text, where one may belong to a wish.
    """
    first_wide = next((row for row in rows if len(row.filled()) > 1), None)
    if first_wide is None:
        read_list([(row.number, str(row)) for row in rows], draft, category)
        return
    layout = named_layout(rows) or inferred_layout(rows)
    if layout is None:
        raise draft.refusal("deck_unclear_columns", first_wide.number, str(first_wide))

    start = layout.header.number + 1 if layout.header else _first_wish(rows)
    for row in rows[: TOP + 1]:
        if row.number < start and row is not layout.header and not _is_header(row):
            draft.warn("title", row.number, str(row))
    body = [row for row in rows if row.number >= start]
    _warn_of_unread_columns(layout, layout.header or first_wide, body, draft)
    if isinstance(layout, CategoryColumns):
        _read_category_columns(layout, body, draft)
    else:
        _read_wish_column(layout, body, draft, separator, category)


def has_header(rows: Sequence[Row]) -> bool:
    layout = named_layout(rows) or inferred_layout(rows)
    return bool(layout and layout.header) or any(map(_is_header, rows[:TOP]))


def _is_header(row: Row) -> bool:
    return vocabulary.heads_wishes(str(row))


def _first_wish(rows: Sequence[Row]) -> int:
    """Return the row below the titles. A lone cell may also be a wish without a category."""
    start = rows[0].number
    for row, below in pairwise(rows[:TOP]):
        if len(row.filled()) > 1:
            break
        is_named = _is_header(row) or vocabulary.mentions_list(str(row))
        if is_named or below.number > row.number + 1 or str(row).startswith("#"):
            start = below.number
    return start


def _read_category_columns(layout: CategoryColumns, body: Sequence[Row], draft: Draft) -> None:
    width = max(layout.header.filled()) + 1
    for row in body:
        if max(row.filled()) >= width:
            raise draft.refusal("deck_extra_cell", row.number, str(row))
    for place, category in layout.categories.items():
        for line in without_marks([(row.number, row.cell(place)) for row in body]):
            if line.text != category:  # a header is repeated on each printed page
                draft.add(line.row, line.text, category)


def _read_wish_column(
    layout: WishColumn, body: Sequence[Row], draft: Draft, separator: str, category: str | None
) -> None:
    header = layout.header
    width = len(header.cells) if header else _usual_width(layout, body)
    for row in body:
        if header and row.cells == header.cells:
            continue
        if separator and len(row.cells) > width:
            row = _rejoined(row, layout, width, separator, draft)
        if header and separator in (",", ";") and _runs_on(row, layout.category, header):
            raise draft.refusal("deck_unclear_category", row.number, row.cell(layout.category))
        if not row.cell(layout.text):
            draft.warn("no_wish", row.number, str(row))
        draft.add(row.number, row.cell(layout.text), row.cell(layout.category) or category)


def _warn_of_unread_columns(layout: Layout, header: Row, body: Sequence[Row], draft: Draft) -> None:
    read = (layout.text, layout.category) if isinstance(layout, WishColumn) else layout.categories
    for place, column in worded_columns(body).items():
        name = header.cell(place)
        if name and place not in read and column.holds_prose:
            draft.warn("unread_column", header.number, name)


def _usual_width(layout: WishColumn, body: Sequence[Row]) -> int:
    needed = max(layout.text, layout.category or 0) + 1
    return max(needed, mode(len(row.cells) for row in body)) if body else needed


def _runs_on(row: Row, category: int | None, header: Row) -> bool:
    """Does the category read like the rest of a sentence, as in "Bake bread, cakes and buns"?"""
    if (
        category is None
        or not row.cell(category)
        or any(cell.startswith(" ") for cell in header.cells)
    ):
        return False
    is_phrase = _REST_OF_SENTENCE.fullmatch(row.cells[category]) and row.cell(category)[0].islower()
    return bool(is_phrase) and not vocabulary.category_named(row.cell(category))


def _rejoined(row: Row, layout: WishColumn, width: int, separator: str, draft: Draft) -> Row:
    """Mend a row that is wider than the others, as when a wish has a comma but no quotes."""
    surplus = max(row.filled()) + 1 - width
    if surplus <= 0:
        return row
    start, end = layout.text, layout.text + surplus + 1
    cells = row.cells
    mended = Row(row.number, [*cells[:start], separator.join(cells[start:end]), *cells[end:]])
    for reading in (mended, row):
        if vocabulary.category_named(reading.cell(layout.category)):
            return reading
    raise draft.refusal("deck_extra_cell", row.number, str(row))
