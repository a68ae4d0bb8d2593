"""Text as rows of cells: which separator it has, if any, and how its quotes are meant.

The `csv` module is of little use here. Its sniffer splits a plain list at the commas in its
wishes, and after a stray quote its reader either gives up or swallows the rows that follow.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import islice, pairwise

from wishkey.decks.deck import MOST_CELLS, MOST_COLUMNS, too_large
from wishkey.decks.importing import vocabulary
from wishkey.decks.importing.columns import CategoryColumns, inferred_layout
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.sheet import SAMPLE, TOP, Row, filled_rows
from wishkey.decks.importing.tables import read_table
from wishkey.decks.importing.text_file import is_mark, is_rule
from wishkey.decks.spreadsheet import unguarded

_SEPARATORS = "\t;|,"  # on equal evidence, the one that wishes are least likely to hold
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^[ :-]*\|[ :|-]*$", re.MULTILINE)
_NO_SEPARATOR = "\0"  # decoded text never holds one
_SAMPLE_LETTERS = 100_000


class Evidence(IntEnum):
    """How strongly a text suggests that some character parts its cells."""

    NONE = 0
    DOUBTFUL = 1  # now and then as in a table, or on every row but as in a sentence
    REGULAR = 2  # row after row, with no space after it
    NAMED = 3  # it sets off the four categories
    HEADED = 4  # it sets off a header's words


def read_text(text: str, draft: Draft, *, is_csv: bool) -> None:
    """Add the wishes of a list or a table. `is_csv` is whether the file's name says table."""
    text = _without_empty_end(text)
    if text.count("\n") + max(map(text.count, _SEPARATORS)) > MOST_CELLS:
        raise too_large(draft.file)
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text[:_SAMPLE_LETTERS], draft, is_csv)
    if separator == "|":
        text = _MARKDOWN_RULE.sub("", text)

    if separator != _NO_SEPARATOR or is_csv or _has_spreadsheet_quotes(text):
        rows = filled_rows(_split(text, separator), draft.file)
        _refuse_open_quotes(rows, text, separator, draft)
    else:
        rows = filled_rows(([line] for line in _lines(text)), draft.file)
    read_table(rows, draft, separator=separator)


def _without_empty_end(text: str) -> str:
    """Drop the empty rows below a table, of which a spreadsheet may save a million."""
    end = text.find("\n", len(text.rstrip(",;\t\n ")))
    return text if end < 0 else text[:end]


def _find_separator(sample: str, draft: Draft, is_csv: bool) -> str:
    readings = {
        separator: _sample_rows(sample, separator)
        for separator in _SEPARATORS
        if separator in sample
    }
    evidence = {each: _evidence(rows, each, is_csv) for each, rows in readings.items()}
    reach = {each: sum(len(row.cells) > 1 for row in rows) for each, rows in readings.items()}
    best = max(readings, key=lambda each: (evidence[each], reach[each]), default=None)
    if best is None:
        return _NO_SEPARATOR
    if evidence[best] >= Evidence.REGULAR:
        return best
    rows = readings[best]
    is_headed = any(vocabulary.may_head_wishes(str(row)) for row in rows[:TOP])
    if evidence[best] is Evidence.DOUBTFUL and is_csv and not is_headed:
        row = max(rows, key=lambda row: _is_parted(row, best, is_csv))
        raise draft.refusal("deck_unclear_separator", row.number, best.join(row.cells), mark=best)
    return _NO_SEPARATOR


def _sample_rows(sample: str, separator: str) -> list[Row]:
    numbered = enumerate(_split(sample, separator), start=1)
    rows = (Row(number, cells[:MOST_COLUMNS]) for number, cells in numbered)
    return list(islice((row for row in rows if row.filled() and not is_rule(str(row))), SAMPLE))


def _evidence(rows: Sequence[Row], separator: str, is_csv: bool) -> Evidence:
    wide = [row for row in rows if len(row.filled()) > 1]
    parted = [row for row in rows if _is_parted(row, separator, is_csv)]
    if any(_is_header(row, separator) for row in wide[:TOP]):
        return Evidence.HEADED
    if _sets_off_categories(rows, wide, parted):
        return Evidence.NAMED
    if 2 * len(parted) > len(rows) and (is_csv or len(parted) > 1):
        return Evidence.REGULAR
    if wide and _heads_columns(rows, wide[0], is_likely=is_csv or wide[0] in parted):
        return Evidence.REGULAR
    is_even = len(wide) == len(rows) > 1 and len({len(row.cells) for row in rows}) == 1
    return Evidence.DOUBTFUL if parted or is_even else Evidence.NONE


def _sets_off_categories(rows: Sequence[Row], wide: Sequence[Row], parted: Sequence[Row]) -> bool:
    """With a space after the separator it takes most rows, as "friends, family" is no table."""

    def has_category(row: Row) -> bool:
        texts = list(row.filled().values())
        return len(texts) > 1 and any(map(vocabulary.category_named, (texts[0], texts[-1])))

    named = sum(map(has_category, wide))
    if any(map(has_category, parted)):
        return 2 * named >= len(wide)
    return named > 1 and 2 * named > len(rows)


def _is_header(row: Row, separator: str) -> bool:
    names = row.filled().values()
    wishes = sum(map(vocabulary.may_head_wishes, names))
    categories = sum(map(vocabulary.heads_categories, names))
    if wishes and categories:
        return True
    if len(set(map(vocabulary.category_named, names)) - {None}) > max(1, len(names) / 2):
        return True
    is_sure = categories or any(map(vocabulary.heads_wishes, names))
    is_terse = all(" " not in name for name in names)
    return bool(is_sure) and (is_terse or _is_parted(row, separator, is_csv=False))


def _heads_columns(rows: Sequence[Row], first: Row, is_likely: bool) -> bool:
    """Is it like "Sport, Food, Travel" over columns? Uneven ones leave few rows parted."""
    names = first.filled().values()
    return (
        (is_likely or len(names) > 2)
        and (all(name[0].isupper() for name in names) or not first.cells[-1].startswith(" "))
        and all(len(row.cells) <= len(first.cells) for row in rows)
        and isinstance(inferred_layout(rows), CategoryColumns)
    )


def _is_parted(row: Row, separator: str, is_csv: bool) -> bool:
    """Does the row hold the separator in a way that no sentence does?"""
    cells = row.cells
    if separator in "\t|":
        texts = row.filled().values()
        return sum(not is_mark(text) for text in texts) > 1 or (is_csv and len(cells) > 1)
    return any(
        not after.startswith(" ")
        and not (before[-1:].isdigit() and after[:1].isdigit())  # 1,000 or 2,5
        and bool(after or is_csv or not before)
        for before, after in pairwise(cells)
    )


def _has_spreadsheet_quotes(text: str) -> bool:
    """Are the quotes a spreadsheet's, rather than part of the wishes?"""
    lines = list(islice(filter(str.strip, _lines(text)), SAMPLE))
    quoted = [line for line in lines if line.startswith('"') and line.endswith('"')]
    return len(quoted) == len(lines) > 1 or any('""' in line for line in quoted)


def _refuse_open_quotes(rows: Sequence[Row], text: str, separator: str, draft: Draft) -> None:
    if separator in (_NO_SEPARATOR, "\t") or '"' not in text:
        return  # spreadsheets copy cells between tabs as they are, quotes and all
    for row in rows:
        for cell in row.cells:
            if isinstance(cell, _Unclosed):
                raise draft.refusal("deck_open_quote", row.number, cell)


class _Unclosed(str):
    """A cell that opens a quote and never closes it."""


def _split(text: str, separator: str) -> Iterator[list[str]]:
    cells: list[str] = []
    for match in _cell_pattern(separator).finditer(text):
        quoted, bare, end = match.groups()
        if quoted is not None:
            cells.append(unguarded(quoted.replace('""', '"').strip()))
        elif bare.count('"') == 1 and bare.lstrip().startswith('"'):
            cells.append(_Unclosed(bare))
        else:
            cells.append(unguarded(bare))
        if end != separator:
            yield cells
            cells = []


@cache
def _cell_pattern(separator: str) -> re.Pattern[str]:
    """Match a cell and what ends it. Quotes count as such only around a whole cell."""
    mark = re.escape(separator)
    return re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{mark}\n]*+))({mark}|\n|\Z)')


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"^.*", text, re.MULTILINE))
