"""An import that the family has not agreed to yet. It is held in memory, and nothing is stored."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from wishkey.decks.deck import OPTIONS, Choices
from wishkey.refusal import Refusal
from wishkey.web.decks.jobs import Reading
from wishkey.wish import LONGEST_WISH

SEVERAL = ("list", "column")  # the options that take more than one value
ALL = "all"

_NOT_ASCII = re.compile("[^!-~]")


@dataclass
class Preview:
    data: bytes
    file: str
    reading: Reading
    deck: int | None = None  # to add to, or else a new one is made
    category: str | None = None  # for the wishes that have none
    is_pasted: bool = False
    choices: Choices = field(default_factory=dict)
    # By `_keys`, so that a tick outlasts another reading that leaves its line the same.
    ticks: dict[tuple[int, str, int], bool] = field(default_factory=dict)
    is_arriving: bool = False
    report: list[str] = field(default_factory=list)  # once it has been added

    def entries(self, already: Mapping[str, object]) -> Iterator[tuple[Any, ...]]:
        """Yield each `Entry`'s fields, as ticked. `already` has the deck's case-folded texts."""
        ticked = self.ticked()
        for at, (row, text, category, note, is_kept, *rest) in enumerate(
            zip(*self.reading.entries, strict=True)
        ):
            if already and text.casefold() in already:
                note, is_kept = "repeat", False
            elif at in ticked and can_be_kept(text, note):
                is_kept = ticked[at]
            yield row, text, category or self.category, note, is_kept, *rest

    def tick(self, line: object, text: object, is_kept: bool) -> None:
        rows, texts, *_ = self.reading.entries
        if type(line) is not int or not 0 <= line < len(texts) or texts[line] != text:
            raise Refusal("no_such_wish")
        self.ticks[self._keys({rows[line]})[line]] = is_kept

    def ticked(self) -> dict[int, bool]:
        """Return the ticks that were set by hand, by their lines' places."""
        keys = self._keys({row for row, _, _ in self.ticks})
        return {at: self.ticks[key] for at, key in keys.items() if key in self.ticks}

    def _keys(self, wanted: set[int]) -> dict[int, tuple[int, str, int]]:
        """Name the lines of some rows by what every encoding agrees on, and number those alike."""
        rows, texts, *_ = self.reading.entries
        keys, seen = {}, Counter[tuple[int, str]]()
        for at in (at for at, row in enumerate(rows) if row in wanted):
            shape = rows[at], _NOT_ASCII.sub("?", texts[at])
            seen[shape] += 1
            keys[at] = *shape, seen[shape]
        return keys

    def choosing(self, option: str, value: str) -> Choices:
        """Return the choices after a click. Where several may be taken, it toggles one."""
        question = self.reading.questions.get(option)
        if not question or not (value in question.offered or (value == ALL and option in SEVERAL)):
            raise Refusal("bad_request")
        values = [*question.offered] if value == ALL else [value]
        if value != ALL and option in SEVERAL:
            toggled = [one for one in question.offered if (one in question.taken) != (one == value)]
            values = toggled or values
        if set(values) == set(question.taken):
            return {**self.choices, option: values}
        # Another list or separator has other columns, and another column other categories.
        later = OPTIONS[OPTIONS.index(option) :] if option != "header" else ()
        return {name: one for name, one in self.choices.items() if name not in later} | {
            option: values
        }


def can_be_kept(text: str, note: str) -> bool:
    return note != "repeat" and 0 < len(text) <= LONGEST_WISH
