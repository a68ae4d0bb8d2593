"""A deck in the making: every format's reader hands its wishes to a draft."""

from wishkey.decks.deck import (
    LONGEST_CATEGORY,
    LONGEST_ROW,
    MOST_ROWS,
    MOST_WISHES,
    Deck,
    Notice,
    excerpt,
    too_many_wishes,
)
from wishkey.decks.importing.vocabulary import category_named
from wishkey.refusal import Refusal
from wishkey.wish import LONGEST_WISH, Wish, tidy


class Draft:
    """Tidies wishes, holds them to the limits and drops repeats, whatever they came from."""

    def __init__(self, file: str, name: str) -> None:
        self.file = file
        self.name = name
        self.source = file  # what messages call the part being read: a workbook has several
        self._wishes: dict[str, Wish] = {}
        self._warnings: list[Notice] = []
        self._offered = 0

    def add(self, row: int, text: str, category: str | None = None) -> None:
        if len(text) > LONGEST_ROW:
            raise Refusal("deck_huge_row", file=self.source, row=row)
        text = tidy(text)
        if not text:
            return
        category = tidy(category or "")
        if len(text) > LONGEST_WISH:
            raise self.refusal("deck_long_wish", row, text, length=len(text), most=LONGEST_WISH)
        if len(category) > LONGEST_CATEGORY:
            raise self.refusal("deck_long_category", row, category, most=LONGEST_CATEGORY)
        wording = text.casefold()
        if wording in self._wishes:
            self.warn("repeat", row, text)
        else:
            self._wishes[wording] = Wish(text, category_named(category) or category or None)
        self._offered += 1
        if len(self._wishes) > MOST_WISHES or self._offered > MOST_ROWS:
            raise too_many_wishes(self.file)

    def warn(self, name: str, row: int, text: str) -> None:
        details = {"file": self.source, "row": row, "text": excerpt(text)}
        self._warnings.append(Notice(f"warning.{name}", details))

    def refusal(self, name: str, row: int, text: str, **details: object) -> Refusal:
        return Refusal(name, file=self.source, row=row, text=excerpt(tidy(text)), **details)

    def finish(self) -> Deck:
        if not self._wishes:
            raise Refusal("deck_empty", file=self.file)
        return Deck(self.name, tuple(self._wishes.values()), tuple(self._warnings))
