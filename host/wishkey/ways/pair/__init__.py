"""Two against the deck: the deck gives half of the gifts, and the pair tries to give better ones.

The deal and the points are in `shared_rules`. If a third player comes, it is everyone for
themselves from then on.
"""

from collections.abc import Callable, Sequence
from typing import Any

from shared_rules.deal import PAIR
from shared_rules.scoring import PAR
from wishkey.engine.views import Phase, RoundView, TableView
from wishkey.engine.way import Banner, Team, Way

_POINTS = 4  # that the pair and the deck share in a round: 3 and 1, or 2 each


class Pair(Way):
    rule = folder = "pair"
    is_chosen, best_is_personal = False, True

    def teams(self, view: TableView, rounds: Sequence[RoundView]) -> list[Team] | None:
        if view.players != PAIR:
            return None
        ours = [round_.points[0] for round_ in rounds if round_.points]
        return [Team((0, 1), ours), Team((), [_POINTS - points for points in ours])]

    def verdict(self, view: TableView) -> tuple[str, bool] | None:
        teams = self.teams(view, view.rounds)
        if not teams or not view.is_decided:
            return None
        return ("beat_deck", True) if teams[0].total > teams[1].total else ("deck_won", False)

    def banner(self, view: TableView, say: Callable[..., str]) -> Banner | None:
        if verdict := self.verdict(view):
            if view.is_about_to_end:
                return Banner(say("pair.drumroll"), say("advice.go_on"), "go_on")
            is_draw = 2 * view.totals[0] == _POINTS * len(view.rounds)
            words = "pair.draw" if is_draw else f"seat.{verdict[0]}"
            return Banner(say(words), say(f"{words}_hint"), "rematch")
        if view.phase is Phase.SCORE and view.players == PAIR and view.round.points:
            headline = say("pair.stars", stars=sum(view.round.stars), all=2 * PAR)
            return Banner(headline, say(f"pair.earns_{view.round.points[0]}", par=PAR))
        return None

    def team_score(self, view: TableView) -> tuple[int, int] | None:
        return (view.totals[0], len(view.rounds)) if view.players == PAIR else None

    def amend_record(self, record: dict[str, Any], view: TableView) -> None:
        del record["rules"][self.rule]  # `players` tells
        if record["finished"] and (verdict := self.verdict(view)):
            record["beat_the_deck"] = verdict[1]
