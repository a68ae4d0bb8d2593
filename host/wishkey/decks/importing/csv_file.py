"""Text as rows of cells: which separator it has, if any, and how its quotes are meant.

The `csv` module is of little use here. Its sniffer splits a plain list at the commas in its
wishes, and after a stray quote its reader either gives up or swallows the rows that follow.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from wishkey.decks.categories import category_named
from wishkey.decks.deck import MOST_COLUMNS
from wishkey.decks.importing import columns
from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.lines import RULE
from wishkey.decks.importing.sheet import SAMPLE, Row, Sheet, filled_rows
from wishkey.decks.spreadsheet import unguarded

# One that leaves quotes in the first row loses. On a tie, the first wins: wishes seldom hold it.
_SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^[ :-]*+\|[ :|-]*+$", re.MULTILINE)
_MARK = re.compile(r"[\W\d]+|\W?\w\W+")  # a bullet or a line's number
_NO_SEPARATOR = "\0"  # decoded text never holds one
_SAMPLE_LETTERS = 100_000


def text_sheet(text: str, draft: Draft, *, is_csv: bool) -> Sheet:
    """Return a list or a table. `is_csv` is whether the file's name says table."""
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text[:_SAMPLE_LETTERS], draft, is_csv)
    if separator == "|":
        text = _MARKDOWN_RULE.sub("", text)
    if separator == _NO_SEPARATOR and not is_csv:
        lines = text.split("\n")
        quoted = [line for line in lines if line[:1] == line[-1:] == '"']  # by a spreadsheet?
        if not (len(quoted) == sum(map(bool, lines)) > 1 or any('""' in line for line in quoted)):
            return Sheet("", filled_rows(([line] for line in lines), draft.file), "\n")
    return Sheet("", filled_rows(_split(text, separator, draft), draft.file), separator)


def _find_separator(sample: str, draft: Draft, is_csv: bool) -> str:
    found = {name: mark for name, mark in _SEPARATORS.items() if mark in sample}
    tables = {name: rows for name, mark in found.items() if (rows := _sample_rows(sample, mark))}
    if not tables:
        return _NO_SEPARATOR
    weights = {name: _evidence(rows, found[name], is_csv) for name, rows in tables.items()}
    best = max(weights, key=lambda name: ('"' not in str(tables[name][0]), weights[name]))
    (is_headed, is_named, is_regular, wide), rows, mark = weights[best], tables[best], found[best]
    row = max(rows, key=lambda row: _is_parted(row, mark, is_csv))
    is_odd = _is_parted(row, mark, is_csv) or (wide == len(rows) and (is_csv or wide > 1))
    is_sure = is_headed or is_named or (is_csv or mark == "\t" if is_regular else not is_odd)
    guess = None if is_sure else (row.number, mark.join(row.cells))
    answer = best if is_headed or is_named or is_regular else "none"
    taken = draft.choose("separator", dict.fromkeys(["none", *found], ""), [answer], guess)
    return found.get(taken[-1], _NO_SEPARATOR)


def _sample_rows(sample: str, mark: str) -> list[Row]:
    every = (Row(at, cells[:MOST_COLUMNS]) for at, cells in enumerate(_split(sample, mark), 1))
    return list(islice((r for r in every if r.filled() and not RULE.fullmatch(str(r))), SAMPLE))


def _evidence(rows: Sequence[Row], mark: str, is_csv: bool) -> tuple[bool, bool, bool, int]:
    """Does the mark part a header's words, a wish from its category, most rows? And how many?"""
    wide = [row for row in rows if len(row.filled()) > 1]
    parted = {row.number for row in rows if _is_parted(row, mark, is_csv)}
    # With a space after the separator it takes most rows, as "friends, family" is no table.
    ends = {row.number: [*row.filled().values()][:: len(row.filled()) - 1] for row in wide}
    named = {number for number, texts in ends.items() if any(map(category_named, texts))}
    is_named = 2 * len(named) >= len(wide) if named & parted else 2 * len(named) > max(2, len(rows))
    is_regular = 2 * len(parted) > len(rows) and (is_csv or len(parted) > 1)
    header, is_known = columns.find_header(rows)
    names = header.filled().values() if header else ()
    is_tight = bool(header and header.number in parted)
    if header and not is_regular and all(len(row.cells) <= len(header.cells) for row in rows):
        # Uneven columns under "Sport, Food, Travel" leave few rows parted.
        is_likely = is_tight or ((is_csv or len(names) > 2) and all(a[0].isupper() for a in names))
        is_regular = is_likely and not is_known
    is_terse = all(" " not in a or words.is_header_talk(a) or category_named(a) for a in names)
    wide_rows = sum(len(row.cells) > 1 for row in rows)
    return is_known and (is_tight or is_terse), is_named, is_regular, wide_rows


def _is_parted(row: Row, separator: str, is_csv: bool) -> bool:
    """Does the row hold the separator in a way that no sentence does?"""
    if separator in "\t|":
        first, *others = row.filled().values()
        return len(others) > bool(_MARK.fullmatch(first)) or (is_csv and len(row.cells) > 1)
    return any(
        not after.startswith(" ")
        and not (before[-1:].isdigit() and after[:1].isdigit())  # 1,000 or 2,5
        and bool(after or is_csv or not before)
        for before, after in pairwise(row.cells)
    )


def _split(text: str, separator: str, draft: Draft | None = None) -> Iterator[list[str]]:
    """Yield each row's cells. Quotes count as such only around a whole cell."""
    mark, row, cells = re.escape(separator), 1, list[str]()
    for match in re.finditer(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{mark}\n]*+))({mark}|\n|\Z)', text):
        quoted, bare, end = match.groups()
        cells.append(unguarded(bare if quoted is None else quoted.replace('""', '"').strip()))
        # Spreadsheets copy cells between tabs as they are, quotes and all.
        is_open = bare and bare.count('"') == 1 and bare.lstrip()[0] == '"'
        if is_open and draft and not draft.faults and separator not in (_NO_SEPARATOR, "\t"):
            draft.fault("open_quote", row, bare)
        if end != separator:
            yield cells
            cells, row = [], row + 1
