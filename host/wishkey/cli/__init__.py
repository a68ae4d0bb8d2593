"""The `wishkey` command."""

import io
import logging
import sys
from importlib import import_module

import typer

from wishkey.cli.options import current_catalogue
from wishkey.refusal import Refusal

# Each is a module of this package, with a function or a group of the same name.
COMMANDS = ("play", "demo", "export", "flash", "doctor", "pair", "deck")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows is not UTF-8 unless told
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Until a command has opened its log file, Python would print log lines to the terminal.
    logging.getLogger().addHandler(logging.NullHandler())
    try:
        _app(sys.argv[1:2])(prog_name="wishkey")
    except Refusal as refusal:
        sys.exit(current_catalogue().explain(refusal))


def _app(asked: list[str]) -> typer.Typer:
    """Load only the command that is asked for, since loading is most of a short one's time."""
    app = typer.Typer(
        help="A wish-swapping party game, played with electronic score keys.",
        callback=lambda: None,  # without one, Typer would run a lone command as the whole program
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for name in set(asked) & set(COMMANDS) or COMMANDS:
        command = getattr(import_module(f"wishkey.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command()(command)
    return app
