"""A list of one wish a line, and which of its lines are titles, headings and remarks."""

from collections.abc import Mapping, Sequence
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
    language = _language_named(lines[titles - 1]) if titles else None
    for line in lines[:titles]:
        is_header = words.means(line.text, *_HEADERS) or _language_named(line)
        draft.leave(line.row, line.text, "header" if is_header else "title")
    is_titled = bool(titles) and not lines[0].heading
    lines = lines[titles:]
    parents = _parents(lines)
    roles = dict.fromkeys(_notes(lines, parents, draft), "aside")
    if rest := [line for line in lines if line not in roles]:
        roles |= _roles(rest, {parents[a] for a in rest if a in parents}, is_titled, draft)
    headings = {line for line, role in roles.items() if role == "heading"}
    wishes = without_names([line for line in lines if line not in roles], draft)
    for line in lines:
        name, parent = line.heading or line.text.rstrip(":"), parents.get(line)
        group = parent.text.rstrip(":") if parent and parent in headings else category
        if line in wishes:
            draft.add(line.row, wishes[line], group, language=language)
        elif line is lines[0] and headings == {line} and not category_named(name):
            draft.leave(line.row, name, "title")
            headings.clear()
        else:
            category = name if line in headings and not line.marked else category
            draft.leave(line.row, name, roles[line], group)


def _titles(lines: Sequence[Line], draft: Draft, is_column: bool) -> int:
    """Return how many lines at the top are titles or a header."""
    top = list(takewhile(lambda line: not line.marked, lines[: _MOST_TITLES + 1]))
    known = max((at for at, a in enumerate(top, 1) if words.means(a.text, *_HEADERS)), default=0)
    first, *rest = lines
    if top and rest and _language_named(first):  # "Spanish" may also be one of the things to learn
        is_unlike = is_column and length(line.text for line in rest) > 1.5
        known = known or int(is_unlike or words.language_named(first.text)[1] < words.NO)
    is_wish = category_named(first.text) or words.means(first.text, "article")
    if known or first.heading or is_wish or not (top and rest):
        is_over = any(line.heading for line in rest[:1]) and bool(first.heading)
        is_title = bool(known) or is_over or words.mentions(first.heading, "title", "wish_list")
        if first.heading and not is_title and "header" not in draft.choices:
            return 0  # the question about headings settles it
        return (known or 1) if draft.agrees("header", is_title, None) else 0
    name, size, is_plain = first.text, len(first.text.split()), not rest[0].marked
    is_short = size <= 4 and not words.means(name.split()[0], "article")
    is_named = words.ends_with(name, "title") or (is_plain and words.ends_with(name, "list_like"))
    is_word = size == 1 and is_plain and len(rest) > 2 and all(" " in line.text for line in rest)
    is_title = is_short and (is_named or (is_word and is_column) or (size == 1 and "_" in name))
    is_title |= is_word and bool(_language_named(first))
    is_title |= words.is_header_talk(name) and words.wish_rank(name) < words.NO
    gaps = [at for at, (a, b) in enumerate(pairwise(lines), 1) if b.row > a.row + 1]
    is_apart = len(gaps) == 1 and gaps[0] < min(_MOST_TITLES, len(lines) / 2)
    is_odd = is_plain and (is_apart or is_word or (is_column and size <= 2))
    return int(draft.agrees("header", is_title, (is_title or is_odd) and first[:2]))


def _language_named(line: Line) -> str | None:
    """Return the language of a header like "Wishes in French", but not of "French things"."""
    language, rank = words.language_named(line.text)
    return None if line.heading or words.LIKELY <= rank < words.NO else language


def _parents(lines: Sequence[Line]) -> dict[Line, Line]:
    """Return each indented line with the line that it stands under."""
    above, parents = list[Line](), dict[Line, Line]()
    for line in lines:
        if above := [a for a in above if a.depth + 1 < line.depth and not a.heading]:
            parents[line] = above[-1]
        above.append(line)
    return parents


def _notes(lines: Sequence[Line], parents: Mapping[Line, Line], draft: Draft) -> list[Line]:
    """Return the lines indented under a bullet, if they are notes on it rather than its group."""
    under = [line for line in parents if parents[line].marked]
    names = {parents[line].text for line in under}
    is_outline = all(a in parents or a.text in names for a in lines if a.marked)
    are_words = length(names) == 1 and not any(line.text.islower() for line in under)
    are_groups = all(name.endswith(":") or category_named(name) for name in names) or (
        (are_words or (is_outline and all(map(is_label, names))))
        and all(line.marked for line in under)
        and not any(words.means(name.split()[0], "article") for name in names)
    )
    return under if under and draft.agrees("notes", not are_groups, under[0][:2]) else []


def _roles(lines: list[Line], parents: set[Line], is_titled: bool, draft: Draft) -> dict[Line, str]:
    """Return the headings and remarks. Only lines formatted as headings are sure."""
    pairs = list(pairwise(lines))  # a last line heads nothing
    starts = {lines[0]} | {b for a, b in pairs if b.row > a.row + 1 or a.heading}
    sure, bullets = [a for a, _ in pairs if a.heading], [a for a in lines if a.marked]
    plain = [line for line in lines if not line.marked and not line.heading]
    named = [a for a, _ in pairs if not a.marked and category_named(a.text)]
    likely = named if len(named) > 1 or named[:1] == [lines[0]] else []
    likely += [a for a in parents if a.marked or (len(parents) > 1 and is_label(a.text))]
    asides, odd = list[Line](), list[Line]()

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
    # Where as many short lines lack a bullet as have one, two lists have been pasted together.
    is_mixed = sum(not is_sentence(line.text) for line in asides) >= len(bullets) > 0
    is_likely = bool(guessed or not odd) and not is_mixed
    if (sure or first) and draft.agrees("headings", is_likely, first and first[:2]):
        return (guessed or dict.fromkeys(odd, "heading")) | dict.fromkeys(sure, "heading")
    return dict.fromkeys(sure if first else (), "heading")
