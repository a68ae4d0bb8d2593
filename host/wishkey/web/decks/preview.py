"""An import that the family has not agreed to yet. It is held in memory, and nothing is stored."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from wishkey.decks.deck import OPTIONS, Choices
from wishkey.refusal import Refusal
from wishkey.web.decks.jobs import Reading
from wishkey.wish import LONGEST_WISH

SEVERAL = ("list", "column")  # the options that take more than one value
ALL = "all"


@dataclass
class Preview:
    data: bytes
    file: str
    reading: Reading
    deck: int | None = None  # to add to, or else a new one is made
    category: str | None = None  # for the wishes that have none
    choices: Choices = field(default_factory=dict)
    # By row and text, so that a tick outlasts another reading that leaves its line the same.
    ticks: dict[tuple[int, str], bool] = field(default_factory=dict)
    is_arriving: bool = False
    report: list[str] = field(default_factory=list)  # once it has been added

    def entries(
        self, already: Mapping[str, object]
    ) -> Iterator[tuple[int, str, str | None, str, bool]]:
        """Yield each `Entry`'s fields, as ticked. `already` has the deck's case-folded texts."""
        rows, texts, categories, notes, kept = self.reading.entries
        for row, text, category, note, is_kept in zip(
            rows, texts, categories, notes, kept, strict=True
        ):
            if already and text.casefold() in already:
                note, is_kept = "repeat", False
            elif self.ticks and can_be_kept(text, note):
                is_kept = self.ticks.get((row, text), is_kept)
            yield row, text, category or self.category, note, is_kept

    def tick(self, line: object, text: object, is_kept: bool) -> None:
        rows, texts, *_ = self.reading.entries
        if type(line) is not int or not 0 <= line < len(texts) or texts[line] != text:
            raise Refusal("no_such_wish")
        self.ticks[rows[line], texts[line]] = is_kept

    def choosing(self, option: str, value: str) -> Choices:
        """Return the choices after a click. Among several that are taken, a click toggles one."""
        question = self.reading.questions.get(option)
        if not question or not (value in question.offered or (value == ALL and option in SEVERAL)):
            raise Refusal("bad_request")
        values = [*question.offered] if value == ALL else [value]
        if value != ALL and len(question.taken) > 1:
            values = [one for one in question.offered if (one in question.taken) != (one == value)]
        # Another list or separator has other columns, and another column other categories.
        later = OPTIONS[OPTIONS.index(option) :] if option != "header" else ()
        return {name: one for name, one in self.choices.items() if name not in later} | {
            option: values
        }


def can_be_kept(text: str, note: str) -> bool:
    return note != "repeat" and 0 < len(text) <= LONGEST_WISH
