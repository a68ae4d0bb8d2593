"""The visible sheets of an XLSX, XLS or ODS workbook."""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any
from xml.etree.ElementTree import iterparse

from wishkey.decks import deck
from wishkey.decks.importing.sheet import Sheet, filled_rows
from wishkey.decks.spreadsheet import unguarded
from wishkey.refusal import Refusal

Grids = Iterator[tuple[str, Iterable[Sequence[str]]]]

_NEVER_CALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
# Fonts within a cell, cells with only a style, and then the seams between the fonts.
_FORMATTING = re.compile(
    rb'<rPr>(?:<(?!rPr)[^<>]*+>){0,20}?</rPr>|<c r="\w+" s="\d+"(?: t="n")? ?/>'
)
_SEAM = re.compile(rb'</t></r><r><t(?: xml:space="preserve")?>')
# Every tag becomes an object before a row is had, and millions pack into a few KB. Each is priced
# by the time that it takes: 10, less what these save. The largest deck takes about half.
_MOST_WORK, _MOST_STYLE_WORK = 500_000, 100_000
_SAVINGS = {rb"<(?:\w+:)?[cvft][ />]|<(?:table|text|style):": 9, rb"<(?:\w+:)?(?:row|si|is|r)\b": 7}
_MOST_XLS_WORK, _ROW = 5_000_000, 0x208  # about one for each byte; the record that is no cell
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_TABLE, _TEXT, _STYLE = _ODS % "table", _ODS % "text", _ODS % "style"


def workbook_sheets(data: bytes, file: str) -> list[Sheet]:
    tally = Counter[str]()
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that openpyxl cannot keep
            grids = _zipped(data, file) if data.startswith(b"PK") else _xls(data, file)
            return [Sheet(title, filled_rows(grid, file, tally)) for title, grid in grids]
    except Refusal:
        raise
    except Exception as error:  # the libraries pass on whatever their zip and XML readers raise
        raise Refusal("deck_damaged", file=file) from error


class _Archive(zipfile.ZipFile):
    """Hands out its parts without their formatting, and only while there is time to read them."""

    def __init__(self, data: bytes, file: str) -> None:
        super().__init__(io.BytesIO(data))
        self._file, self._work, self._opened = file, 0, Counter[str]()

    def open(self, name: Any, mode: Any = "r", pwd: Any = None, **_: Any) -> IO[bytes]:
        with super().open(name) as stream:
            part = _SEAM.sub(b"", _FORMATTING.sub(b"", stream.read()))
        work = 10 * (part.count(b"<") - part.count(b"</"))
        if work <= 10 * _MOST_WORK:
            work -= sum(saved * len(re.findall(tag, part)) for tag, saved in _SAVINGS.items())
        if name == "xl/styles.xml" and work > _MOST_STYLE_WORK:
            raise KeyError(name)  # openpyxl does without; they only tell a date from a number
        self._opened[name] += 1  # a sheet is opened twice, or oftener if others point at it too
        self._work += {1: work + 1000, 2: 0}.get(self._opened[name], _MOST_WORK)
        if self._work > _MOST_WORK or b"<!DOCTYPE" in part.replace(b"\0", b""):  # for entities
            raise deck.too_elaborate(self._file)
        return io.BytesIO(part)


def _zipped(data: bytes, file: str) -> Grids:
    archive = _Archive(data, file)
    # zipfile unpacks no part past its declared size, so a false one does no harm.
    if sum(part.file_size for part in archive.infolist()) > deck.MOST_BYTES:
        raise deck.too_large(file)
    if "mimetype" in archive.namelist() and b"spreadsheet" in archive.read("mimetype"):
        return _ods(archive.open("content.xml"))
    if not any(name.endswith("workbook.xml") for name in archive.namelist()):
        raise Refusal("deck_unknown_format", file=file)
    return _xlsx(data, archive)


def _xlsx(data: bytes, archive: _Archive) -> Grids:
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
    # A program that writes "=…" into a cell leaves no value there, only that text.
    parts = (reader.archive.read(name) for name in {*archive.namelist()} if name.startswith("xl/"))
    reader.data_only, reader.archive = not any(map(_NEVER_CALCULATED.search, parts)), archive
    reader.read()
    for sheet in (sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # some programs record a wrong size
        yield sheet.title, (["" if v is None else _text(v) for v in row] for row in sheet.values)


def _xls(data: bytes, file: str) -> Grids:
    import xlrd

    if "Workbook".encode("utf-16-le") not in data:  # Word, or a workbook with a password
        raise Refusal("deck_unknown_format", file=file)
    if len(data) > _MOST_XLS_WORK:
        raise deck.too_elaborate(file)
    log, work = io.StringIO(), 0
    book = xlrd.open_workbook(file_contents=data, on_demand=True, ragged_rows=True, logfile=log)

    def next_record(read: Any = book.get_record_parts) -> Any:
        nonlocal work  # xlrd knows no limits, and fills a row up to each cell's column
        kind, size, record = read()
        if (work := work + 20 + size + sum(record[2:3]) // 2 * (kind != _ROW)) > _MOST_XLS_WORK:
            raise deck.too_elaborate(file)
        return kind, size, record

    book.get_record_parts = next_record
    for sheet in (sheet for sheet in book if not sheet.visibility):
        yield sheet.name, ([*map(_text, sheet.row_values(at))] for at in range(sheet.nrows))


def _ods(content: IO[bytes]) -> Grids:
    """ODS libraries write out each repeated row and cell, and a file may repeat one for ever."""
    hidden, runs = set(), list[tuple[list[str], int]]()
    for _, tag in iterparse(content):
        if tag.tag == f"{_STYLE}style" and tag.findall(f"*[@{_TABLE}display='false']"):
            hidden.add(tag.get(f"{_STYLE}name"))
        elif tag.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
            tag.text = " "
        elif tag.tag == f"{_TABLE}table-row":
            cells, place = list[str](), 0
            for cell in tag:
                start, place = place, place + int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                if text := "\n".join("".join(p.itertext()) for p in cell.findall(f"{_TEXT}p")):
                    cells += [""] * (min(start, deck.MOST_COLUMNS) - len(cells))
                    cells += [unguarded(text)] * (min(place, deck.MOST_COLUMNS + 1) - len(cells))
            runs.append((cells, int(tag.get(f"{_TABLE}number-rows-repeated", 1))))
            tag.clear()
        elif tag.tag == f"{_TABLE}table":
            while runs and not runs[-1][0]:
                runs.pop()
            if tag.get(f"{_TABLE}style-name") not in hidden:
                yield tag.get(f"{_TABLE}name", ""), (row for row, n in runs for _ in range(n))
            runs.clear()


def _text(value: object) -> str:
    if isinstance(value, str):  # a line break in a cell may be stored as _x000D_
        return re.sub(r"_x([\dA-Fa-f]{4})_", lambda m: chr(int(m[1], 16)), unguarded(value))
    return str(value).removesuffix(" 00:00:00").removesuffix(".0")
