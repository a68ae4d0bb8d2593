"""A deck, what there is to say about it, and how large it may be."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wishkey.catalogue import Catalogue
from wishkey.refusal import Refusal
from wishkey.wish import Wish, Wordings

MOST_WISHES = 20_000
MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
LONGEST_CATEGORY = 40

# Readers give up at these, so that a huge file is refused without being read to its end.
MOST_ROWS = MOST_WISHES + 1_000  # leaves room for titles, headers and repeats
MOST_CELLS = 1_100_000  # empty ones too; a spreadsheet has about a million rows
MOST_COLUMNS = 200
LONGEST_ROW = 50_000

_EXCERPT = 40
_MOST_EXPLAINED = 20


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning. Its text is the catalogue's message `name`, filled in with `details`."""

    name: str
    details: Mapping[str, object] = field(default_factory=dict)

    def explain(self, say: Catalogue) -> str:
        return say(self.name, **self.details)


@dataclass(frozen=True, slots=True)
class Deck:
    name: str
    wishes: tuple[Wish, ...]
    warnings: tuple[Notice, ...] = ()


# What the user has said about how to read a file: the values given for each of OPTIONS.
Choices = Mapping[str, Sequence[str]]
# In the order in which they are settled, each with the kind of its value and its `--help`.
OPTION_HELP = {
    "encoding": ("NAME", "Its text encoding, such as utf-8 or cp1251."),
    "list": ("NAME", "The deck's sheet or list, by name or number. Repeatable."),
    "separator": ("NAME", "What parts its columns: none, comma, semicolon, tab or bar."),
    "header": ("yes|no", "Whether its first row is a header."),
    "column": ("NAME", "Its column of wishes, by name or number. Repeatable."),
    "category": ("NAME", "Its column of categories, by name or number, or none."),
    "lines": ("yes|no", "Whether each line within a cell is a wish."),
    "notes": ("yes|no", "Whether its indented lines are notes on the wish above."),
    "headings": ("yes|no", "Whether its lines that stand out are headings and remarks."),
    "numbers": ("yes|no", "Whether its numbers only count the lines."),
    "names": ("yes|no", "Whether a name in front of a wish comes off."),
}
OPTIONS = tuple(OPTION_HELP)


class Entry(NamedTuple):
    """A line of a file. `note` names why it is left out, or what is odd about one that is kept."""

    row: int
    text: str
    category: str | None
    note: str
    is_kept: bool
    picture: str | None = None
    language: str | None = None
    wordings: Wordings = ()

    @property
    def wish(self) -> Wish:
        return Wish(self.text, self.category, self.picture, None, self.language, self.wordings)


class Question(NamedTuple):
    """A choice in how a file is read: the values with their names, and those that were taken."""

    offered: Mapping[str, str]
    taken: Sequence[str]
    quote: str  # the text that shows them to be a guess, if they are one


def by_text(wishes: Iterable[Wish]) -> dict[str, Wish]:
    """Return wishes by their case-folded text, which is what makes two of them the same."""
    return {wish.text.casefold(): wish for wish in wishes}


def wordings_of(
    written: str, language: str | None, translations: Mapping[str, str]
) -> tuple[str | None, Wordings]:
    """Return a wish's `language` and `wordings`. A translation that repeats it tells the first."""
    others = {one: text for one, text in sorted(translations.items()) if text}
    if not language or others.get(language, written) != written:
        language = next((one for one in others if others[one] == written), None)
    others.pop(language or "", None)
    return language, ((language, written), *others.items()) if others else ()


def explained(warnings: Sequence[Notice], say: Catalogue) -> list[str]:
    """Return the words of the first warnings, and how many more there are."""
    lines = [warning.explain(say) for warning in warnings[:_MOST_EXPLAINED]]
    more = len(warnings) - len(lines)
    return [*lines, say("import.report.more", count=more)] if more else lines


def excerpt(text: str) -> str:
    """Return enough of a text for its author to find it by."""
    return text if len(text) <= _EXCERPT else text[: _EXCERPT - 1].rstrip() + "…"


def too_many_wishes(file: str) -> Refusal:
    return Refusal("deck_too_many", file=file, most=MOST_WISHES)


def too_large(file: str) -> Refusal:
    return Refusal("deck_too_large", file=file, most=MOST_MEGABYTES)


def too_elaborate(file: str) -> Refusal:
    return Refusal("deck_too_elaborate", file=file)
