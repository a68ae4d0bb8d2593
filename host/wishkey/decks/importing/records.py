"""JSON, JSON Lines and YAML as sheets: one for each list that the document holds."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from wishkey.decks.categories import category_named
from wishkey.decks.deck import MOST_COLUMNS, MOST_ROWS, too_elaborate, too_many_wishes
from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.sheet import Row, Sheet, filled_rows
from wishkey.refusal import Refusal
from wishkey.wish import tidy

_JSON = re.compile(r'(?:\[\s*+)*+(?:\{\s*["}]|(?<=\[)"|(?<=\s)"(?=.*\]\s*\Z))', re.DOTALL)
_YAML = re.compile(r"(?:---\n)?(?:[a-z_]+:.*\n+){0,9} *- [a-z_]+: .+\n+ +[a-z_]+:")
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
_GAP = re.compile(r"[\s,]*")
_MOST_WORK = 1_200_000  # about one for each field


def record_sheets(text: str, suffix: str, draft: Draft) -> list[Sheet]:
    """Return the document's lists, or none if it is just text. "[ ] Fly" is no JSON."""
    text, values = re.sub(r"\A\s*+```\w*|\n```\Z", "", text), []  # as copied from a chat
    lists = _Lists(draft.file)
    try:
        if suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(text.lstrip()):
            values = list(_json_values(text, draft.file))
        elif suffix in (".yml", ".yaml") or _YAML.match(text[:5000].lstrip()):
            from wishkey.decks.importing.yaml_file import documents  # slow to import

            values = list(enumerate(documents(text, draft.file), start=1))
        for row, value in values:
            if isinstance(value, dict) and value.get("format") == "wishkey-deck":
                draft.name = tidy(_text(value.get("name"))) or draft.name
            lists.gather(value, "", row, None, is_alone=len(values) == 1)
    except RecursionError:
        raise Refusal("deck_damaged", file=draft.file) from None
    return [*map(lists.sheet, lists.items)] or [Sheet("", []) for _ in values[:1]]


def _json_values(text: str, file: str) -> Iterator[tuple[int, Any]]:
    """Yield each value of the text with the line on which it starts."""
    line, start, end = 1, 0, 0
    for _ in range(MOST_ROWS):
        previous, start = start, gap.end() if (gap := _GAP.match(text, end)) else end
        if start == len(text):
            return
        line += text.count("\n", previous, start)
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            near = tidy(text[max(error.pos - 20, 0) : error.pos + 20])
            raise Refusal("deck_broken_json", file=file, row=error.lineno, text=near) from None
        yield line, value
    raise too_many_wishes(file)


class _Lists:
    """Gathers a document's items, each with its row and category, under their lists' names."""

    def __init__(self, file: str) -> None:
        self.items: dict[str, list[tuple[int, Any, str | None]]] = defaultdict(list)
        self._file, self._work, self._unwanted, self._is_unsure = file, 0, set[str](), False

    def gather(self, value: Any, name: str, row: int, label: str | None, is_alone: bool) -> None:
        if isinstance(value, list | dict) and len(value) > MOST_ROWS:
            raise too_many_wishes(self._file)
        # YAML's aliases make a small file any size.
        self._work += 8 + (len(value) if isinstance(value, list | dict) else len(_text(value)) // 9)
        if self._work > _MOST_WORK:
            raise too_elaborate(self._file)
        if isinstance(value, dict) and (inner := _inner_lists(value, is_alone)):
            self._gather_group(value, inner, row, label, is_alone)
        elif isinstance(value, dict) and is_alone and (not _title(value) or len(value) > 30):
            # Records or wishes by their ids, or categories by their wishes.
            items = [one if isinstance(one, dict) else [key, one] for key, one in value.items()]
            self.gather(items, name, row, label, is_alone)
        elif isinstance(value, list) and (is_alone or any(isinstance(v, dict) for v in value)):
            for at, item in enumerate(value, start=1):
                is_only = len(value) == 1 and isinstance(item, dict) and _inner_lists(item, True)
                self.gather(item, name, at, label, bool(is_only and not _inner_lists(item, False)))
        elif value and value is not True:
            self.items[name if len(self.items) < MOST_COLUMNS else "…"].append((row, value, label))

    def _gather_group(self, group: Any, inner: Any, row: int, label: Any, is_alone: bool) -> None:
        own = _fields({key: group[key] for key in group if key not in inner})
        title, has_colours = _title(own), any(map(category_named, inner))
        labels = [own[key] for key in own if words.means(key, "category")]
        # A note's own colour is no category.
        label = next((one for one in labels if one.upper() != one or not is_alone), label)
        label = label or (None if is_alone else title)
        named = [key for key in inner if words.means(key, "wish_list") and not has_colours]
        lists = [key for key in inner if has_colours or not words.means(key, "side_list")]
        lists = [key for key in lists if not isinstance(inner[key], dict)] or lists
        cards = [key for key in lists if has_colours or not words.means(key, "other_cards")]
        wanted = set(sorted(named, key=words.wish_rank)[:1] or cards or lists)
        self._unwanted |= inner.keys() - wanted
        self._work += 30 * len(inner)
        self._is_unsure |= not named and cards != lists
        is_wish = not is_alone or any(words.means(key, "wish") for key in own)
        if title and is_wish and not (named or has_colours):  # it may be a wish and its steps
            self.items["…"].append((row, title, None))
            self._unwanted.add("…")
            self._is_unsure = True
        for key, value in inner.items():
            is_category = len(wanted) > 1 or category_named(key)
            value = [[line] for line in value.split("\n")] if isinstance(value, str) else value
            if key in wanted or isinstance(value, list):
                self.gather(value, key, row, key if is_category else label, is_alone=True)

    def sheet(self, name: str) -> Sheet:
        items, rows, keys = self.items[name], list[Row](), dict[str, int]()
        if all(isinstance(item, list) for _, item, _ in items):
            rows = filled_rows(([*map(_text, item)] for _, item, _ in items), self._file)
            rows = [row._replace(category=items[row.number - 1][2]) for row in rows]
            items = []
        for number, item, label in items:
            item = " ".join(map(_text, item)) if isinstance(item, list) else item
            fields = _fields(item) if isinstance(item, dict) else {"text": item}
            cells = {keys.setdefault(key, len(keys)): text for key, text in fields.items()}
            if len(keys) > MOST_COLUMNS:
                raise Refusal("deck_huge_row", file=self._file, row=number)
            rows.append(Row(number, [cells.get(at, "") for at in range(len(keys))], label))
        header = Row(0, [*keys]) if items else None
        return Sheet(name, rows, "", header, name not in self._unwanted, self._is_unsure)


def _inner_lists(record: dict[str, Any], is_alone: bool) -> dict[str, Any]:
    """Return what a record holds, if it holds wishes rather than describes one, tags and all."""
    inner = {key: one for key, one in record.items() if isinstance(one, list | dict)}
    inner |= {key: one for key, one in record.items() if is_alone and "\n" in _text(one).strip()}
    if not inner or any(words.means(k, "wish_list") or category_named(k) for k in inner):
        return inner
    beside = ("side_list",) if is_alone and not _title(record) else ("side_list", "category")
    held = [one for key, one in inner.items() if not words.means(key, *beside)]
    title = _title({key: one for key, one in record.items() if key not in inner})
    if any(one and not isinstance(one, dict) for one in held):
        is_wish = any(words.means(key, "wish") for key in record if key not in inner)
        return inner if is_alone or (len(title.split()) < 3 and not is_wish) else {}
    nested = (one for part in held if isinstance(part, dict) for one in part.values())
    is_wrapper = any(isinstance(one, list | dict) for one in nested)
    return inner if is_alone and is_wrapper and not any(map(_title, filter(None, held[1:]))) else {}


def _title(record: Any) -> str:
    key = min([*record][:MOST_COLUMNS], key=words.wish_rank, default="")
    return _text(record[key]) if words.means(key, "wish", "maybe_wish", "weak_wish") else ""


def _fields(record: dict[str, Any]) -> dict[str, str]:
    """Return a record's texts. A category may come as the first of a list, or with a name."""
    fields: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            fields |= {f"{key} {part}": _text(value[part]) for part in [*value][:10]}
        elif not isinstance(value, list) or (value and words.means(key, "category")):
            fields[key] = _text(value[0] if isinstance(value, list) else value)
    return fields


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""
