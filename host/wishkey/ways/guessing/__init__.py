"""Guess the favourite: before a speaker shows a wish, the others guess which got four stars."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from wishkey.engine.awards import Award, sole_leader
from wishkey.engine.game import Game, Phase, Round
from wishkey.engine.moves import number_in
from wishkey.engine.views import SeatView, TableView
from wishkey.engine.way import Choice, Facts, MoveRule, Way
from wishkey.wish import Wish


@dataclass(frozen=True)
class Guess:
    guesser: int
    speaker: int
    wish: Wish
    is_right: bool


@dataclass(frozen=True)
class Guesses:
    """What everyone may know."""

    rounds: tuple[tuple[Guess, ...], ...]  # about the gifts that have been handed back
    latest: tuple[Guess, ...]  # those of them that are about the speaker
    guessed: frozenset[int]  # who has guessed about the speaker, but not what

    @property
    def all(self) -> list[Guess]:
        return [guess for round_ in self.rounds for guess in round_]

    def score(self, without: Sequence[Guess] = ()) -> tuple[int, int]:
        """Return how many guesses were right, and how many were made."""
        right = sum(one.is_right for one in self.all) - sum(one.is_right for one in without)
        return right, len(self.all) - len(without)


def options(game: Game, speaker: int) -> list[tuple[int, Wish]]:
    """Return a seat's gifts, numbered as they arrived, in an order that follows from their words.

    The order of arrival would not do: a player in a hurry gives the first one four stars.
    """
    wishes = enumerate(wish for wish, _ in game.received(game.round, speaker))
    return sorted(wishes, key=lambda one: sha256((game.setup.id + one[1].text).encode()).digest())


class Guessing(Way):
    """Its state has the gifts picked, numbered as they arrived: by speaker, then by guesser."""

    rule, folder, needs_deal = "guess", "guessing", True

    def __init__(self) -> None:
        self.seat_moves = {Phase.SHARE: ("guess",)}
        self.moves = {"guess": MoveRule(self._may_guess, self._guess, self._check)}

    def _picks(self, round_: Round, speaker: int | None) -> dict[int, int]:
        return {} if speaker is None else self.state(round_).get(speaker, {})

    def _may_guess(self, game: Game, seat: int) -> bool:
        round_, speaker = game.round, game.round.speaker
        is_open = speaker not in (None, seat) and speaker not in round_.shown
        return is_open and seat in round_.rankings and seat not in self._picks(round_, speaker)

    def _check(self, game: Game, seat: int, facts: Facts) -> Facts:
        return {"wish": number_in(range(game.round.gift_count), facts, "wish", "bad_move")}

    def _guess(self, game: Game, seat: int, facts: Facts) -> None:
        assert game.round.speaker is not None
        gift, _ = options(game, game.round.speaker)[facts["wish"]]
        self.state(game.round).setdefault(game.round.speaker, {})[seat] = gift

    def at_stake(self, game: Game, moves: Sequence[str]) -> object:
        return self.choice(game) if "guess" in moves else None

    def after(self, game: Game, kind: str, seat: int | None) -> None:
        if seat is not None and seat not in game.round.rankings:  # it was taken back
            self.state(game.round).pop(seat, None)

    def choice(self, game: Game) -> Choice | None:
        speaker = game.round.speaker
        if speaker is None or speaker in game.round.shown:
            return None
        return Choice("guess", "wish", tuple(wish for _, wish in options(game, speaker)), speaker)

    def public(self, game: Game) -> Guesses:
        rounds = tuple(
            tuple(one for speaker in each.handed_back for one in self._judged(game, each, speaker))
            for each in game.rounds
        )
        speaker = game.round.speaker
        latest = tuple(one for one in rounds[-1] if one.speaker == speaker)
        return Guesses(rounds, latest, frozenset(self._picks(game.round, speaker)))

    def _judged(self, game: Game, round_: Round, speaker: int) -> list[Guess]:
        gifts, stars = game.received(round_, speaker), round_.rankings[speaker]
        picks = sorted(self._picks(round_, speaker).items())
        return [Guess(one, speaker, gifts[n][0], stars[n] == max(stars)) for one, n in picks]

    def _seen(self, view: TableView) -> Guesses:
        seen: Guesses = view.by_way[self.rule]
        return seen

    def key_fields(self, view: SeatView, ask: str, names: Sequence[str]) -> Facts:
        seen = self._seen(view.table)
        if ask == "speak" and view.table.choice:
            return {"guessed": len(seen.guessed)}
        own = [one for one in seen.latest if one.guesser == view.seat]
        return {"was_right": own[0].is_right} if own and ask in ("listen", "reveal") else {}

    def awards(self, view: TableView) -> Iterable[Award]:
        hits = [(one.guesser, one.wish) for one in self._seen(view).all if one.is_right]
        return sole_leader("guesser", hits)

    def foreseen(self, view: TableView) -> Iterable[Wish]:
        return [one.wish for one in self._seen(view).all]

    def team_score(self, view: TableView) -> tuple[int, int] | None:
        return self._seen(view).score() if self._seen(view).all else None

    def amend_record(self, record: dict[str, Any], view: TableView) -> None:
        if not record["rules"]["guess"]:
            del record["rules"]["guess"]  # so that a game without it is recorded as it always was
            return
        rounds = self._seen(view).rounds if self.rule in view.by_way else [()] * len(view.rounds)
        for round_, guesses in zip(record["rounds"], rounds, strict=False):
            round_["guesses"] = [
                {
                    "guesser": one.guesser,
                    "receiver": one.speaker,
                    "text": one.wish.text,
                    "right": one.is_right,
                }
                for one in guesses
            ]
