"""Rows of cells: what text, CSV and workbooks all come down to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wishkey.decks.deck import (
    LONGEST_ROW,
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    too_large,
    too_many_wishes,
)
from wishkey.refusal import Refusal

TOP = 20  # a header is looked for in this many filled rows
SAMPLE = 500  # and what a column holds is judged by this many


class Row(NamedTuple):
    """A row with something in it, numbered as its author's editor or spreadsheet shows it."""

    number: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column].strip()

    def filled(self) -> dict[int, str]:
        return {column: text for column, cell in enumerate(self.cells) if (text := cell.strip())}

    def __str__(self) -> str:
        return " | ".join(self.filled().values())


def filled_rows(rows: Iterable[Sequence[str]], file: str) -> list[Row]:
    """Number the rows and keep those with something in them, giving up on too many."""
    kept = []
    cells_seen = 0
    for number, cells in enumerate(rows, start=1):
        cells_seen += len(cells) or 1
        if cells_seen > MOST_CELLS:
            raise too_large(file)
        content = "".join(cells).strip()
        if len(content) > LONGEST_ROW or any(cells[MOST_COLUMNS:]):
            raise Refusal("deck_huge_row", file=file, row=number)
        if content:
            kept.append(Row(number, cells[:MOST_COLUMNS]))
        if len(kept) > MOST_ROWS:
            raise too_many_wishes(file)
    return kept
