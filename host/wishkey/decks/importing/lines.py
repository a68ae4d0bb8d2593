"""A list's lines, without the bullets, numbers and markup that people add."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wishkey.decks.deck import LONGEST_CATEGORY
from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.sheet import Row
from wishkey.wish import tidy

_BULLET = re.compile(
    r"""(?: (?:[-+–—>]|\*+)\s+(?:TODO\ |DONE\ )? | -(?=[^\W\d]) | \*(?=[^*]+$) | [a-z]\)\s+
          | [•◦‣⁃·∙●○▪▫■□►▶➢➤→☐☑☒✓✔✅⬜\uf0a7\uf0b7]\ufe0f?\s*  # Word's own are private letters
          | \[[ xX]?\](?!\()\s* )+""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"[(#]?(\d{1,5})(?:\.?\)\s*|[.:](?!\d)\s*|\s[-–]\s|(?P<bare>\s))(?=(\w*))")
_MARK = re.compile(rf"\A(?:{_BULLET.pattern}|\d+[.)]\ (?![a-z]))", re.VERBOSE)
_NAME = re.compile(r"([^\W\d][\w-]{1,20}(?: \w{1,20})?)(?::| [-–—]) (.+)")
_HEADING = re.compile(
    r"#++(?: |(?=[^\W\d]))(.+)|(?:==|--)[-= ]*+(.{1,80}?)[-= ]{2,9}|(.{1,80}):"
    r"|(?P<bold>\*\*?[^*]+\*\*?|__?[^_]+__?|\[[^]]+])"
)
# An underline, a bullet left empty, or a spreadsheet's empty row.
RULE = re.compile(r"[-=_*~#–— ]{3,}|[-*•]|\d+[.)]|[,; ]+")


class Line(NamedTuple):
    row: int
    text: str
    depth: int
    marked: bool  # it had a bullet or a number
    heading: str = ""  # what it says, if it is formatted as one


def lines_of(rows: Sequence[Row], draft: Draft) -> list[Line]:
    """Return the lines without their bullets, numbers and markup."""
    lines, has_markup = list[Line](), draft.plain is not str
    for row, cell in ((r, c) for r in rows for c in cell_lines(r, "\t".join(r.cells), draft)):
        text, indent = tidy(cell), cell[: len(cell) - len(cell.lstrip())]
        depth = len(indent.expandtabs(4)) + 2 * text.startswith("** ")  # as in Org mode
        line = _without_bullet(Line(row.number, text, depth, False))
        above = lines[-1] if lines and lines[-1].row == row.number - 1 else line
        if above.marked > line.marked and depth > above.depth + 1 and text[:1].islower():
            lines[-1] = above._replace(text=f"{above.text} {text}")  # a long line, wrapped
        elif text and not RULE.fullmatch(text):
            lines.append(line)
        elif above is not line and text[:3] in ("---", "==="):
            is_underline = text[0] == "=" or len(text) + 2 >= len(above.text) or has_markup
            lines[-1] = above._replace(heading=above.text * (is_underline and not above.marked))
    lines = _without_numbers(lines, draft)
    for at, (line, below) in enumerate(zip(lines[:], [*lines[1:], *lines[-1:]], strict=True)):
        match, is_apart = _HEADING.fullmatch(line.text), not at or lines[at - 1].row < line.row - 1
        # Bold is also how a favourite is marked, so it heads only a group that is set apart.
        is_group = below.marked or (is_apart and below.row == line.row + 1)
        if match and not line.marked and (is_group or not match["bold"]):
            line = line._replace(heading=match[match.lastindex or 0].strip("*_[]:# "))
        if line.heading or has_markup:
            heading = draft.plain(line.heading).strip("~")
            heading = heading if len(heading) <= LONGEST_CATEGORY or line.text[0] == "#" else ""
            lines[at] = line._replace(text=draft.plain(line.text), heading=heading)
    return [line for line in lines if line.text]


def without_names(lines: list[Line], draft: Draft) -> dict[Line, str]:
    """Return each line's wish, offering to take off who wished it, as in "Maja: a pony"."""
    named = {a: m[2] for a in lines if (m := _NAME.fullmatch(a.text)) and m[1].istitle()}
    come_off = named and draft.agrees("names", len(named) > max(1, len(lines) / 2), min(named)[:2])
    return {line: line.text for line in lines} | (named if come_off else {})


def _without_bullet(line: Line) -> Line:
    bullet = _BULLET.match(line.text)
    return Line(line.row, line.text[bullet.end() :], line.depth, True) if bullet else line


def _without_numbers(lines: list[Line], draft: Draft) -> list[Line]:
    """Take off those numbers that count the lines: "17. mai" and "2 kittens" keep theirs."""
    matches = ((at, _NUMBER.match(line.text)) for at, line in enumerate(lines) if not line.marked)
    found = {at: match for at, match in matches if match}
    other = {at for at in found if not words.means(found[at][3], "dated")}
    # "3. Mars" may be the planet, if the lines beside it are numbered.
    kept = other | {at for at in found if found[at][3].istitle() and {at - 1, at + 1} & other}
    bare = [at for at in sorted(kept) if found[at]["bare"]]
    counts = len(bare) > 2 and [int(found[at][1]) for at in bare] == [*range(1, len(bare) + 1)]
    value = {at: int(found[at][1]) for at in kept if counts or not found[at]["bare"]}
    marks, values = sum(line.marked for line in lines) + len(value), set(value.values())
    is_marked = marks > len(lines) / 2 and (marks > 1 or 1 in values)
    if value and (is_marked or {1, 2} <= values):
        are_small = len(bare) < 5 and all(found[at][3].islower() for at in bare)  # amounts
        is_likely = is_marked and not (counts and (bare[-1] - bare[0] >= len(bare) or are_small))
        is_sure = is_marked and not counts and max(values) <= len(lines)
        come_off = draft.agrees("numbers", is_likely, not is_sure and lines[min(value)][:2])
        for at in value if come_off else ():
            row, text, depth, *_ = lines[at]
            lines[at] = _without_bullet(Line(row, text[found[at].end() :], depth, True))
    return lines


def cell_lines(row: Row, cell: str, draft: Draft) -> list[str]:
    """Return a cell's text, or each of its lines if they are wishes by themselves."""
    if "\n" in cell.strip():
        parts = [_MARK.sub("", part.strip()) for part in cell.split("\n") if part.strip()]
        are_whole = all(not part[:1].islower() and (" " in part or parts[2:]) for part in parts)
        if draft.agrees("lines", are_whole or bool(_MARK.match(cell)), (row.number, parts[0])):
            return parts
    return [cell] if cell else []


def is_sentence(text: str) -> bool:
    return text.endswith((".", "!", "?", ":", "…")) and " " in text
