"""A list of one wish a line, and which of its lines are titles, headings and remarks."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from wishkey.decks.categories import category_named
from wishkey.decks.deck import LONGEST_CATEGORY
from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.columns import is_label, length
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.lines import Line, is_sentence, lines_of, without_names
from wishkey.decks.importing.sheet import Row

_MOST_TITLES, _HEADERS = 4, ("wish", "title")


def read_list(rows: Sequence[Row], draft: Draft, category: str | None, is_column: bool) -> None:
    """Add the wishes, each in the category of the heading above it."""
    lines = lines_of(rows, draft)
    titles = _titles(lines, draft, is_column) if lines else 0
    for line in lines[:titles]:
        draft.leave(line.row, line.text, "header" if words.means(line.text, *_HEADERS) else "title")
    is_titled = bool(titles) and not lines[0].heading
    lines = without_names(lines[titles:], draft)
    roles = dict.fromkeys(_notes(lines, draft), "aside")
    if rest := [line for line in lines if line not in roles]:
        roles |= _roles(rest, is_titled, draft)
    headings = {line for line, role in roles.items() if role == "heading"}
    parent: tuple[int, str | None] | None = None  # a heading bullet's depth, and the category above
    for line in lines:
        name = line.heading or line.text.rstrip(":")
        if parent and line.depth <= parent[0]:
            category, parent = parent[1], None
        if line.marked and line in headings and not parent:
            parent = line.depth, category
        if line not in roles:
            draft.add(line.row, line.text, category)
        elif line is lines[0] and headings == {line} and not category_named(name):
            draft.leave(line.row, name, "title")
        else:
            category = name if line in headings else category
            draft.leave(line.row, name, roles[line], category)


def _titles(lines: Sequence[Line], draft: Draft, is_column: bool) -> int:
    """Return how many lines at the top are titles or a header."""
    top = list(takewhile(lambda line: not line.marked, lines[: _MOST_TITLES + 1]))
    known = max((at for at, a in enumerate(top, 1) if words.means(a.text, *_HEADERS)), default=0)
    first, name = lines[0], lines[0].heading or lines[0].text
    if known or not (top and lines[1:]) or category_named(name) or words.means(name, "article"):
        return (known or 1) if draft.agrees("header", bool(known), None) else 0
    gaps = [at for at in range(1, len(lines)) if lines[at].row > lines[at - 1].row + 1]
    is_short = len(name.split()) <= 4 and not words.means(name.split()[0], "article")
    is_set_off = first.heading or (gaps[:1] == [1] and 2 not in gaps)
    is_plain = not (first.heading or lines[1].marked)
    is_word = is_plain and len(lines) > 3 and [a for a in lines if " " not in a.text] == [first]
    is_title = bool(
        (words.is_header_talk(name) and words.wish_rank(name) < words.NO and not first.heading)
        or (first.heading and lines[1].heading)
        or (is_set_off and words.mentions(name, "title", "wish_list"))
        or (is_short and (words.ends_with(name, "title") or re.fullmatch(r"\w+_\w+", name)))
        or (is_plain and is_short and words.ends_with(name, "list_like"))
        or (is_word and is_column)
    )
    is_apart = len(gaps) == 1 and gaps[0] < min(_MOST_TITLES, len(lines) / 2)
    is_odd = is_word or (is_plain and (is_apart or (is_column and len(name.split()) <= 2)))
    guess = (is_title or is_odd) and not first.heading and (first.row, first.text)
    return int(draft.agrees("header", is_title, guess))


def _notes(lines: Sequence[Line], draft: Draft) -> list[Line]:
    """Return the lines indented under a bullet, if they are notes on it rather than its group."""
    outer, under = list[Line](), dict[Line, Line]()
    for line in lines:
        if outer and outer[-1].marked and line.depth > outer[-1].depth + 1:
            under[line] = outer[-1]
        else:
            outer.append(line)
    parents = {line.text for line in under.values()}
    is_outline = len(parents) == sum(line.marked for line in outer) and all(map(is_label, parents))
    are_words = length(parents) == 1 and not any(line.text.islower() for line in under)
    are_groups = all(text.endswith(":") or category_named(text) for text in parents) or (
        (is_outline or are_words)
        and all(line.marked for line in under)
        and not any(words.means(text.split()[0], "article") for text in parents)
    )
    return [*under] if under and draft.agrees("notes", not are_groups, min(under)[:2]) else []


def _roles(lines: Sequence[Line], is_titled: bool, draft: Draft) -> dict[Line, str]:
    """Return the headings and remarks. Only lines formatted as headings are sure."""
    pairs = list(pairwise(lines))  # a last line heads nothing
    starts = {lines[0]} | {b for a, b in pairs if b.row > a.row + 1 or a.heading}
    sure, bullets = [a for a, _ in pairs if a.heading], [a for a in lines if a.marked]
    plain = [line for line in lines if not line.marked and not line.heading]
    named = [a for a, _ in pairs if not a.marked and category_named(a.text)]
    likely = named if len(named) > 1 or named[:1] == [lines[0]] else []
    asides, odd = list[Line](), list[Line]()

    parents = [a for a, b in pairs if b.depth > a.depth + 1 and a.marked <= b.marked]
    parents = [a for a in parents if not a.heading]
    likely += [a for a in parents if a.marked or (len(parents) > 1 and is_label(a.text))]

    over = [a for a, b in pairs if b.marked and not a.marked and not a.heading]
    over = [a for a in over if a in starts or (over[0] is lines[0] and len(over) == len(plain))]
    over = [a for a in over if not is_sentence(a.text) and len(a.text) <= LONGEST_CATEGORY]
    if len(bullets) > 1 and (len(bullets) >= len(plain) or sure or len(over) > 1):
        follow = {b for a, b in pairs if a.marked and (b.row, b.depth) == (a.row + 1, a.depth)}
        asides = [*{a for a in plain if a not in follow or is_sentence(a.text)} - {*over}]
        lost_its_bullet = len(over) == 1 and (is_titled or over[0].text.islower())
        (odd if lost_its_bullet else likely).extend(over)
    elif not bullets and not sure:  # groups that each start with a loud or a short line
        tops = [a for a, b in pairs if b not in starts and a in starts]
        loud = [a for a, _ in pairs if a.text.isupper() and is_label(a.text)]
        most = min(2, length(line.text for line in lines if line not in starts) - 1)
        if 1 < len(loud) <= len(lines) / 2 and loud[0] is lines[0]:
            likely += loud
        elif len(tops) > 1 and all(length([line.text]) <= most for line in tops):
            likely += tops
    if length(a.heading for a in sure) >= 3 and len(sure) > max(1, len(bullets), len(plain) - 1):
        sure, odd = [], odd + sure  # each wish may be a heading, with some words below

    guessed = dict.fromkeys(asides, "aside") | dict.fromkeys(likely, "heading")
    first = min(guessed or odd, default=None)
    roles = dict.fromkeys(sure if guessed or odd else (), "heading")
    if (sure or first) and draft.agrees("headings", bool(guessed or not odd), first and first[:2]):
        return (guessed or dict.fromkeys(odd, "heading")) | dict.fromkeys(sure, "heading")
    return roles
