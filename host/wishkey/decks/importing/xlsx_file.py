"""Wishes out of an Excel workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from datetime import datetime, time

import openpyxl
from openpyxl.utils.escape import unescape

from wishkey.decks.deck import MOST_BYTES, MOST_ROWS, too_large, too_many_wishes
from wishkey.decks.importing import vocabulary
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.sheet import Row, filled_rows
from wishkey.decks.importing.tables import has_header, read_table
from wishkey.refusal import Refusal

_DEFAULT_TITLE = re.compile(r"[^\W\d]+ ?\d+|Sheet")  # Sheet1, Ark 2
_NEVER_CALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")

# openpyxl makes an object of every tag before it yields a row, and millions pack into a few KB.
# Each is priced by the time that it takes, with a cell's as 1. The largest deck takes about half.
_MOST_WORK = 500_000
_PRICES = (
    (re.compile(rb"<(?:\w+:)?(?:c|v|f|t)[ />]"), 1),
    (re.compile(rb"<(?:\w+:)?(?:row|si|is)[ />]"), 3),
)
_USUAL_PRICE = 10  # of styles and the like
_PICTURES = (b"\x89PNG", b"\xff\xd8", b"GIF8")  # in which a "<" is no tag


def read_workbook(data: bytes, draft: Draft) -> None:
    """Add the wishes of the visible sheets. With several, their titles may be categories."""
    sheets = _load(data, draft.file)
    lists = [
        title
        for title, rows in sheets.items()
        if has_header(rows) or vocabulary.category_named(title)
    ]
    wanted = lists or [title for title in sheets if not vocabulary.heads_notes(title)] or [*sheets]
    for title, rows in sheets.items():
        if len(sheets) > 1:
            draft.source = f"{draft.file} ({title})"
        if title not in wanted:
            draft.warn("unread_sheet", rows[0].number, str(rows[0]))
        elif len(wanted) > 1 and not _DEFAULT_TITLE.fullmatch(title):
            read_table(rows, draft, category=title)
        else:
            read_table(rows, draft)


def _load(data: bytes, file: str) -> dict[str, list[Row]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that it cannot keep
            return dict(_sheets(data, file))
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise Refusal("deck_damaged", file=file) from error


def _sheets(data: bytes, file: str) -> Iterator[tuple[str, list[Row]]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile unpacks no part past its declared size, so a false one does no harm.
        if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
            raise too_large(file)
        parts = [name for name in archive.namelist() if name.startswith("xl/")]
        if not any(name.endswith("workbook.xml") for name in parts):
            raise Refusal("deck_unknown_format", file=file)
        if sum(_work(archive.read(part)) for part in archive.infolist()) > _MOST_WORK:
            raise Refusal("deck_too_elaborate", file=file)
        # A program that writes "=…" into a cell leaves no value there, only that text.
        has_values = not any(_NEVER_CALCULATED.search(archive.read(name)) for name in parts)

    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=has_values, keep_links=False
    )
    rows_left = MOST_ROWS
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs record a wrong size
        rows = filled_rows(map(_texts, sheet.iter_rows(values_only=True)), file)
        rows_left -= len(rows)
        if rows_left < 0:
            raise too_many_wishes(file)
        if rows:
            yield sheet.title, rows


def _work(part: bytes) -> int:
    if part.startswith(_PICTURES):
        return 0
    tags = part.count(b"<") - part.count(b"</")
    if tags > _MOST_WORK:
        return tags
    saved = sum((_USUAL_PRICE - price) * len(tag.findall(part)) for tag, price in _PRICES)
    return tags * _USUAL_PRICE - saved


def _texts(values: Sequence[object]) -> list[str]:
    return ["" if value is None else _text(value) for value in values]


def _text(value: object) -> str:
    if isinstance(value, str):
        return str(unescape(value))  # a line break in a cell may be stored as _x000D_
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)
