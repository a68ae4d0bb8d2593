"""JSON, JSON Lines and YAML as sheets: one for each list that the document holds."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from wishkey.decks.categories import category_named
from wishkey.decks.deck import MOST_COLUMNS, MOST_ROWS, too_elaborate, too_many_wishes
from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.columns import is_label, length
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.markup import markdown_cleaner
from wishkey.decks.importing.sheet import SAMPLE, Row, Sheet, filled_rows
from wishkey.refusal import Refusal
from wishkey.wish import tidy

_JSON = re.compile(r'(?:\[\s*+)*+(?:\{\s*["}]|(?<=\[)"|(?<=\s)"(?=.*\]\s*\Z))', re.DOTALL)
_YAML = re.compile(r"(?:---\n)?(?:[a-z_]+:.*\n+){0,9} *- [a-z_]+: .+\n+ +[a-z_]+:")
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
_GAP = re.compile(r"[\s,]*")
_TAGS, _NO_GROUP = ("side_list", "category", "picture"), ("side_list", "wish_list")
_MOST_EVENTS, _DEEPEST = 250_000, 30  # in YAML
_MOST_WORK = 1_200_000  # about one for each field

Path = tuple[str, ...]  # the keys that lead to a list


def record_sheets(text: str, suffix: str, draft: Draft) -> list[Sheet]:
    """Return the document's lists, or none if it is just text. "[ ] Fly" is no JSON."""
    text, values = re.sub(r"\A\s*+```\w*|\n```\Z", "", text), []  # as copied from a chat
    lists = _Lists(draft.file)
    try:
        if suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(text.lstrip()):
            values = list(_json_values(text, draft.file))
        elif suffix in (".yml", ".yaml") or _YAML.match(text[:5000].lstrip()):
            values = list(enumerate(_yaml_documents(text, draft.file), start=1))
        draft.plain = markdown_cleaner([], draft.file) if values and "](http" in text else str
        for row, value in values:
            if isinstance(value, dict) and value.get("format") == "wishkey-deck":
                draft.name, draft.plain = tidy(_text(value.get("name"))) or draft.name, str
            lists.gather(value, ("",), row, None, is_item=len(values) > 1)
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


def _yaml_documents(text: str, file: str) -> list[Any]:
    """Return none if it is a typed list. Other loaders than the base one take "No" for false."""
    import yaml  # slow to import

    loader, depth = getattr(yaml, "CBaseLoader", yaml.BaseLoader), 0
    try:
        for at, event in enumerate(yaml.parse(text, loader)):  # loading knows no limits
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if at > _MOST_EVENTS or depth > _DEEPEST:
                raise too_elaborate(file)
        tops = [*yaml.load_all(text, loader)]
    except yaml.YAMLError as error:
        if re.search(r"^[ -]{0,20}\w+: ", text, re.MULTILINE):
            row = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
            raise Refusal("deck_broken_yaml", file=file, row=row) from None
        return []
    # Plain lines, or "- Learn: to fly" among other wishes, are no YAML.
    kinds = {type(item) for top in tops if not isinstance(top, dict) for item in top}
    return [] if {str, dict} <= kinds else [top for top in tops if not isinstance(top, str)]


class _Lists:
    """Gathers every list in a document under its key, and then judges which hold the wishes."""

    def __init__(self, file: str) -> None:
        self.items: dict[str, list[tuple[int, Any, str | None]]] = defaultdict(list)
        self._paths: dict[str, Path] = {}
        self._titles: dict[str, dict[str, str]] = defaultdict(dict)  # of a board's lists, by id
        self._file, self._work = file, 0

    def gather(self, value: Any, path: Path, row: int, label: str | None, is_item: bool) -> None:
        size = len(value) if isinstance(value, list | dict) else 0
        self._work += 8 + size + len(_text(value)) // 9  # YAML's aliases make a small file any size
        if size > MOST_ROWS or self._work > _MOST_WORK:
            raise too_many_wishes(self._file) if size > MOST_ROWS else too_elaborate(self._file)
        inner = _inner(value, is_item) if isinstance(value, dict) else {}
        if isinstance(value, dict) and not (is_item or inner):
            path = "", *path  # a true list beside it is likelier
            if size > 30 or not _title(value):  # records or wishes by id, or categories by wish
                value = [one if isinstance(one, dict) else [key, one] for key, one in value.items()]
        kinds = {*map(type, value)} if isinstance(value, list) else set()
        if kinds and (not is_item or dict in kinds or kinds == {list}):
            for at, item in enumerate(value, start=1):
                self.gather(item, path, at, label, size > 1 or is_label(_title(item)))
            return
        is_wish = is_item or not inner or any(words.means(key, "wish") for key in value)
        holds_wishes = any(words.means(key, "wish_list") for key in inner)
        if value and value is not True and is_wish and not holds_wishes:
            name = path[-1] if len(self.items) < MOST_COLUMNS else "…"
            self.items[name].append((row, value, label))
            self._paths.setdefault(name, path)
            if isinstance(value, dict) and "id" in value and words.means(name, "groups"):
                self._titles[name][_text(value["id"])] = _title(value)
        own = [_text(value[key]) for key in inner and value if words.means(key, "category")]
        label = next((one for one in own if is_item or not one.isupper()), label)  # a note's "BLUE"
        label = label or (_title(value) if is_item and inner else None)
        groups = {k for k in inner if isinstance(inner[k], dict) and not words.means(k, *_NO_GROUP)}
        for key, one in inner.items():
            is_category = category_named(key) or (len(groups) > 1 and key in groups)
            self.gather(one, (*path, key), row, key if is_category else label, is_item=False)

    def _rank(self, name: str) -> tuple[float, ...]:
        """Return a lower rank for a list that is likelier to hold the wishes."""
        records = [item for _, item, _ in self.items[name][:SAMPLE] if isinstance(item, dict)]
        keys, path = {name, *(key for record in records for key in record)}, self._paths[name]
        are_wishes = length(map(_title, records)) >= 3 or any(words.means(k, "wish") for k in keys)
        are_groups = not are_wishes and any(_inner(record, is_item=True) for record in records)
        is_side = words.means(name, "category") or any(words.means(k, "side_list") for k in path)
        if are_groups or is_side or name in self._titles:
            return (3,)
        if words.means(name, "wish_list") and not any(map(category_named, self.items)):
            return 0, words.wish_rank(name), len(path)
        is_other = words.means(name, "other_cards")
        return (2, words.place(name, "other_cards")) if is_other else (1, len(path))

    def sheet(self, name: str) -> Sheet:
        items, rows, keys = self.items[name], list[Row](), dict[str, int]()
        if all(isinstance(item, list) for _, item, _ in items):
            rows = filled_rows(([*map(_text, item)] for _, item, _ in items), self._file)
            rows = [row._replace(category=items[row.number - 1][2]) for row in rows]
            return Sheet(name, rows, rank=self._rank(name))
        for number, item, label in items:
            item = " ".join(map(_text, item)) if isinstance(item, list) else item
            fields = _fields(item) if isinstance(item, dict) else {"text": _text(item)}
            for groups, titles in self._titles.items():  # as "idList" refers to "lists"
                for key in [k for k in fields if groups[:4] in k.lower() and fields[k] in titles]:
                    fields["category"] = titles[fields.pop(key)]
            cells = {keys.setdefault(key, len(keys)): text for key, text in fields.items()}
            if len(keys) > MOST_COLUMNS:
                raise Refusal("deck_huge_row", file=self._file, row=number)
            rows.append(Row(number, [cells.get(at, "") for at in range(len(keys))], label))
        return Sheet(name, rows, keys=Row(0, [*keys]), rank=self._rank(name))


def _inner(record: dict[str, Any], is_item: bool) -> dict[str, Any]:
    """Return the lists that a record holds, but for a wish's own tags."""
    inner = {key: one for key, one in record.items() if isinstance(one, list)}
    if is_item:
        return {k: inner[k] for k in inner if inner[k] and not words.mentions(k, *_TAGS)}
    notes = {key: _text(one).strip().split("\n") for key, one in record.items()}
    inner |= {key: [[line] for line in lines] for key, lines in notes.items() if lines[1:]}
    parts = {key: one for key, one in record.items() if isinstance(one, dict)}
    nested = any(isinstance(one, list | dict) for part in parts.values() for one in part.values())
    is_wrapper = nested and not any(map(_title, [*parts.values()][1:]))
    is_wrapper |= any(words.means(key, "wish_list") or category_named(key) for key in parts)
    return inner | parts if inner or is_wrapper else {}


def _title(record: Any) -> str:
    keys = [*record][:MOST_COLUMNS] if isinstance(record, dict) else []
    key = min((k for k in keys if isinstance(record[k], str)), key=words.wish_rank, default="")
    if words.means(key, "wish", "maybe_wish", "weak_wish"):
        return _text(record[key])
    fields = _fields({key: record[key] for key in keys})
    return next((fields[key] for key in fields if words.language_named(key)[0]), "")


def _fields(record: dict[str, Any]) -> dict[str, str]:
    """Return a record's texts. A category may come as the first of a list, or with a name."""
    fields: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            fields |= {f"{key} {part}": _text(value[part]) for part in [*value][:10]}
        elif isinstance(value, list) and words.means(key, "picture"):
            fields[key] = "".join(map(_text, value[:10]))
        elif not isinstance(value, list) or (value and words.means(key, "category")):
            fields[key] = _text(value[0] if isinstance(value, list) else value)
    return fields


def _text(value: Any) -> str:
    return value if isinstance(value, str) and value not in ("~", "null") else ""
