"""Sheets of rows of cells: what every format comes down to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wishkey.decks import deck
from wishkey.refusal import Refusal

TOP = 20  # a header is looked for in this many filled rows
SAMPLE = 500  # and what a column holds is judged by this many


class Row(NamedTuple):
    """A row with something in it, numbered as its author's editor or spreadsheet shows it."""

    number: int
    cells: Sequence[str]
    category: str | None = None  # of the group that it stands in

    def cell(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else self.cells[column].strip()

    def filled(self) -> dict[int, str]:
        return {column: text for column, cell in enumerate(self.cells) if (text := cell.strip())}

    def __str__(self) -> str:
        return " | ".join(self.filled().values())


class Sheet(NamedTuple):
    name: str
    rows: Sequence[Row]
    separator: str = ""  # what parted the cells, if they come from text, where a wish may hold one
    keys: Row | None = None  # the header of records, which needs no finding
    rank: tuple[float, ...] = (1,)  # the lowest are read; (0, …) if the file says they are wishes
    pictures: int | None = None  # the column that has them
    codes: int | None = None  # the column that says each wish's language


def filled_rows(
    rows: Iterable[Sequence[str]], file: str, tally: Counter[str] | None = None
) -> list[Row]:
    """Number the rows and keep the filled ones. A workbook's sheets share a `tally` of them."""
    kept, tally = list[Row](), Counter() if tally is None else tally
    work, room = tally["work"] + 1000, deck.MOST_ROWS - tally["rows"]
    for number, cells in enumerate(rows, start=1):
        content = "".join(cells).strip()
        if (work := work + (len(cells) or 1) + len(content) // 20) > deck.MOST_CELLS:
            raise deck.too_large(file)
        if len(content) > deck.LONGEST_ROW or any(cells[deck.MOST_COLUMNS :]):
            raise Refusal("deck_huge_row", file=file, row=number)
        if content:
            kept.append(Row(number, cells[: deck.MOST_COLUMNS]))
        if len(kept) > room:
            raise deck.too_many_wishes(file)
    work += 20 * min(work - tally["work"] - 1000, 4 * SAMPLE)  # for judging its columns
    tally.update(work=work - tally["work"], rows=len(kept))
    return kept
