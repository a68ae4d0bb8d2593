"""What a table's columns hold, judged by its header or, failing that, by its cells."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from wishkey.decks.deck import LONGEST_CATEGORY
from wishkey.decks.importing import vocabulary
from wishkey.decks.importing.sheet import SAMPLE, TOP, Row

# Numbers, dates, ticks, bullets, ids and links: what people keep beside their wishes.
_BOOKKEEPING = re.compile(r"[\W\d_]*|\w{0,3}[-_]?\d[\w:.-]*|x|true|false|https?://\S+", re.I)
_USUAL_WORDS_IN_A_LABEL, _MOST_WORDS_IN_A_LABEL = 2, 3
_MOST_WIDE_TITLES = 3  # rows such as "Made by | Maja" above the header


@dataclass(frozen=True, slots=True)
class WishColumn:
    """A wish a row, perhaps with its category beside it."""

    header: Row | None
    text: int
    category: int | None


@dataclass(frozen=True, slots=True)
class CategoryColumns:
    """A column of wishes under each category's name."""

    header: Row
    categories: Mapping[int, str]


Layout = WishColumn | CategoryColumns


@dataclass(frozen=True, slots=True)
class Column:
    """The filled cells of one column."""

    cells: Sequence[str]

    @property
    def words(self) -> float:
        return fmean(len(cell.split()) for cell in self.cells)

    @property
    def repeats(self) -> bool:
        return len(set(self.cells)) <= 0.75 * len(self.cells)

    @property
    def known_share(self) -> float:
        """How much of it names the four categories."""
        return fmean(vocabulary.category_named(cell) is not None for cell in self.cells)

    @property
    def holds_labels(self) -> bool:
        return self.known_share >= 0.5 or all(map(_is_label, self.cells))

    @property
    def holds_prose(self) -> bool:
        return self.words >= 2 and not self.repeats and self.known_share < 0.5


def _is_label(text: str) -> bool:
    """Is this short enough to be a header or a category?"""
    return len(text) <= LONGEST_CATEGORY and len(text.split()) <= _MOST_WORDS_IN_A_LABEL


def worded_columns(rows: Sequence[Row]) -> dict[int, Column]:
    """Return the columns that hold words, by their place."""
    cells = defaultdict(list)
    for row in rows[:SAMPLE]:
        for place, text in row.filled().items():
            cells[place].append(text)
    return {
        place: Column(texts)
        for place, texts in sorted(cells.items())
        if fmean(bool(_BOOKKEEPING.fullmatch(text)) for text in texts) <= 0.5
    }


def named_layout(rows: Sequence[Row]) -> Layout | None:
    """Return the layout that a header of known words gives."""
    wide = [(index, row) for index, row in enumerate(rows[:TOP]) if len(row.filled()) > 1]
    for index, header in wide[: _MOST_WIDE_TITLES + 1]:
        if any(map(_is_known_word, header.filled().values())):
            columns = worded_columns(rows[index + 1 : index + SAMPLE])
            layout = _under_known_categories(header, columns) or _under_headers(header, columns)
            if layout:
                return layout
    return None


def inferred_layout(rows: Sequence[Row]) -> Layout | None:
    """Return the layout that the cells themselves suggest, unless they leave it open."""
    start = next((index for index, row in enumerate(rows) if len(row.filled()) > 1), 0)
    first, body = rows[start], worded_columns(rows[start + 1 : start + SAMPLE])
    notes = {place for place, name in first.filled().items() if vocabulary.heads_notes(name)}
    lists = {place: column for place, column in body.items() if place not in notes}
    if _heads_own_categories(first, lists):
        return CategoryColumns(first, {place: first.cell(place) for place in lists})

    columns = worded_columns(rows[start : start + SAMPLE])
    text = _wordiest(columns)
    if text is None:
        return None
    others = {place: column for place, column in columns.items() if place != text}
    category = _known_categories(others)
    if category is None and others:
        category, column = others.popitem()
        stands_out = column.repeats or column.words + 0.5 < columns[text].words
        if others or not (column.holds_labels and stands_out):
            return None
    is_header = _is_unknown_header(first, body, text, category)
    return WishColumn(first if is_header else None, text, category)


def _is_known_word(text: str) -> bool:
    return bool(
        vocabulary.may_head_wishes(text)
        or vocabulary.heads_categories(text)
        or vocabulary.category_named(text)
    )


def _under_known_categories(header: Row, columns: Mapping[int, Column]) -> Layout | None:
    names = header.filled()
    known = set(map(vocabulary.category_named, names.values())) - {None}
    if len(known) < 2 or _known_categories(columns) is not None:
        return None
    return CategoryColumns(
        header,
        {
            place: names.get(place, "")
            for place in sorted({*names, *columns})
            if (place in columns or vocabulary.category_named(names[place]))
            and not vocabulary.heads_notes(header.cell(place))
        },
    )


def _under_headers(header: Row, columns: Mapping[int, Column]) -> Layout | None:
    places = {name: place for place, name in reversed(header.filled().items())}
    text_name = vocabulary.likeliest_wish_header(places)
    category_name = vocabulary.likeliest_category_header(places)
    category = places[category_name] if category_name else None
    others = {place: column for place, column in columns.items() if place != category}

    if text_name and (category_name or vocabulary.heads_wishes(text_name)):
        text: int | None = places[text_name]
    elif any(map(vocabulary.category_named, places)):
        return None  # a row of the list itself, which happens to hold a header's word
    elif category_name:
        text = _wordiest(others)
    else:
        prose = [place for place, column in columns.items() if column.holds_prose]
        is_header = text_name and all(map(_is_label, places)) and prose == [places[text_name]]
        text = prose[0] if is_header else None

    if text is None:
        return None
    others.pop(text, None)
    return WishColumn(header, text, category if category_name else _known_categories(others))


def _heads_own_categories(header: Row, columns: Mapping[int, Column]) -> bool:
    names = [header.cell(place) for place in columns]
    if len(columns) < 2 or not all(names) or not all(map(_is_label, names)):
        return False
    if fmean(column.repeats or column.known_share >= 0.5 for column in columns.values()) >= 1 / 3:
        return False
    if fmean(len(name.split()) for name in names) > _USUAL_WORDS_IN_A_LABEL:
        return False
    wordier = [column.words > len(header.cell(place).split()) for place, column in columns.items()]
    return fmean(wordier) > 0.5


def _is_unknown_header(
    row: Row, body: Mapping[int, Column], text: int, category: int | None
) -> bool:
    """Is this a row of single words, unlike the rows below it?"""
    names = row.filled()
    if text not in body or any(len(name.split()) > 1 for name in names.values()):
        return False
    if any(place not in body and not name.isdigit() for place, name in names.items()):
        return category is None or category in body
    if category is None or category not in body or vocabulary.category_named(row.cell(category)):
        return False
    labels = body[category]
    is_stranger = row.cell(category) not in labels.cells
    return is_stranger and body[text].holds_prose and (labels.repeats or labels.known_share == 1)


def _known_categories(columns: Mapping[int, Column]) -> int | None:
    """Return the fullest column that mostly names the four categories."""
    known = [place for place, column in columns.items() if column.known_share >= 0.5]
    return max(known, key=lambda place: len(columns[place].cells), default=None)


def _wordiest(columns: Mapping[int, Column]) -> int | None:
    """Return the column most like wishes: no categories, no repeats, the most words."""
    return max(
        columns,
        key=lambda place: (
            columns[place].known_share < 0.5,
            not columns[place].repeats,
            columns[place].words,
        ),
        default=None,
    )
