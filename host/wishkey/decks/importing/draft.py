"""A deck in the making: each line and what became of it, and each choice that reading it took."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal

from wishkey.decks import deck
from wishkey.decks.categories import Spellings
from wishkey.decks.deck import (
    LONGEST_CATEGORY,
    Choices,
    Entry,
    Notice,
    Question,
    excerpt,
    wordings_of,
)
from wishkey.refusal import Refusal
from wishkey.wish import LONGEST_WISH, tidy

Guess = tuple[int, str] | Literal[False] | None  # the row and text that show a guess, if it is one

_STRUCK = re.compile(r"~~[^~]+~~")
_UNREMARKED = ("", "header", "heading", "markup")  # the notes that are no cause for a warning


class Draft:
    """Tidies wishes, holds them to the limits and notes repeats, whatever they came from."""

    def __init__(self, file: str, name: str, choices: Choices) -> None:
        self.file, self.name, self.choices = file, name, choices
        self.source = file  # what messages call the part being read: a workbook has several
        self.plain: Callable[[str], str] = str  # takes the format's markup off a text
        self.entries: list[Entry] = []
        self.questions: dict[str, Question] = {}
        self.warnings: list[Notice] = []
        self.guesses: dict[tuple[str, str], Notice] = {}  # by source and option
        self.faults: list[Refusal] = []  # the preview goes on in spite of these
        self._texts: set[str] = set()
        self._spelt = lru_cache(maxsize=1024)(Spellings().of)

    def add(
        self,
        row: int,
        text: str,
        category: str | None = None,
        note: str = "",
        language: str | None = None,
        translations: Mapping[str, str] | None = None,
    ) -> None:
        if len(text) + len(category or "") > deck.LONGEST_ROW:
            raise Refusal("deck_huge_row", file=self.source, row=row)
        standing = text if self.plain is str else _STRUCK.sub("", text)
        is_struck = standing != text and text.startswith("~~")
        text, category = tidy(text if is_struck else standing), self._spelt(category)
        others = {one: tidy(each) for one, each in translations.items()} if translations else {}
        longest = max(text, *others.values(), key=len) if others else text
        if is_struck:
            self.leave(row, text.replace("~~", ""), "struck", category)
        elif len(longest) > LONGEST_WISH:
            self.fault("long_wish", row, longest, length=len(longest), most=LONGEST_WISH)
            self.leave(row, longest, "long_wish")
        elif text.casefold() in self._texts:
            self.leave(row, text, "repeat")
        elif text:
            if category and len(category) > LONGEST_CATEGORY:
                self.fault("long_category", row, category, most=LONGEST_CATEGORY)
                category, note = None, "long_category"
            self._texts.add(text.casefold())
            worded = wordings_of(text, language, others) if others else (language, ())
            self._enter(Entry(row, text, category, note, True, None, *worded))

    def leave(self, row: int, text: str, why: str, category: str | None = None) -> None:
        category = self._spelt(category) if len(category or "") <= LONGEST_CATEGORY else None
        self._enter(Entry(row, tidy(text[: LONGEST_WISH + 50]), category, why, is_kept=False))

    def warn(self, name: str, row: int, text: str, **details: object) -> None:
        details |= {"file": self.source, "row": row, "text": excerpt(text)}
        self.warnings.append(Notice(f"warning.{name}", details))

    def fault(self, name: str, row: int | None, text: str, **details: object) -> None:
        details |= {"file": self.source, "row": row, "text": excerpt(tidy(text[:500]))}
        self.faults.append(Refusal(f"deck_{name}", **details))

    def choose(
        self, option: str, offered: dict[str, str], best: list[str], guess: Guess
    ) -> list[str]:
        """Return the user's answer, or else the best one. `offered` has the values' names."""
        offered = {value: excerpt(tidy(name[:500])) for value, name in offered.items()}
        values = {name.casefold(): value for value, name in reversed(offered.items()) if name}
        given = [tidy(each).casefold() for each in self.choices.get(option, ())]
        taken = [each if each in offered else values.get(each, "") for each in given]
        names = {value: f"{value} ({name})" if name else value for value, name in offered.items()}
        listed, quote = ", ".join(names.values()), ""
        if "" in taken:
            self.fault("no_such_choice", 0, given[taken.index("")], option=option, choices=listed)
        elif guess and not taken:
            quote, answer = tidy(guess[1][:LONGEST_WISH]), ", ".join(map(names.get, best, best))
            name = f"{option}_{answer}" if answer in ("yes", "no", "none") else option
            details = {"file": self.source, "row": guess[0], "text": quote, "answer": answer}
            notice = Notice(f"guess.{name}", details | {"choices": listed})
            self.guesses.setdefault((self.source, option), notice)
        taken = [*dict.fromkeys(filter(None, taken))] or [*best]
        if option not in self.questions or (quote and not self.questions[option].quote):
            self.questions[option] = Question(offered, taken, quote)
        return taken

    def agrees(self, option: str, best: bool, guess: Guess) -> bool:
        answers = self.choose(option, {"yes": "", "no": ""}, ["yes" if best else "no"], guess)
        return answers[-1] == "yes"

    def _enter(self, entry: Entry) -> None:
        self.entries.append(entry)
        if entry.note not in _UNREMARKED:
            quoted = (one.details["text"] for one in self.guesses.values())
            if entry.note not in ("title", "aside") or entry.text not in quoted:
                self.warn(entry.note, entry.row, entry.text)
        if len(self._texts) > deck.MOST_WISHES or len(self.entries) > deck.MOST_ROWS:
            raise deck.too_many_wishes(self.file)
