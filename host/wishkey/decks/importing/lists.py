"""A list of one wish a line, with the bullets, numbers, titles and headings that people add."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from wishkey.decks.categories import category_named
from wishkey.decks.deck import LONGEST_CATEGORY
from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.columns import is_label, length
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
_HEADING = re.compile(
    r"#++(?: |(?=[^\W\d]))(.+)|(?:==|--)[-= ]*+(.{1,80}?)[-= ]{2,9}|(.{1,80}):"
    r"|(?P<bold>\*\*?[^*]+\*\*?|__?[^_]+__?|\[[^]]+])"
)
# An underline, a bullet left empty, or a spreadsheet's empty row.
RULE = re.compile(r"[-=_*~#–— ]{3,}|[-*•]|\d+[.)]|[,; ]+")
_MOST_TITLES, _HEADERS = 4, ("wish", "title")
_UNLIKELY, _LIKELY, _SURE = range(3)


class Line(NamedTuple):
    row: int
    text: str
    depth: int
    marked: bool  # it had a bullet or a number
    heading: str = ""  # what it says, if it is dressed as one

    def as_row(self) -> Row:
        return Row(self.row, [self.text])


def read_list(rows: Sequence[Row], draft: Draft, category: str | None, is_column: bool) -> None:
    """Add the wishes, each in the category of the heading above it."""
    lines = lines_of(rows, draft)
    titles, odd = _titles(lines, draft, is_column) if lines else (0, [])
    for line in lines[:titles]:
        draft.leave(line.row, line.text, "header" if words.means(line.text, *_HEADERS) else "title")
    found = _roles(lines) if (lines := lines[titles:]) else ()
    roles = {line.row: (trust, role) for trust, role, some in found for line in some}
    doubted = [line for line in lines if roles.get(line.row, (_SURE,))[0] < _SURE]
    guess = not doubted or any(roles[line.row][0] == _LIKELY for line in doubted)
    if roles and not draft.agrees("headings", guess, bool(doubted) and doubted[0].as_row()):
        roles = {row: role for row, role in roles.items() if doubted and role[0] == _SURE}
    headings = {row for row, (_, role) in roles.items() if role == "heading"}
    parent: tuple[int, str | None] | None = None  # a heading bullet's depth, and the category above
    for line in lines:
        name = line.heading or line.text.rstrip(":")
        if parent and line.depth <= parent[0]:
            category, parent = parent[1], None
        if line.marked and line.row in headings and not parent:
            parent = line.depth, category
        if line.row not in roles:
            note = "maybe_title" if line.row in odd and not headings else ""
            draft.add(line.row, line.text, category, note)
        elif line is lines[0] and headings == {line.row} and not category_named(name):
            draft.leave(line.row, name, "title")
        else:
            category = name if roles[line.row][1] == "heading" else category
            draft.leave(line.row, name, roles[line.row][1], category)


def lines_of(rows: Sequence[Row], draft: Draft) -> list[Line]:
    """Return the lines without their bullets, numbers and markup."""
    lines, has_markup = list[Line](), draft.plain is not str
    for row in rows:
        cell = "\t".join(row.cells)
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
            heading = draft.plain(line.heading)
            heading = heading if len(heading) <= LONGEST_CATEGORY or line.text[0] == "#" else ""
            lines[at] = line._replace(text=draft.plain(line.text), heading=heading)
    return [line for line in lines if line.text]


def is_mark(text: str) -> bool:
    """Is this a bullet or a line's number, and nothing more?"""
    return bool(_BULLET.fullmatch(f"{text} ") or _NUMBER.fullmatch(f"{text} "))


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
    between = (lines[at].text for a, b in pairwise(bare) for at in range(a + 1, b))
    is_count = len(bare) > 2 and [int(found[at][1]) for at in bare] == [*range(1, len(bare) + 1)]
    bare = bare if is_count and all(map(_HEADING.fullmatch, between)) else []
    found = {at: found[at] for at in sorted(kept) if bare or not found[at]["bare"]}
    value = {at: int(match[1]) for at, match in found.items()}
    marks = sum(line.marked for line in lines) + len(found)
    is_marked = marks > len(lines) / 2 and (marks > 1 or 1 in value.values())
    if not found or not (is_marked or {1, 2} <= {*value.values()}):
        return lines
    # A small letter suggests an amount or a rank, unless the lines around are counted too.
    small = {at for at in found if found[at][3].islower()}
    run = {at for at in found if value.get(at + 1) in (value[at], value[at] + 1)}
    counted = set(found) if (run or is_marked) and not bare else set(found) - small
    counted |= run | {at + 1 for at in run}
    values = set(value.values())
    counted -= {at for at in small if value[at] > 1 and not {value[at] - 1, value[at] + 1} & values}
    is_sure = bool(counted - small) or len(counted) >= 5 or (is_marked and not bare)
    unsure = bool(counted) and not is_sure and lines[min(counted)].as_row()
    if draft.agrees("numbers", bool(counted) and is_sure, unsure):
        for at in counted or found:
            row, text, depth, *_ = lines[at]
            lines[at] = _without_bullet(Line(row, text[found[at].end() :], depth, True))
    return lines


def _titles(lines: Sequence[Line], draft: Draft, is_column: bool) -> tuple[int, list[int]]:
    """Return how many lines at the top are titles or a header, and the rows that may be titles."""
    top = list(takewhile(lambda line: not line.marked, lines[: _MOST_TITLES + 1]))
    headers = [at for at, line in enumerate(top, 1) if words.means(line.text, *_HEADERS)]
    gaps = [at for at in range(1, len(lines)) if lines[at].row > lines[at - 1].row + 1]
    apart = gaps[0] if len(gaps) == 1 and gaps[0] < min(_MOST_TITLES, len(lines) / 2) else 0
    count, is_unsure, name = max(headers, default=0), False, lines[0].heading or lines[0].text
    is_spared = category_named(name) or words.means(name, "article")
    if top and not count and len(lines) > 1 and not is_spared:
        is_short = len(name.split()) <= 4 and not words.means(name.split()[0], "article")
        is_set_off = top[0].heading or (gaps[:1] == [1] and 2 not in gaps)
        count = bool(
            (words.is_header_talk(name) and words.wish_rank(name) < words.NO and not top[0].heading)
            or (top[0].heading and lines[1].heading)
            or (is_set_off and words.mentions(name, "title", "wish_list"))
            or (is_short and (words.ends_with(name, "title") or re.fullmatch(r"\w+_\w+", name)))
        )
        if not (count or top[0].heading or lines[1].marked):
            is_word = len(lines) > 3 and [line for line in lines if " " not in line.text] == top[:1]
            is_unsure = (is_short and words.ends_with(name, "list_like")) or (is_word and is_column)
            apart = apart or is_word
    if draft.agrees("header", bool(count or is_unsure), is_unsure and lines[0].as_row()):
        return count or 1, []
    return 0, [line.row for line in top[:apart] if "header" not in draft.choices]


def _roles(lines: Sequence[Line]) -> Iterator[tuple[int, str, Sequence[Line]]]:
    """Yield the lines that seem to be no wishes, the surest last."""
    pairs = list(pairwise(lines))  # a last line heads nothing
    starts = {lines[0].row} | {b.row for a, b in pairs if b.row > a.row + 1 or a.heading}
    dressed = [line for line, _ in pairs if line.heading]
    bullets = [line for line in lines if line.marked]
    plain = [line for line in lines if not line.marked and not line.heading]
    named = [a for a, _ in pairs if not a.marked and category_named(a.text)]
    least = min(line.depth for line in lines)
    parents = [a for a, b in pairs if b.depth > a.depth + 1 and a.marked <= b.marked]
    inner = length(line.text for line in lines if line.depth > least + 1)
    labels = [line for line in parents if length([line.text]) < min(inner, 3.5)]
    yield _LIKELY if labels else _UNLIKELY, "heading", [a for a in labels or parents if a.marked]

    over = [a for a, b in pairs if b.marked and not a.marked and not a.heading]
    over = [a for a in over if a.row in starts or (over[0] is lines[0] and len(over) == len(plain))]
    over = [a for a in over if not is_sentence(a.text) and len(a.text) <= LONGEST_CATEGORY]
    if len(bullets) > 1 and (len(bullets) >= len(plain) or dressed or len(over) > 1):
        follow = {b.row for a, b in pairs if a.marked and (b.row, b.depth) == (a.row + 1, a.depth)}
        yield _LIKELY, "aside", [one for one in plain if one.row not in follow]
        are_terse = 2 * sum(is_sentence(line.text) for line in bullets) < len(bullets)
        yield _SURE if are_terse else _LIKELY, "aside", [a for a in plain if is_sentence(a.text)]
        yield _SURE if len(bullets) > len(over) else _LIKELY, "heading", over
    elif not bullets and not dressed:  # groups that each start with a short or a loud line
        tops = [a for a, b in pairs if b.row not in starts and a.row in starts]
        loud = [a for a, _ in pairs if a.text.isupper() and is_label(a.text)]
        most = min(2, length(line.text for line in lines if line.row not in starts) - 1)
        if 1 < len(loud) <= len(lines) / 2 and loud[0] is lines[0]:
            yield _SURE if loud == tops else _LIKELY, "heading", loud
        elif len(tops) > 1 and all(length([line.text]) <= most for line in tops):
            yield _LIKELY, "heading", tops
    if len(named) > 1 or named[:1] == [lines[0]]:  # "Adventure" could also be wished for
        is_terse = length(one.text for one in lines if not category_named(one.text)) == 1
        is_led = named[0] is lines[0] and (words.means(named[0].text, "colours") or not is_terse)
        is_apart = len(named) > 1 and all(line.row in starts for line in named)
        yield _SURE if is_led or is_apart or lines[-1].marked else _UNLIKELY, "heading", named
    outer = [line for line in lines if line.depth <= least + 1 and not line.heading]
    if len(outer) > 1 and outer == [line for line in labels if not line.heading]:
        yield _SURE, "heading", outer
    # Each wish may be a heading, with some words below.
    are_wishes = length(a.heading for a in dressed) >= 3 and len(dressed) > max(1, len(bullets))
    yield _UNLIKELY if are_wishes and len(dressed) >= len(plain) else _SURE, "heading", dressed


def is_sentence(text: str) -> bool:
    return text.endswith((".", "!", "?", ":", "…")) and " " in text
