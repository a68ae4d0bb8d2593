"""A list of one wish a line, with the bullets, numbers, titles and headings that people add."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from wishkey.decks.deck import LONGEST_CATEGORY
from wishkey.decks.importing import vocabulary
from wishkey.decks.importing.draft import Draft
from wishkey.wish import tidy

_BULLET = re.compile(
    r"""(?: [-*+–—>]\s+ | -(?=[^\W\d]) | \*(?=[^*]+$) | [a-z]\)\s+
          | [•◦‣⁃·∙●○▪▫■□►▶➢➤→☐☑☒✓✔\uf0a7\uf0b7]\s*  # Word's own bullets are private letters
          | \[[ xX]?\]\s* )+""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"[(#]?(\d{1,5})(?:\.?\)\s*|[.:](?!\d)\s*|\s[-–]\s|(?P<bare>\s))")
_HEADING = re.compile(r"#+ (.+)|\*\*(.+)\*\*:?|(.+):")
# An underline, a bullet left empty, or a spreadsheet's empty row.
_RULE = re.compile(r"[-=_*~#–— ]{3,}|[-*•]|\d+[.)]|[,; ]+")
_MOST_TITLES = 4
_SHORTEST_COUNT = 3


@dataclass(frozen=True, slots=True)
class Line:
    row: int
    text: str
    marked: bool = False  # it had a bullet or a number, so it is surely a wish


def read_list(
    numbered: Sequence[tuple[int, str]], draft: Draft, category: str | None = None
) -> None:
    """Add the wishes among (row, text) pairs, each in the category of the heading above it."""
    lines = without_marks(numbered)
    lines = lines[_skip_titles(lines, draft) :]
    headings = _headings(lines)
    current = category
    for line in lines:
        if line.row not in headings:
            draft.add(line.row, line.text, current)
        elif [*headings] == [lines[0].row] and not vocabulary.category_named(headings[line.row]):
            draft.warn("title", line.row, line.text)
        else:
            current = headings[line.row]


def without_marks(numbered: Sequence[tuple[int, str]]) -> list[Line]:
    """Take off bullets, and those numbers that count the lines: "17. mai" keeps its own."""
    tidied = ((row, tidy(text)) for row, text in numbered)
    lines = [_without_bullet(row, text) for row, text in tidied if text and not is_rule(text)]
    numbers = [None if line.marked else _NUMBER.match(line.text) for line in lines]
    bare = [int(number[1]) for number in numbers if number and number["bare"]]
    bare_numbers_count = len(bare) >= _SHORTEST_COUNT and bare == list(range(1, len(bare) + 1))
    if not bare_numbers_count:
        numbers = [None if number and number["bare"] else number for number in numbers]

    marks = sum(line.marked for line in lines) + sum(map(bool, numbers))
    values = {int(number[1]) for number in numbers if number}
    counted = (marks > len(lines) / 2 or {1, 2} <= values) and (marks > 1 or 1 in values)
    if not counted:
        return lines
    return [
        replace(_without_bullet(line.row, line.text[number.end() :]), marked=True)
        if number
        else line
        for line, number in zip(lines, numbers, strict=True)
    ]


def is_mark(text: str) -> bool:
    """Is this a bullet or a line's number, and nothing more?"""
    return bool(_BULLET.fullmatch(f"{text} ") or _NUMBER.fullmatch(f"{text} "))


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text))


def _without_bullet(row: int, text: str) -> Line:
    bullet = _BULLET.match(text)
    return Line(row, text[bullet.end() :], marked=True) if bullet else Line(row, text)


def _skip_titles(lines: Sequence[Line], draft: Draft) -> int:
    """Return how many lines at the top are titles or a header."""
    top = lines[: _MOST_TITLES + 1]
    top = top[: next((index for index, line in enumerate(top) if line.marked), len(top))]
    headers = [
        index
        for index, line in enumerate(top)
        if vocabulary.heads_wishes(line.text) or vocabulary.is_list_name(line.text)
    ]
    if headers:
        titles, skipped = top[: headers[-1]], headers[-1] + 1
    elif top and len(lines) > 1 and _is_title(top[0], lines[1:]):
        titles, skipped = top[:1], 1
    else:
        if (apart := _lines_set_apart(lines)) and not _headings(lines):
            for line in top[:apart]:
                draft.warn("maybe_title", line.row, line.text)
        return 0
    for title in titles:
        draft.warn("title", title.row, title.text)
    return skipped


def _is_title(line: Line, below: Sequence[Line]) -> bool:
    heading = _heading(line) or line.text
    if vocabulary.category_named(heading):
        return False
    if vocabulary.may_head_wishes(line.text):
        return True
    if heading != line.text and _heading(below[0]):
        return True
    is_set_off = heading != line.text or _lines_set_apart([line, *below[:2]]) == 1
    return is_set_off and vocabulary.mentions_list(heading)


def _lines_set_apart(lines: Sequence[Line]) -> int:
    """Return how many lines stand above the list's only gap, if they are the few at its top."""
    gaps = [at for at in range(1, len(lines)) if lines[at].row > lines[at - 1].row + 1]
    return gaps[0] if len(gaps) == 1 and gaps[0] < min(_MOST_TITLES, len(lines) / 2) else 0


def _headings(lines: Sequence[Line]) -> dict[int, str]:
    """Return the headings by row. A last line heads nothing, so it is a wish."""
    plain = [line for line in lines[:-1] if not line.marked]
    headings = {
        line.row: heading
        for line, below in pairwise(lines)
        # Bold is also how a favourite is marked, so it heads only a group of bullets.
        if (heading := _heading(line)) and (below.marked or not line.text.startswith("**"))
    }
    named = [line for line in plain if vocabulary.category_named(line.text)]
    if len(named) > 1 or (named and named[0] is lines[0]):
        headings = {line.row: line.text for line in named} | headings

    # In a list of bullets, the few lines without one stand over a group of them.
    over_groups = [
        line
        for line, first, second in zip(lines, lines[1:], lines[2:], strict=False)
        if not line.marked and first.marked and second.marked
    ]
    if over_groups == plain and plain[:1] == list(lines[:1]) and lines and lines[-1].marked:
        headings = {line.row: line.text for line in plain} | headings
    return headings


def _heading(line: Line) -> str | None:
    match = None if line.marked else _HEADING.fullmatch(line.text)
    if not match:
        return None
    heading = (match[1] or match[2] or match[3]).rstrip(":# ")
    return heading if match[1] or len(heading) <= LONGEST_CATEGORY else None
