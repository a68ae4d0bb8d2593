"""Wishes out of JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from wishkey.decks.deck import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, too_large, too_many_wishes
from wishkey.decks.importing import vocabulary
from wishkey.decks.importing.columns import worded_columns
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.sheet import SAMPLE, Row, filled_rows
from wishkey.decks.importing.tables import read_table
from wishkey.refusal import Refusal
from wishkey.wish import tidy

_OPENING = re.compile(r'\s*(?:\[\s*)*(?:\{\s*["}]|(?<=\[)\s*"|(?<=\s)"(?=.*\]\s*\Z))', re.DOTALL)
_GAP = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)

Record = dict[str, Any]
Numbered = Sequence[tuple[int, Any]]


def looks_like_json(text: str) -> bool:
    """Does it open as JSON does? A list of "[ ] things to do" does not."""
    return text.lstrip()[:1] in ("[", "{") and bool(_OPENING.match(text))


def read_json(text: str, draft: Draft) -> None:
    """Add the wishes. Rows are lines in JSON Lines, and places in the list otherwise."""
    if sum(map(text.count, ",[{")) > MOST_CELLS:
        raise too_large(draft.file)
    try:
        values = list(_values(text, draft.file))
        if len(values) == 1 and isinstance(values[0][1], list | dict):
            _take_name(values[0][1], draft)
            _read_value(values[0][1], None, draft)
        else:
            _read_items(values, None, draft)
    except json.JSONDecodeError as error:
        near = text[max(error.pos - 20, 0) : error.pos + 20]
        raise draft.refusal("deck_broken_json", error.lineno, near) from None
    except RecursionError:
        raise Refusal("deck_damaged", file=draft.file) from None


def _values(text: str, file: str) -> Iterator[tuple[int, Any]]:
    """Yield each value of the text with the line on which it starts."""
    line, start, end = 1, 0, 0
    for _ in range(MOST_ROWS):
        gap = _GAP.match(text, end)
        previous, start = start, gap.end() if gap else end
        if start == len(text):
            return
        line += text.count("\n", previous, start)
        value, end = _DECODER.raw_decode(text, start)
        yield line, value
    raise too_many_wishes(file)


def _take_name(document: Any, draft: Draft) -> None:
    if isinstance(document, dict) and document.get("format") == "wishkey-deck":
        draft.name = tidy(_text(document.get("name"))) or draft.name


def _read_value(value: list[Any] | Record, category: str | None, draft: Draft) -> None:
    if len(value) > MOST_ROWS:
        raise too_many_wishes(draft.file)
    if isinstance(value, list):
        _read_items(list(enumerate(value, start=1)), category, draft)
    elif _is_group(value):
        _read_group(value, category, draft)
    elif _keys(tuple(value))[0]:
        _read_items([(1, value)], category, draft)
    elif all(isinstance(item, dict) for item in value.values()):  # records by their ids
        _read_value(list(value.values()), category, draft)
    else:  # wishes by their ids, or categories by their wishes
        _read_rows([[key, item] for key, item in value.items()], category, draft)


def _read_items(items: Numbered, category: str | None, draft: Draft) -> None:
    if items and all(isinstance(item, list) and not _holds_more(item) for _, item in items):
        _read_rows([item for _, item in items], category, draft)
        return
    for row, item in items:
        if isinstance(item, dict) and len(item) > MOST_COLUMNS:
            raise Refusal("deck_huge_row", file=draft.file, row=row)
    records = [item for _, item in items[:SAMPLE] if isinstance(item, dict)]
    fallback = _only_prose_key(records)
    for row, item in items:
        if isinstance(item, list):
            _read_value(item, category, draft)
        elif isinstance(item, dict) and _is_group(item):
            _read_group(item, _text(item.get("name")) or category, draft)
        elif not isinstance(item, dict):
            draft.add(row, _text(item), category)
        elif item:
            text_key, category_key = _keys(tuple(item))
            text = _text(item.get(text_key or fallback))
            if (text_key or fallback) not in item or _holds_more([item[text_key or fallback]]):
                raise draft.refusal("deck_unclear_fields", row, ", ".join(item))
            if not text.strip():
                draft.warn("no_wish", row, json.dumps(item, ensure_ascii=False))
            draft.add(row, text, _label(item.get(category_key)) or category)


def _read_rows(rows: Sequence[Sequence[Any]], category: str | None, draft: Draft) -> None:
    texts = ([_text(cell) for cell in row] for row in rows)
    read_table(filled_rows(texts, draft.file), draft, category=category)


def _is_group(record: Record) -> bool:
    """Does it hold wishes, rather than describe one? A wish may have a list of tags."""
    if not _holds_more(list(record.values())):
        return False
    inner = {key: value for key, value in record.items() if isinstance(value, list | dict)}
    if any(map(vocabulary.names_the_list, inner)):
        return True
    if any(vocabulary.may_head_wishes(key) for key in record if key not in inner):
        return any(map(vocabulary.category_named, inner))
    are_records = (isinstance(value, dict) and not _is_group(value) for value in inner.values())
    return not all(are_records) and not any(map(vocabulary.heads_wishes, inner))


def _read_group(group: Record, category: str | None, draft: Draft) -> None:
    inner = {key: value for key, value in group.items() if isinstance(value, list | dict)}
    named = [key for key in inner if vocabulary.names_the_list(key)]
    if named and not any(map(vocabulary.category_named, inner)):
        label = _label(group.get(_keys(tuple(group))[1]))
        _read_value(inner[named[0]], label or category, draft)
        return
    lists = {key: value for key, value in inner.items() if isinstance(value, list)} or inner
    for key, value in lists.items():
        is_category = len(lists) > 1 or vocabulary.category_named(key)
        _read_value(value, key if is_category else category, draft)


@lru_cache(maxsize=64)
def _keys(keys: tuple[str, ...]) -> tuple[str, str]:
    """Return the keys of a record's wish and of its category, or "" for one that it lacks."""
    text_key = vocabulary.likeliest_wish_header(keys)
    return text_key or "", vocabulary.likeliest_category_header(keys) or ""


def _only_prose_key(records: Sequence[Record]) -> str:
    """Return the one key under which the records hold words, or else sentences, or ""."""
    keys = [key for key in records[0] if not vocabulary.heads_categories(key)] if records else []
    rows = [Row(0, [_text(record.get(key)) for key in keys]) for record in records]
    columns = worded_columns(rows)
    prose = [keys[at] for at, column in columns.items() if column.holds_prose or len(columns) == 1]
    return prose[0] if len(prose) == 1 else ""


def _holds_more(values: Sequence[Any]) -> bool:
    return any(isinstance(value, list | dict) for value in values)


def _label(value: Any) -> str:
    """Return a category, which may come as the first of a list or as a record with a name."""
    if isinstance(value, dict):
        return _text(value.get("name"))
    return _text(value[0] if isinstance(value, list) and value else value)


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""
