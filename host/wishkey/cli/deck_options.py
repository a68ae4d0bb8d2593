"""The options that say how a deck's file is read, for every command that reads one."""

import inspect
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from wishkey.cli.options import current_catalogue
from wishkey.decks.deck import OPTION_HELP, Deck, explained


def with_deck_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options, and hand it those that were used as `choices`."""

    @wraps(command)
    def run(**given: Any) -> None:
        choices = {name: values for name in OPTION_HELP if (values := given.pop(name, None))}
        command(**given, choices=choices)

    parameters = [p for p in inspect.signature(command).parameters.values() if p.name != "choices"]
    for name, (metavar, words) in OPTION_HELP.items():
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
