"""YAML, built from its parser's events: the loaders know no limits, and take "No" for false."""

import re
from typing import Any

import yaml

from wishkey.decks.deck import too_elaborate
from wishkey.refusal import Refusal

_MOST_EVENTS, _DEEPEST = 250_000, 30


def documents(text: str, file: str) -> list[Any]:
    """Return none if it is a typed list after all."""
    stack: list[tuple[str | None, list[Any]]] = [(None, [])]
    anchors: dict[str | None, Any] = {}
    try:
        for at, event in enumerate(yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))):
            if at > _MOST_EVENTS or len(stack) > _DEEPEST:
                raise too_elaborate(file)
            if isinstance(event, yaml.ScalarEvent):
                anchors[event.anchor] = "" if event.value in ("~", "null") else event.value
            if isinstance(event, yaml.ScalarEvent | yaml.AliasEvent):
                stack[-1][1].append(anchors.get(event.anchor, ""))
            elif isinstance(event, yaml.CollectionStartEvent):
                stack.append((event.anchor, []))
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, items = stack.pop()
                pairs = zip(items[::2], items[1::2], strict=False)
                record = {key: value for key, value in pairs if isinstance(key, str)}
                anchors[anchor] = record if isinstance(event, yaml.MappingEndEvent) else items
                stack[-1][1].append(anchors[anchor])
    except yaml.YAMLError as error:
        if re.search(r"^[ -]{0,20}\w+: ", text, re.MULTILINE):
            row = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
            raise Refusal("deck_broken_yaml", file=file, row=row) from None
        return []
    # Plain lines, or "- Learn: to fly" among other wishes, are no YAML.
    kinds = {type(item) for top in stack[0][1] if not isinstance(top, dict) for item in top}
    return [] if {str, dict} <= kinds else [top for top in stack[0][1] if not isinstance(top, str)]
