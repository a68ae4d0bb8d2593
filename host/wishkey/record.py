"""The game record: the public JSON form of a game, as docs/interfaces.md describes it."""

from collections.abc import Sequence
from typing import Any

from shared_rules import winners
from wishkey.engine.game import Game
from wishkey.engine.views import Phase, TableView, discards
from wishkey.ways import WAYS

FORMAT, VERSION = "wishkey-game", 1

Record = dict[str, Any]


def game_record(game: Game, view: TableView, names: Sequence[str]) -> Record:
    """Return the record of a game's finished rounds, from its current view and its discards."""
    rounds: list[Record] = [
        {
            "wishes": [
                {
                    "id": gift.wish.id,
                    "text": gift.wish.text,
                    "category": gift.wish.category,
                    "giver": gift.giver,
                    "receiver": gift.receiver,
                    "stars": gift.stars,
                }
                for gift in sorted(round_.gifts, key=lambda gift: (gift.receiver, gift.stars))
            ],
            "discards": [
                {"id": wish.id, "text": wish.text, "category": wish.category, "seat": seat}
                for seat, wish in discards(game, index)
            ],
            "stars": list(round_.stars),
            "points": list(round_.points or ()),
        }
        for index, round_ in enumerate(view.rounds)
        if round_.finished
    ]
    totals = view.totals_of([round_ for round_ in view.rounds if round_.finished])
    finished = view.phase is not Phase.ABANDONED and len(rounds) == view.rules.rounds
    record = {
        "format": FORMAT,
        "version": VERSION,
        "id": view.id,
        "finished": finished,
        "rules": dict(vars(view.rules)),
        "players": [{"seat": seat, "name": name} for seat, name in enumerate(names)],
        "rounds": rounds,
        "totals": totals,
        "winners": winners(totals) if finished else [],
    }
    for way in WAYS:
        way.amend_record(record, view)
    return record
