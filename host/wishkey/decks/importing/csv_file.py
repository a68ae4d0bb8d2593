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
from wishkey.decks.importing.lists import RULE, is_mark
from wishkey.decks.importing.sheet import SAMPLE, TOP, Row, Sheet, filled_rows
from wishkey.decks.spreadsheet import unguarded

# On equal evidence, the first: the one that wishes are least likely to hold.
_SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^[ :-]*+\|[ :|-]*+$", re.MULTILINE)
_NO_SEPARATOR = "\0"  # decoded text never holds one
_SAMPLE_LETTERS = 100_000

# The evidence that a character parts cells: it does so now and then or as in a sentence, row after
# row with no space after it, before the four categories, or between a header's words.
_NONE, _DOUBTFUL, _REGULAR, _NAMED, _HEADED = range(5)


def text_sheet(text: str, draft: Draft, *, is_csv: bool) -> Sheet:
    """Return a list or a table. `is_csv` is whether the file's name says table."""
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text[:_SAMPLE_LETTERS], draft, is_csv)
    if separator == "|":
        text = _MARKDOWN_RULE.sub("", text)
    lines = text.split("\n")
    quoted = [line for line in lines if line[:1] == line[-1:] == '"']  # perhaps by a spreadsheet
    has_quotes = len(quoted) == sum(map(bool, lines)) > 1 or any('""' in line for line in quoted)
    if separator == _NO_SEPARATOR and not is_csv and not has_quotes:
        return Sheet("", filled_rows(([line] for line in lines), draft.file), "\n")
    return Sheet("", filled_rows(_split(text, separator, draft), draft.file), separator)


def _find_separator(sample: str, draft: Draft, is_csv: bool) -> str:
    found = {name: mark for name, mark in _SEPARATORS.items() if mark in sample}
    most, best, rows = (-1, 0), "none", list[Row]()
    for name, mark in found.items():
        every = (Row(at, cells[:MOST_COLUMNS]) for at, cells in enumerate(_split(sample, mark), 1))
        some = list(islice((r for r in every if r.filled() and not RULE.fullmatch(str(r))), SAMPLE))
        if (weight := (_evidence(some, mark, is_csv), sum(len(r.cells) > 1 for r in some))) > most:
            most, best, rows = weight, name, some
    if not rows:
        return _NO_SEPARATOR
    is_headed = any(words.wish_rank(str(row)) < words.PERHAPS for row in rows[:TOP])
    runs_on = most[0] == _REGULAR and found[best] in ",;" and _runs_on(rows, is_csv)
    row = max(rows, key=lambda row: _is_parted(row, found[best], is_csv))
    is_unsure = runs_on or (most[0] == _DOUBTFUL and is_csv and not is_headed)
    unsure = is_unsure and Row(row.number, [found[best].join(row.cells)])
    guess = best if most[0] >= _REGULAR and not unsure else "none"
    offered = dict.fromkeys(["none", *found], "")
    return found.get(draft.choose("separator", offered, [guess], unsure)[-1], _NO_SEPARATOR)


def _runs_on(rows: Sequence[Row], is_csv: bool) -> bool:
    """Could it be a list typed without spaces, like "Pizza,tacos and cake"?"""
    first, second = map(columns.worded_columns(rows).get, (0, 1))
    if not first or not second or first.repeats or second.repeats or columns.find_header(rows):
        return False
    tails = [len(tail.split()) for tail in second.cells if tail.islower()]
    is_ragged = len({len(row.cells) for row in rows}) > 1
    is_terse = bool(tails) and (max(tails) > 1 or first.words < 3)
    return max(tails, default=0) > 2 or (not is_csv and (is_ragged or is_terse))


def _evidence(rows: Sequence[Row], separator: str, is_csv: bool) -> int:
    wide = [row for row in rows if len(row.filled()) > 1]
    parted = [row for row in rows if _is_parted(row, separator, is_csv)]
    if any(_is_header(row, separator) for row in wide[:TOP]):
        return _HEADED
    # With a space after the separator it takes most rows, as "friends, family" is no table.
    ends = {row.number: [*row.filled().values()][:: len(row.filled()) - 1] for row in wide}
    named = {number for number, texts in ends.items() if any(map(category_named, texts))}
    is_tight = any(row.number in named for row in parted)
    if 2 * len(named) >= len(wide) if is_tight else 2 * len(named) > max(2, len(rows)):
        return _NAMED
    is_regular = 2 * len(parted) > len(rows) and (is_csv or len(parted) > 1)
    if is_regular or (wide and _heads_columns(rows, wide[0], is_csv or wide[0] in parted)):
        return _REGULAR
    is_even = len(wide) == len(rows) > 1 and len({len(row.cells) for row in rows}) == 1
    return _DOUBTFUL if parted or is_even else _NONE


def _is_header(row: Row, separator: str) -> bool:
    names = row.filled().values()
    is_named = len(set(map(category_named, names)) - {None}) > max(1, len(names) / 2)
    is_terse = all(" " not in name or words.is_header_talk(name) for name in names)
    is_tight = is_terse or _is_parted(row, separator, is_csv=False)
    return is_named or (columns.is_known_header(row) and is_tight)


def _heads_columns(rows: Sequence[Row], first: Row, is_likely: bool) -> bool:
    """Is it like "Sport, Food, Travel" over columns? Uneven ones leave few rows parted."""
    names = first.filled().values()
    return (
        (is_likely or len(names) > 2)
        and (all(name[0].isupper() for name in names) or not first.cells[-1].startswith(" "))
        and all(len(row.cells) <= len(first.cells) for row in rows)
        and columns.heads_categories(first, rows[rows.index(first) + 1 :])
    )


def _is_parted(row: Row, separator: str, is_csv: bool) -> bool:
    """Does the row hold the separator in a way that no sentence does?"""
    if separator in "\t|":
        texts = [text for text in row.filled().values() if not is_mark(text)]
        return len(texts) > 1 or (is_csv and len(row.cells) > 1)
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
        is_open = bare and bare.count('"') == 1 and bare.lstrip().startswith('"')
        # Spreadsheets copy cells between tabs as they are, quotes and all.
        if is_open and draft and not draft.doubts and separator not in (_NO_SEPARATOR, "\t"):
            draft.doubt("open_quote", row, bare)
        if end != separator:
            yield cells
            cells, row = [], row + 1
