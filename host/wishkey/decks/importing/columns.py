"""What a table's columns hold: known by its header's words, or else guessed from its cells."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from wishkey.decks.categories import category_named
from wishkey.decks.deck import LONGEST_CATEGORY
from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.sheet import SAMPLE, TOP, Row

# Numbers, dates, ticks, bullets, ids, addresses and links: what people keep beside their wishes.
_BOOKKEEPING = re.compile(
    r"[\W\d_]*|\w{0,3}[-_]?\d[\w:.-]*|(?=\S*\d[^\s\d])\S{8,}|x|true|false|(https?:/|\w+@)\S+", re.I
)


class Column(NamedTuple):
    cells: Sequence[str]
    words: float
    repeats: bool
    is_named: bool  # it mostly names the four categories


def is_label(text: str) -> bool:
    return len(text) <= LONGEST_CATEGORY and len(text.split()) <= 3


def length(texts: Iterable[str]) -> float:
    return fmean([len(text.split()) for text in texts] or [0])


def text_columns(rows: Sequence[Row]) -> dict[int, Column]:
    cells, columns = defaultdict(list), {}
    for row in rows:
        for place, cell in enumerate(row.cells):
            if text := cell.strip():
                cells[place].append(text)
    for place, every in sorted(cells.items()):
        texts = [text[:300] for text in every[: 4 * SAMPLE // max(4, len(cells))]]
        if fmean(bool(_BOOKKEEPING.fullmatch(text)) for text in texts) <= 0.5:
            named = fmean(bool(category_named(text)) for text in texts) >= 0.5
            columns[place] = Column(every, length(texts), len({*texts}) <= 0.75 * len(texts), named)
    return columns


def is_known_header(row: Row) -> bool:
    """Do its words alone make this a header, whatever stands below?"""
    names = row.filled().values()
    talk = [name for name in names if words.is_header_talk(name.rstrip("0123456789"))]
    others = [name for name in names if is_label(name) and name not in talk]
    known = sum(1 + name.endswith("?") for name in talk)
    known += any(words.mentions(name, "wish", "beside") for name in others)
    known += any(words.means(name, "category") for name in names)
    best = min(map(words.wish_rank, names))
    is_known = best < words.LIKELY or (known > 1 and not any(map(category_named, names)))
    return is_known or _names_languages([name for name in names if name not in talk])


def _names_languages(names: Sequence[str]) -> bool:
    """Are these mostly languages? A lone code may be a word, such as "No"."""
    found = {words.language_named(name)[0] for name in names} - {None}
    return 2 * len(found) > len(names) and (len(found) > 1 or len(names[0]) > 2)


def names_categories(row: Row) -> bool:
    return len(set(map(category_named, row.filled().values())) - {None}) > 1


def find_header(rows: Sequence[Row]) -> tuple[Row | None, bool]:
    """Return the header, if any, and whether its words make that sure."""
    wide = [row for row in rows[:TOP] if len(row.filled()) > 1]
    for row in wide[:4]:  # rows such as "Made by | Maja" may stand above it
        if is_known_header(row) or names_categories(row):
            return row, True
    below = text_columns(rows[rows.index(wide[0]) + 1 :][: 5 * TOP]) if wide else {}
    is_header = below and (heads_categories(wide[0], below) or _is_unlike(wide[0], below))
    return wide[0] if is_header else None, False


def heads_categories(header: Row, columns: Mapping[int, Column]) -> bool:
    """Is this a row of categories, each over a column of wishes?"""
    columns = {at: one for at, one in columns.items() if not words.means(header.cell(at), "notes")}
    spared = ("notes", "list_like", "maybe_wish") if len(columns) > 2 else ("notes", "list_like")
    fields = filter(words.is_header_talk, header.filled().values())
    labels = [header.cell(place) for place in columns]
    return names_categories(header) or (
        all(words.means(name, *spared) and not words.means(name, "wish") for name in fields)
        and (len(labels) > 1 and all(labels) and length(labels) <= 2)
        and not _after_people(columns)
        and fmean(one.repeats or one.is_named for one in columns.values()) < 1 / 3
        and fmean(one.words > length([header.cell(at)]) for at, one in columns.items()) > 0.5
    )


def wish_columns(
    header: Row, body: Sequence[Row], columns: Mapping[int, Column]
) -> tuple[list[int], bool]:
    """Return the columns of wishes, and whether the file itself says so."""
    names, free = header.filled(), [at for at in columns if not columns[at].is_named]
    if not names and (several := _after_people(columns) or free * (len(body) == 1)):
        return several, len(several) < 2  # as in "a pony, a boat, a kite"
    if header.number and heads_categories(header, columns):
        places = [at for at in columns if not words.means(header.cell(at), "notes")]
        return places or [*names], names_categories(header)
    ranks = {at: words.wish_rank(header.cell(at).rstrip("0123456789")) for at in [*names, *columns]}
    claims = [at for at in ranks if ranks[at] < (words.PERHAPS if at in columns else words.LIKELY)]
    if claims and not header.number and all(sum(map(bool, map(r.cell, claims))) < 2 for r in body):
        return claims, True  # records that do not agree on what to call the wish
    if best := [at for at in claims if ranks[at] == min(map(ranks.__getitem__, claims))]:
        return best, best == claims or ranks[best[0]] < words.LIKELY  # "Wish 1" and "Wish 2"

    def likeness(at: int) -> tuple[float, ...]:
        one = columns[at]
        has_figure = ranks[at] == ranks.get(at + 1) == words.NO and at + 1 not in columns
        return (
            not (one.is_named or words.mentions(header.cell(at), "beside", "notes", "category")),
            ranks[at] == words.PERHAPS,
            not one.repeats,
            len(one.cells) > 0.75 * max(len(other.cells) for other in columns.values()),
            has_figure or words.mentions(header.cell(at + 1), "price"),  # remarks follow a price
            one.words >= 2 and words.NO + 1 - ranks[at],
            one.words,
        )

    return [max(columns, key=likeness, default=0)], not names and len(free) < 2


def category_column(
    header: Row, wishes: Sequence[int], columns: Mapping[int, Column]
) -> tuple[int | None, bool]:
    """Return the column of categories, and whether the file itself says so."""
    names, others = header.filled(), {at: columns[at] for at in columns if at not in wishes}
    if headed := [at for at in names if words.means(names[at], "category") and at not in wishes]:
        return min(headed, key=lambda at: words.place(names[at], "category")), True
    if header.number and (named := [at for at in others if others[at].is_named]):
        return max(named, key=lambda at: len(others[at].cells)), True
    if header.number and all(words.wish_rank(name) == words.NO for name in names.values()):
        free = [at for at in others if not words.mentions(header.cell(at), "beside", "notes")]
        for at in (at for at in free if at < wishes[0] or len(free) == 1):
            cells = others[at].cells
            if len(set(cells)) < len(cells) and all(map(is_label, set(cells))):
                return at, False
    return None, True


def _after_people(columns: Mapping[int, Column]) -> list[int]:
    """Return the wishes' columns, if the rows are like "Maja,A pony,Roller skates"."""
    others = [at for at in [*columns][1:] if not (columns[at].repeats or columns[at].is_named)]
    return others if others[1:] and all(map(str.istitle, columns[min(columns)].cells)) else []


def _is_unlike(row: Row, below: Mapping[int, Column]) -> bool:
    """Is this a row of labels, unlike the columns below it?"""
    names = {at: name for at, name in row.filled().items() if not _BOOKKEEPING.fullmatch(name)}
    new = {at for at in names if at not in below or names[at] not in below[at].cells}
    stands_out = any(at not in below or below[at].repeats or below[at].is_named for at in new)
    has_talk = any(words.is_header_talk(names[at]) for at in new)
    is_odd = has_talk or (stands_out and length(row.filled().values()) == 1)
    return is_odd and not any(map(category_named, names.values()))
