"""Everything that a player reads, looked up by language.

A language is a folder of TOML files under `languages/`. The files only sort the messages by
subject: their tables are merged, and a message is named by its dotted path. The folder's
`wishes.csv` words the built-in wishes.
"""

import csv
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale
from babel.dates import format_date, format_time
from babel.lists import format_list
from babel.numbers import format_decimal

from wishkey.refusal import Refusal
from wishkey.wish import CATEGORIES, STRUCK, Wish

FOLDER = Path(__file__).parent / "languages"
DEFAULT = "en"

Message = str | Mapping[str, str]  # a table of plural forms always has "other"


class Catalogue:
    """The messages of one language. Call it with a message's name and its fields."""

    def __init__(self, language: str, messages: Mapping[str, Message]) -> None:
        self.language = language
        self.messages = messages
        self._locale = Locale.parse(language)

    def __call__(self, message: str, /, **fields: Any) -> str:
        """Return the message filled in. The field `count` picks among plural forms."""
        text = self.messages[message]
        if not isinstance(text, str):
            text = text.get(self._locale.plural_form(fields["count"]), text["other"])
        return text.format(**fields)

    def explain(self, refusal: Refusal) -> str:
        return self(f"refusal.{refusal.name}", **refusal.details)

    def worded(self, wish: Wish) -> Wish:
        """Return a wish in this language if it has such a wording, and else as it was written."""
        if wish.language == self.language:  # a game keeps its words through a later correction
            return wish
        if wish.id == STRUCK:
            return replace(wish, text=self("host.struck"), language=self.language)
        if wish.id and (row := wish_rows(self.language).get(wish.id)):
            return replace(wish, text=row["text"], language=self.language)
        if not wish.wordings:
            return wish
        ours = (one for one in wish.wordings if one[0] == self.language)
        language, text = next(ours, wish.wordings[0])
        return replace(wish, text=text, language=language)

    def join(self, names: Iterable[str]) -> str:
        """Return "A, B and C"."""
        return format_list(list(names), locale=self._locale)

    def date(self, day: date) -> str:
        return format_date(day, "long", locale=self._locale)

    def time(self, moment: datetime) -> str:
        return format_time(moment.time(), "short", locale=self._locale)

    def decimal(self, number: float) -> str:
        """Return one or two decimals, with a half rounded up as at school."""
        rounded = Decimal(str(number)).quantize(Decimal("0.01"), ROUND_HALF_UP)
        return format_decimal(rounded, "0.0#", locale=self._locale)

    def category(self, category: str | None) -> str:
        """Name a category; a custom deck's own word stands as it is."""
        if category is None:
            return self("category.none")
        return self(f"category.{category}") if category in CATEGORIES else category

    def section(self, name: str) -> dict[str, str]:
        """Return the plain messages of one table, by their short names."""
        return {
            path.removeprefix(f"{name}."): text
            for path, text in self.messages.items()
            if path.startswith(f"{name}.") and isinstance(text, str)
        }


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted({path.parent.name for path in FOLDER.glob("*/*.toml")}))


@cache
def catalogue(language: str = DEFAULT) -> Catalogue:
    """Return a language's catalogue, in which English stands in for what is not translated."""
    if language not in languages():
        raise Refusal("unknown_language", language=language, known=", ".join(languages()))
    english = {} if language == DEFAULT else catalogue(DEFAULT).messages
    return Catalogue(language, {**english, **read_messages(language)})


def language_name(language: str) -> str:
    return _about(language).get("name", language)


def languages_by_code() -> dict[str, str]:
    """Return the language that each of a system's or a browser's codes stands for."""
    return {code: one for one in languages() for code in _about(one).get("codes", one).split()}


@cache
def _about(language: str) -> dict[str, str]:
    """Read a language's name and codes alone. Reading every catalogue would slow the start."""
    path = FOLDER / language / "game.toml"
    text = path.read_text(encoding="utf-8-sig") if path.exists() else ""
    about: dict[str, str] = tomllib.loads(text).get("language", {})
    return about


@cache
def wish_rows(language: str) -> dict[str, dict[str, str]]:
    """Return the built-in wishes that a language words, by id."""
    path = FOLDER / language / "wishes.csv"
    return rows_by_id(path) if path.exists() else {}


def rows_by_id(path: Path) -> dict[str, dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file, restval="")}


def read_messages(language: str, files: str = "*") -> dict[str, Message]:
    """Return only what the language's own files say."""
    messages: dict[str, Message] = {}
    for path in sorted((FOLDER / language).glob(f"{files}.toml")):
        messages.update(_flatten(tomllib.loads(path.read_text(encoding="utf-8-sig"))))
    return messages


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Message]]:
    for name, value in table.items():
        if isinstance(value, dict) and "other" not in value:
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
