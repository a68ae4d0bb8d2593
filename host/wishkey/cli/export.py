"""`wishkey export`: write a stored game out."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from wishkey.cli.options import Lang, PaperOption, use_language
from wishkey.history.exporting import Format, exported
from wishkey.history.past import History
from wishkey.page_size import PageSize
from wishkey.refusal import Refusal
from wishkey.store import games
from wishkey.store.database import Database
from wishkey.store.home import games_file
from wishkey.store.opening import has_had_data


def export(
    game: Annotated[str | None, typer.Argument(help="A game's id.  [default: the latest]")] = None,
    file_format: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, help="[default: as FILE ends, else json]"),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE")] = None,
    page_size: PaperOption = PageSize.A4,
    lang: Lang = None,
) -> None:
    """Write out a game's finished rounds."""
    say = use_language(lang)
    by_ending = {f".{kind}": kind for kind in Format}
    kind = file_format or by_ending.get(output.suffix.lower() if output else "", Format.JSON)
    if kind is Format.PDF and output is None and sys.stdout.isatty():
        raise Refusal("export_needs_file")
    if not has_had_data(games_file()):
        raise Refusal("no_games")
    with closing(Database(games_file())) as db:
        game_id = game or games.unfinished(db) or next(iter(games.ended(db)), games.latest(db))
        if game_id is None:
            raise Refusal("no_games")
        data = exported(History(db).game(game_id, say), kind, say, page_size)
    if output is None:
        sys.stdout.buffer.write(data)
        return
    try:
        if output.exists() and output.samefile(games_file()):
            raise Refusal("export_over_games", file=output)
        output.write_bytes(data)
    except OSError:
        raise Refusal("print_unwritable", file=output) from None
