"""CSV that a spreadsheet opens correctly: encoding, separator, and no formula injection."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from babel.numbers import get_decimal_symbol

# Apostrophes already in front are guarded too, so that taking one off always gives the text back.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")

Cell = str | int | None


def spreadsheet_csv(rows: Iterable[Sequence[Cell]], language: str = "en") -> bytes:
    """Return the rows as a CSV file for a spreadsheet that is set to `language`."""
    # Where the comma is the decimal mark, Excel splits columns at semicolons only.
    separator = ";" if get_decimal_symbol(language) == "," else ","
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_guarded, row) for row in rows)
    # Without the byte-order mark, Excel assumes Windows-1252.
    return out.getvalue().encode("utf-8-sig")


def unguarded(cell: str) -> str:
    """Take off the apostrophe that keeps a spreadsheet from reading a cell as a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
