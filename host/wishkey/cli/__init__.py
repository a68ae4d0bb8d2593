"""The `wishkey` command."""

import io
import logging
import sys

import typer

from wishkey.cli import deck, demo, doctor, export, flash, play
from wishkey.cli.options import spoken
from wishkey.refusal import Refusal

app = typer.Typer(
    help="A wish-swapping party game, played with electronic score keys.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(play.play)
app.command()(demo.demo)
app.command()(export.export)
app.command()(flash.flash)
app.command()(doctor.doctor)
app.add_typer(deck.app, name="deck")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows is not UTF-8 unless told
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Until a command has opened its log file, Python would print log lines to the terminal.
    logging.getLogger().addHandler(logging.NullHandler())
    try:
        app(prog_name="wishkey")
    except Refusal as refusal:
        sys.exit(spoken().explain(refusal))
