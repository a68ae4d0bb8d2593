"""A table's column of pictures: which one it is, and what its cells give the wishes."""

from collections.abc import Mapping, Sequence

from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.columns import Column
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.sheet import SAMPLE, Row
from wishkey.pictures.emoji import emoji_of

_TICKS_AND_RATINGS = frozenset("✅✔☑❌✖❎⬜⭐❤👍👎\ufe0f")


def split_pictures(
    header: Row, rows: Sequence[Row], texts: dict[int, Column]
) -> tuple[dict[int, Column], int | None]:
    """Return the columns of text that may hold wishes or categories, and the one of pictures."""
    names, sample = header.filled(), rows[:SAMPLE]
    named = [at for at in names if words.means(names[at], "picture")]
    others = {at: one for at, one in texts.items() if at not in named}
    if not others and not any(words.means(name, "wish") for name in names.values()):
        return texts, None  # there would be no wishes left
    unnamed = {at for row in sample for at in row.filled()} - {*names, *texts}
    found = named or [at for at in sorted(unnamed) if _are_pictures(sample, at)]
    best = max(found, key=lambda at: sum(bool(emoji_of(r.cell(at))) for r in sample), default=None)
    return others, best


def _are_pictures(rows: Sequence[Row], column: int) -> bool:
    cells = [row.cell(column) for row in rows if row.cell(column)]
    drawn = {cell for cell in cells if emoji_of(cell) and not {*cell} <= _TICKS_AND_RATINGS}
    return len(drawn) > len(cells) / 2


def add_with_picture(
    draft: Draft,
    row: int,
    text: str,
    category: str,
    note: str,
    cell: str,
    language: str | None = None,
    translations: Mapping[str, str] | None = None,
) -> None:
    """Add a wish. A cell that is no picture costs it nothing but a warning."""
    before = len(draft.entries)
    draft.add(row, text, category, note, language, translations)
    if not cell or len(draft.entries) == before:
        return
    entry = draft.entries[-1]
    if picture := "".join(emoji_of(cell)):
        draft.entries[-1] = entry._replace(picture=picture)
    elif entry.is_kept:
        draft.entries[-1] = entry._replace(note=entry.note or "bad_picture")
        draft.warn("bad_picture", row, entry.text)
