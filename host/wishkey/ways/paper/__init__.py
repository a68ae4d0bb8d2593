"""Paper cards: the round is played with real cards, and only each seat's stars are entered."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from shared_rules.deal import PAIR
from shared_rules.ranking import star_range
from shared_rules.tally import is_possible
from wishkey.engine.awards import Award
from wishkey.engine.game import Game, Phase, Round
from wishkey.engine.moves import UNTIL_THE_END, number_in, whole_numbers
from wishkey.engine.views import SeatView, TableView
from wishkey.engine.way import Banner, Facts, MoveRule, Way
from wishkey.refusal import Refusal

TALLY = "tally"  # the phase in which stars are entered


def _check_enter(game: Game, seat: int | None, facts: Facts) -> Facts:
    players = len(game.round.seats)
    fewest, most = star_range(players)
    return {
        "whose": number_in(range(players), facts, "whose", "no_such_seat"),
        "stars": number_in(range(fewest, most + 1), facts, "stars", "impossible_stars"),
    }


def _confirm(game: Game, seat: int | None, facts: Facts) -> None:
    game.phase = Phase.SCORE


def _confirmed_rounds(game: Game) -> range:
    return range(len(game.rounds) - (game.phase == TALLY))


def _check_correct(game: Game, seat: None, facts: Facts) -> Facts:
    index = number_in(_confirmed_rounds(game), facts, "round", "bad_move")
    stars = whole_numbers(facts, "stars", "impossible_stars")
    if len(stars) != len(game.rounds[index].seats) or not is_possible(stars, game.rules.middle):
        raise Refusal("impossible_stars")
    return {"round": index, "stars": stars}


class Paper(Way):
    """Its state has the stars that have been entered, by seat.

    Its moves count only those who play the round, so `whose` is a place among them.
    """

    rule = folder = "paper"
    deals, first_phase, steps = False, TALLY, (TALLY, Phase.SCORE)

    def __init__(self) -> None:
        self.seat_moves = {TALLY: ("enter", "confirm")}
        self.laptop_moves = {
            TALLY: (*UNTIL_THE_END, "correct", "enter", "confirm"),
            **dict.fromkeys((Phase.SCORE, Phase.RESULT, Phase.END), ("correct",)),
        }
        self.moves = {
            "enter": MoveRule(lambda game, seat: True, self._enter, _check_enter, lasts=True),
            "confirm": MoveRule(self._may_confirm, _confirm),
            "correct": MoveRule(
                lambda game, seat: bool(_confirmed_rounds(game)), self._correct, _check_correct
            ),
        }

    def _enter(self, game: Game, seat: int | None, facts: Facts) -> None:
        self.state(game.round)[game.round.seats[facts["whose"]]] = facts["stars"]

    def _may_confirm(self, game: Game, seat: int | None) -> bool:
        entered = self.state(game.round)
        stars = [entered[seat] for seat in sorted(entered)]
        return game.round.all_in(entered) and is_possible(stars, game.rules.middle)

    def _correct(self, game: Game, seat: None, facts: Facts) -> None:
        round_ = game.rounds[facts["round"]]
        self.state(round_).update(zip(round_.seats, facts["stars"], strict=True))

    def stars(self, game: Game, round_: Round) -> list[int]:
        return [self.state(round_).get(seat, 0) for seat in game.seats]

    def done(self, game: Game) -> Iterable[int] | None:
        return self.state(game.round) if game.phase == TALLY else None

    def at_stake(self, game: Game, moves: Sequence[str]) -> object:
        is_about_stars = "count" in moves or "confirm" in moves
        return [game.stars(each) for each in game.rounds] if is_about_stars else None

    def public(self, game: Game) -> list[tuple[int, int]]:
        """Return the fewest and the most stars that may be entered, for each round."""
        return [star_range(len(round_.seats)) for round_ in game.rounds]

    def refuse_seats(self, kinds: Sequence[str], is_starting: bool) -> str | None:
        if "bot" in kinds:
            return "bots_with_paper"
        return "too_few_for_paper" if is_starting and len(kinds) < PAIR else None

    def key_fields(self, view: SeatView, ask: str, names: Sequence[str]) -> Facts:
        round_ = view.table.round
        stars = [round_.stars[seat] or None for seat in round_.seats]
        return {"names": [names[n] for n in round_.seats], "stars": stars} if ask == TALLY else {}

    def banner(self, view: TableView, say: Callable[..., str]) -> Banner | None:
        if view.phase != TALLY or view.waiting_for:
            return None
        if "confirm" in view.moves:
            return Banner(say("banner.check"), say("advice.check"), "confirm")
        return Banner(say("banner.recount"), say("refusal.impossible_stars"))

    def awards(self, view: TableView) -> Iterable[Award]:
        for seat in range(view.players):
            yield Award("best_round", (seat,), max(round_.stars[seat] for round_ in view.rounds))

    def amend_record(self, record: dict[str, Any], view: TableView) -> None:
        record["paper"] = record["rules"].pop("paper")
