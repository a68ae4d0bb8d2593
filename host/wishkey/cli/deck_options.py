"""The options that say how a deck's file is read, for every command that reads one."""

import inspect
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from wishkey.cli.options import current_catalogue
from wishkey.decks.deck import Deck, explained

_OPTIONS = {
    "encoding": ("NAME", "Its text encoding, such as utf-8 or cp1251."),
    "list": ("NAME", "The deck's sheet or list, by name or number. Repeatable."),
    "separator": ("NAME", "What parts its columns: none, comma, semicolon, tab or bar."),
    "header": ("yes|no", "Whether its first row is a header."),
    "column": ("NAME", "Its column of wishes, by name or number. Repeatable."),
    "category": ("NAME", "Its column of categories, by name or number, or none."),
    "lines": ("yes|no", "Whether each line within a cell is a wish."),
    "headings": ("yes|no", "Whether its lines that stand out are headings and remarks."),
    "numbers": ("yes|no", "Whether its numbers only count the lines."),
}


def with_deck_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options, and hand it those that were used as `choices`."""

    @wraps(command)
    def run(**given: Any) -> None:
        choices = {name: values for name in _OPTIONS if (values := given.pop(name, None))}
        command(**given, choices=choices)

    parameters = [p for p in inspect.signature(command).parameters.values() if p.name != "choices"]
    for name, (metavar, words) in _OPTIONS.items():
        kind = Annotated[list[str] | None, typer.Option(f"--{name}", metavar=metavar, help=words)]
        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters.append(inspect.Parameter(name, keyword, default=None, annotation=kind))
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def print_deck_warnings(deck: Deck | None) -> None:
    """Say what was guessed or left out, on stderr, since stdout may be a game's JSON."""
    for line in explained(deck.warnings if deck else (), current_catalogue()):
        print(line, file=sys.stderr)
