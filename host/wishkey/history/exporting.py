"""A game as a file: JSON, CSV or a PDF keepsake."""

import json
from collections.abc import Iterator
from enum import StrEnum

from shared_rules.ranking import SLOTS
from wishkey.catalogue import Catalogue
from wishkey.decks.spreadsheet import Cell, spreadsheet_csv
from wishkey.engine.awards import awards
from wishkey.history.past import PastGame
from wishkey.page_size import PageSize
from wishkey.pictures.faces import FACES
from wishkey.ways import teams, ways_of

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
    return _keepsake(game, say, page_size)


def _keepsake(game: PastGame, say: Catalogue, page_size: PageSize) -> bytes:
    from wishkey.printing.keepsake import Favourite, keepsake  # ReportLab is slow to import
    from wishkey.printing.podium import Player

    names, winners = game.names, game.winners
    given = awards(game.view, ways_of(game.view.rules)) if game.record["finished"] else []
    sides = teams(game.view, game.rounds)
    places = {seat: team.place for team in sides for seat in team.seats}
    players = [
        Player(
            name,
            FACES[game.faces[seat]],
            [round_["points"][seat] for round_ in game.record["rounds"]],
            places[seat],
            seat in winners,
            [say(award.title) for award in given if seat in award.seats],
        )
        for seat, name in enumerate(names)
    ]
    rivals = [
        Player(say("pair.deck"), FACES["Deck"], team.points, team.place, False, ())
        for team in sides
        if not team.seats
    ]
    favourites: list[list[Favourite]] = [[] for _ in names]
    for index, round_ in enumerate(game.rounds):
        for seat in set(range(len(names))) - set(round_.seats) if round_.gifts else ():
            favourites[seat].append(Favourite(None, say("history.missed")))
        for gift in (gift for gift in round_.gifts if gift.stars == SLOTS[-1]):
            who = game.giver(index, gift)
            giver = say(who) if isinstance(who, str) else names[who]
            favourites[gift.receiver].append(
                Favourite(None, say("history.bot_ranked"))
                if ("rank", index, gift.receiver) in game.stand_ins
                else Favourite(say.worded(gift.wish), say("game.from", name=giver))
            )
    title = say("keepsake.title", number=game.number, date=say.date(game.started.date()))
    return keepsake(players, favourites, title, game.outcome(say), say, page_size, rivals)


def _rows(game: PastGame) -> Iterator[tuple[Cell, ...]]:
    names = game.names
    for number, round_ in enumerate(game.record["rounds"], start=1):
        for wish in round_["wishes"]:
            giver = None if wish["giver"] is None else names[wish["giver"]]
            people = giver, names[wish["receiver"]]
            yield number, "gift", *people, wish["text"], wish["category"], wish["stars"], None
        for wish in round_["discards"]:
            about = wish["text"], wish["category"]
            yield number, "discard", names[wish["seat"]], None, *about, None, None
        for name, stars, points in zip(names, round_["stars"], round_["points"], strict=True):
            yield number, "score", name, None, None, None, stars, points
