"""A game as a file: JSON, CSV or a PDF keepsake."""

import json
from collections.abc import Iterator
from enum import StrEnum

from wishkey.catalogue import Catalogue
from wishkey.decks.spreadsheet import Cell, spreadsheet_csv
from wishkey.history.past import PastGame
from wishkey.page_size import PageSize

COLUMNS = ("round", "kind", "player", "receiver", "wish", "category", "stars", "points")


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    PDF = "pdf"


def exported(
    game: PastGame, kind: Format, say: Catalogue, page_size: PageSize = PageSize.A4
) -> bytes:
    if kind is Format.JSON:
        return json.dumps(game.record, ensure_ascii=False).encode() + b"\n"
    if kind is Format.CSV:
        return spreadsheet_csv([COLUMNS, *_rows(game)], say.language)
    from wishkey.printing.keepsake import keepsake  # ReportLab is slow to import

    title = say("keepsake.title", number=game.number, date=say.date(game.started.date()))
    return keepsake(game.record, game.stand_ins, title, game.outcome(say), say, page_size)


def _rows(game: PastGame) -> Iterator[tuple[Cell, ...]]:
    names = game.names
    for number, round_ in enumerate(game.record["rounds"], start=1):
        for wish in round_["wishes"]:
            people = names[wish["giver"]], names[wish["receiver"]]
            yield number, "gift", *people, wish["text"], wish["category"], wish["stars"], None
        for wish in round_["discards"]:
            about = wish["text"], wish["category"]
            yield number, "discard", names[wish["seat"]], None, *about, None, None
        for name, stars, points in zip(names, round_["stars"], round_["points"], strict=True):
            yield number, "score", name, None, None, None, stars, points
