"""The only way out of the engine. Each view lists, field by field, what its viewer may know."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from shared_rules import winners
from shared_rules.scoring import places
from wishkey.engine import moves
from wishkey.engine.game import Game, Gift, Phase, Round
from wishkey.engine.setup import Rules
from wishkey.engine.way import Choice
from wishkey.wish import Wish

__all__ = ["Gift", "Phase", "RoundView", "SeatView", "TableView", "seat_view", "table_view"]

_SCORED = (Phase.SCORE, Phase.RESULT, Phase.END)


@dataclass(frozen=True)
class RoundView:
    """What everyone has seen of one round. Tuples but that of gifts are by seat."""

    seats: tuple[int, ...]  # those that play it
    shown: tuple[tuple[tuple[Wish, int], ...], ...]  # wishes with their stars, but no giver
    gifts: tuple[Gift, ...]  # handed back, in the order of sharing
    discards: tuple[tuple[int, Wish], ...]  # with their seats, once the game has ended
    stars: tuple[int, ...]
    points: tuple[int, ...] | None  # once all the stars are in
    counted: frozenset[int]  # at the round's end, also those who missed it

    @property
    def finished(self) -> bool:
        return len(self.counted) == len(self.stars)


@dataclass(frozen=True)
class TableView:
    """What everyone may know."""

    id: str
    rules: Rules
    players: int  # who have played any round
    phase: str
    rounds: tuple[RoundView, ...]
    gave: frozenset[int]
    ranked: frozenset[int]
    speaker: int | None
    passed: int | None  # who has just left the floor to others
    choice: Choice | None  # the question that is open
    by_way: Mapping[str, Any]  # what each way to play makes public, by its rule
    waiting_for: tuple[int, ...]
    turn: str  # the laptop's own turn and moves
    moves: tuple[str, ...]

    @property
    def round(self) -> RoundView:
        return self.rounds[-1]

    @cached_property
    def totals(self) -> list[int]:
        return self.totals_of(self.rounds)

    def totals_of(self, rounds: Sequence[RoundView]) -> list[int]:
        """Return the points that each seat has counted in some of the rounds."""
        return [
            sum(each.points[seat] for each in rounds if each.points and seat in each.counted)
            for seat in range(self.players)
        ]

    @property
    def places(self) -> list[int]:
        return places(self.totals)

    @property
    def is_last_round(self) -> bool:
        return len(self.rounds) == self.rules.rounds

    @property
    def is_about_to_end(self) -> bool:
        return self.phase is Phase.RESULT and self.is_last_round

    @property
    def is_decided(self) -> bool:
        return self.phase is Phase.END or self.is_about_to_end

    @property
    def winners(self) -> list[int]:
        return winners(self.totals) if self.phase is Phase.END else []


@dataclass(frozen=True)
class SeatView:
    """What one seat may know: all that the table does, and its own secrets."""

    table: TableView
    seat: int
    turn: str
    moves: tuple[str, ...]
    hand: tuple[Wish, ...]
    receivers: tuple[int, ...]
    given: tuple[int, ...]
    received: tuple[Wish, ...]
    ranking: tuple[int, ...]

    @property
    def earned(self) -> list[Gift]:
        """Return this seat's gifts to the speaker, once their givers are known."""
        gifts = reversed(self.table.round.gifts)
        return [
            one for one in gifts if (one.giver, one.receiver) == (self.seat, self.table.speaker)
        ]

    @property
    def choice(self) -> Choice | None:
        """Return the open question, if this seat may answer it."""
        choice = self.table.choice
        return choice if choice and choice.move in self.moves else None


def table_view(game: Game) -> TableView:
    rounds = tuple(_round_view(game, round_) for round_ in game.rounds)
    return TableView(
        id=game.setup.id,
        rules=game.rules,
        players=len(game.seats),
        phase=game.phase,
        rounds=rounds,
        gave=frozenset(game.round.given),
        ranked=frozenset(game.round.rankings),
        speaker=game.round.speaker,
        passed=game.round.passed,
        choice=next(iter(moves.open_choices(game)), None),
        by_way={way.rule: way.public(game) for way in game.ways},
        waiting_for=_waiting_for(game),
        turn=moves.turn(game, None),
        moves=moves.legal_moves(game, None),
    )


def seat_view(game: Game, seat: int, table: TableView | None = None) -> SeatView:
    """Return a seat's view. Pass the current `table` view to save building it again."""
    round_ = game.round
    plays = seat in round_.seats
    delivered = plays and round_.all_in(round_.given)
    return SeatView(
        table=table or table_view(game),
        seat=seat,
        turn=moves.turn(game, seat),
        moves=moves.legal_moves(game, seat),
        hand=round_.deal.hands[seat] if plays and round_.deal.hands else (),
        receivers=tuple(round_.receivers(seat) if plays else ()),
        given=tuple(round_.given.get(seat, ())),
        received=tuple(wish for wish, _ in game.received(round_, seat)) if delivered else (),
        ranking=tuple(round_.rankings.get(seat, ())),
    )


def discards(game: Game, index: int) -> list[tuple[int, Wish]]:
    """Return the seats' discards in a finished round. Until the end, only the record has them."""
    round_ = game.rounds[index]
    return [
        (seat, wish)
        for seat, hand in enumerate(round_.deal.hands)
        for card, wish in enumerate(hand)
        if round_.all_in(round_.counted) and card not in round_.given[seat]
    ]


def _round_view(game: Game, round_: Round) -> RoundView:
    seen = {
        seat: game.ranked(round_, seat)
        if seat in round_.handed_back
        else game.to_show(round_, seat)[:count]
        for seat, count in round_.shown.items()
    }
    stars = game.stars(round_)
    scored = round_ is not game.round or game.phase in _SCORED or bool(round_.counted)
    return RoundView(
        seats=round_.seats,
        shown=tuple(
            tuple((gift.wish, gift.stars) for gift in seen.get(seat, ())) for seat in game.seats
        ),
        gifts=tuple(gift for seat in round_.handed_back for gift in seen[seat]),
        discards=tuple(discards(game, round_.index) if game.phase is Phase.END else ()),
        stars=tuple(stars),
        points=tuple(game.points(round_)) if scored else None,
        counted=frozenset(game.seats if round_.all_in(round_.counted) else round_.counted),
    )


def _waiting_for(game: Game) -> tuple[int, ...]:
    """Return the seats without which the game cannot go on; none when anyone can press on."""
    round_ = game.round
    if game.phase is Phase.SHARE and round_.speaker is not None:
        return (round_.speaker,)
    done_by_phase: dict[str, Iterable[int]] = {
        Phase.GIVE: round_.given,
        Phase.RANK: round_.rankings,
        Phase.SHARE: round_.handed_back,
        Phase.SCORE: round_.counted,
    }
    declared = (done for way in game.ways if (done := way.done(game)) is not None)
    done = next(declared, done_by_phase.get(game.phase, game.seats))
    return tuple(seat for seat in round_.seats if seat not in done)
