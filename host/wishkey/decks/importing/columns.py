"""What a table's columns hold, judged by its header or, failing that, by its cells."""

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
_BOOKKEEPING = re.compile(r"[\W\d_]*|\w{0,3}[-_]?\d[\w:.-]*|x|true|false|(https?:/|\w+@)\S+", re.I)


class Column(NamedTuple):
    cells: Sequence[str]
    words: float
    repeats: bool
    is_named: bool  # it mostly names the four categories
    is_prose: bool


def is_label(text: str) -> bool:
    return len(text) <= LONGEST_CATEGORY and len(text.split()) <= 3


def length(texts: Iterable[str]) -> float:
    return fmean([len(text.split()) for text in texts] or [0])


def worded_columns(rows: Sequence[Row]) -> dict[int, Column]:
    cells, columns = defaultdict(list), {}
    for row in rows[: SAMPLE * 4 // max([4, *(len(row.cells) for row in rows[:SAMPLE])])]:
        for place, text in row.filled().items():
            cells[place].append(text[:300])
    for place, texts in sorted(cells.items()):
        if fmean(bool(_BOOKKEEPING.fullmatch(text)) for text in texts) <= 0.5:
            size, repeats = length(texts), len(set(texts)) <= 0.75 * len(texts)
            named = fmean(bool(category_named(text)) for text in texts) >= 0.5
            columns[place] = Column(texts, size, repeats, named, size >= 2 and not repeats | named)
    return columns


def is_known_header(row: Row) -> bool:
    """Do its words alone make this a header, whatever stands below?"""
    names = row.filled().values()
    best = min(map(words.wish_rank, names))
    has_category = any(words.means(name, "category") for name in names)
    if best < words.LIKELY or (has_category and best < words.NO):
        return True
    known = sum(1 + name.endswith("?") for name in names if words.is_header_talk(name))
    others = [name for name in names if is_label(name) and not words.is_header_talk(name)]
    known += any(words.mentions(name, "wish", "beside") for name in others)
    return (has_category or known > 1) and not any(map(category_named, names))


def find_header(rows: Sequence[Row]) -> Row | None:
    wide = [at for at, row in enumerate(rows[:TOP]) if len(row.filled()) > 1]
    for at in wide[:4]:  # rows such as "Made by | Maja" may stand above it
        is_named = _names_categories(rows[at]) and heads_categories(rows[at], rows[at + 1 :])
        if is_named or is_known_header(rows[at]):
            return rows[at]
    first, *below = rows[wide[0] : wide[0] + SAMPLE] if wide else [Row(0, [])]
    return first if heads_categories(first, below) or _is_unlike(first, below) else None


def heads_categories(header: Row, below: Sequence[Row]) -> bool:
    """Is this a row of categories, each over a column of wishes?"""
    columns, names = worded_columns(below), header.filled().values()
    columns = {at: one for at, one in columns.items() if not words.means(header.cell(at), "notes")}
    if _names_categories(header):
        return _named(columns) is None
    spared = ("notes", "list_like", "maybe_wish") if len(columns) > 2 else ("notes", "list_like")
    fields = [name for name in names if words.is_header_talk(name)]
    labels = [header.cell(place) for place in columns]
    return (
        all(words.means(name, *spared) and not words.means(name, "wish") for name in fields)
        and len(labels) > 1
        and (all(labels) and all(map(is_label, labels)) and length(labels) <= 2)
        and fmean(one.repeats or one.is_named for one in columns.values()) < 1 / 3
        and fmean(one.words > length([header.cell(at)]) for at, one in columns.items()) > 0.5
    )


def layout_of(header: Row, body: Sequence[Row]) -> tuple[list[int], int | None, bool]:
    """Return the columns of wishes, that of their categories, and whether that is sure."""
    columns, names, are_records = worded_columns(body), header.filled(), header.number == 0
    if not are_records and heads_categories(header, body):
        places = [at for at in columns if not words.means(header.cell(at), "notes")]
        return places or [*names], None, True
    headed = [at for at in names if words.means(names[at], "category")]
    category = min(headed, key=lambda at: words.place(names[at], "category"), default=None)
    category = category if headed or are_records else _named(columns)
    stems = {at: header.cell(at).rstrip("0123456789") for at in sorted({*names, *columns})}
    ranks = {at: words.wish_rank(stem) for at, stem in stems.items()}
    claims = [at for at in ranks if ranks[at] < (words.PERHAPS if at in columns else words.LIKELY)]
    if claims and are_records and all(sum(map(bool, map(r.cell, claims))) < 2 for r in body):
        return claims, category, True  # also records that do not agree on what to call the wish
    if best := [at for at in claims if ranks[at] == min(map(ranks.__getitem__, claims))]:
        rivals = [at for at in columns if at not in best and ranks[at] < words.WEAK]
        is_sure = ranks[best[0]] < words.LIKELY or not any(columns[at].is_prose for at in rivals)
        return best, category, is_sure  # several, as in "Wish 1" and "Wish 2"

    beside = [at for at in names if words.mentions(names[at], "beside", "notes")]
    free = {at: one for at, one in columns.items() if at not in (category, *beside)} or columns
    prose = sorted((at for at in free if free[at].is_prose), key=ranks.__getitem__)
    text = prose[0] if prose and ranks[prose[0]] < words.NO else _wordiest(free)
    others = [at for at in free if at != text]
    if (
        category is None
        and len(others) == 1
        and not are_records
        and min(ranks.values()) == words.NO
    ):
        other = free[others[0]]
        stands_out = other.repeats or other.words + 0.5 < free[text].words
        is_sure = stands_out and all(map(is_label, other.cells))
        return [text], others[0] if is_sure else None, is_sure
    # "My wish" beats a weaker header. Otherwise it must be the only column of sentences.
    is_ahead = ranks.get(text) == words.PERHAPS and all(ranks[at] > ranks[text] for at in others)
    is_alone = prose == [text] and (bool(names) or category is not None)
    are_people = text in free and all(map(str.istitle, free[text].cells))
    varied = [at for at in others if not free[at].repeats and (are_people or free[at].words > 1.4)]
    rivals = varied or [at for at in others if ranks[at] < words.NO]
    is_alone &= ranks.get(text) == words.NO or not rivals
    is_only = not (others or text in beside or any(n < ranks.get(text, 0) for n in ranks.values()))
    return [text], None if category == text else category, is_ahead or is_alone or is_only


def _names_categories(row: Row) -> bool:
    return len(set(map(category_named, row.filled().values())) - {None}) > 1


def _is_unlike(row: Row, below: Sequence[Row]) -> bool:
    """Is this a row of labels, unlike the rows below it?"""
    names, body = row.filled(), worded_columns(below)
    if (text := _wordiest(body)) not in body or any(map(category_named, names.values())):
        return False
    if any(words.means(name, "weak_wish", "beside") for name in names.values()):
        return True
    is_terse = length(names.values()) == 1
    if any(at not in body and not _BOOKKEEPING.fullmatch(name) for at, name in names.items()):
        return is_terse or any(map(words.is_header_talk, names.values()))  # words over numbers
    strangers = [one for at, one in body.items() if row.cell(at) not in ("", *one.cells)]
    is_odd = is_terse and any(one.repeats or one.is_named for one in strangers)
    return body[text].is_prose and (is_odd or words.is_header_talk(row.cell(text)))


def _named(columns: Mapping[int, Column]) -> int | None:
    """Return the fullest column that mostly names the four categories."""
    sizes = {place: len(column.cells) for place, column in columns.items() if column.is_named}
    return max(sizes, key=sizes.__getitem__, default=None)


def _wordiest(columns: Mapping[int, Column]) -> int:
    """Return the column most like wishes: no categories, no repeats, the most words."""
    likeness = {at: (not one.is_named, not one.repeats, one.words) for at, one in columns.items()}
    return max(likeness, key=likeness.__getitem__, default=0)
