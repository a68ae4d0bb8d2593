"""`wishkey export`: write a stored game out."""

import json
import sys
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from wishkey.cli.options import Lang, speak
from wishkey.record import game_record
from wishkey.refusal import Refusal
from wishkey.store import games
from wishkey.store.database import Database
from wishkey.store.home import games_file


class Format(StrEnum):
    JSON = "json"


def export(
    game: Annotated[str | None, typer.Argument(help="A game's id.  [default: the latest]")] = None,
    file_format: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.JSON,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE")] = None,
    lang: Lang = None,
) -> None:
    """Write out a game's finished rounds."""
    speak(lang)
    if not games_file().exists():
        raise Refusal("no_games")
    with closing(Database(games_file())) as db:
        game_id = game or games.latest(db)
        if game_id is None:
            raise Refusal("no_games")
        record = game_record(games.load(db, game_id), [p.name for p in games.players(db, game_id)])
    data = json.dumps(record, ensure_ascii=False).encode() + b"\n"
    if output is None:
        sys.stdout.buffer.write(data)
        return
    try:
        output.write_bytes(data)
    except OSError:
        raise Refusal("print_unwritable", file=output) from None
