"""Options that several commands share, and the language of a command's output."""

from contextvars import ContextVar
from typing import Annotated

import typer

from wishkey.catalogue import DEFAULT, Catalogue, catalogue, languages_by_code
from wishkey.locales import system_codes
from wishkey.page_size import PageSize

Lang = Annotated[
    str | None, typer.Option("--lang", metavar="CODE", help="The language, such as en or nb.")
]
DeckName = Annotated[
    str | None, typer.Option("--deck", metavar="NAME_OR_FILE", help="Play with this deck alone.")
]
HttpPort = Annotated[
    int | None, typer.Option(min=0, max=65535, help="The page's port; 0 picks a free one.")
]
PaperOption = Annotated[
    PageSize, typer.Option("--paper", case_sensitive=False, help="The size of a PDF's pages.")
]
SerialPorts = Annotated[
    list[str] | None, typer.Option(metavar="DEV", help="Only this serial port. Repeatable.")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")]

_language: ContextVar[str | None] = ContextVar("language", default=None)


def use_language(language: str | None) -> Catalogue:
    """Return the catalogue for `--lang`, else the system's. Refusals use it from now on."""
    say = catalogue(language or system_language())
    _language.set(say.language)
    return say


def current_catalogue() -> Catalogue:
    return catalogue(_language.get() or system_language())


def system_language() -> str:
    known = languages_by_code()
    return next((known[code] for code in system_codes() if code in known), DEFAULT)
