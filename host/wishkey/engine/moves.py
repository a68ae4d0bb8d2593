"""The phases, their legal moves, and what each move does."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from shared_rules.deal import hand_size
from shared_rules.ranking import is_legal_ranking
from shared_rules.tally import is_possible, star_range
from wishkey.engine.game import Game, Phase
from wishkey.engine.setup import Setup
from wishkey.refusal import Refusal

Facts = Mapping[str, Any]

# What a seat may do in each phase, where the move's own condition also holds.
SEAT_MOVES: dict[Phase, tuple[str, ...]] = {
    Phase.GIVE: ("give", "take_back"),
    Phase.RANK: ("rank", "take_back"),
    Phase.SHARE: ("rank", "take_back", "take_floor", "show", "hand_back", "leave_floor", "guess"),
    Phase.REVEAL: ("rank", "take_back", "go_on"),
    Phase.TALLY: ("enter", "confirm"),
    Phase.SCORE: ("count",),
    Phase.RESULT: ("go_on",),
    Phase.END: (),
    Phase.ABANDONED: (),
}
# What the laptop may do, on behalf of the whole table.
LAPTOP_MOVES: dict[Phase, tuple[str, ...]] = {
    Phase.GIVE: ("abandon",),
    Phase.RANK: ("abandon",),
    Phase.SHARE: ("abandon", "leave_floor"),
    Phase.REVEAL: ("abandon", "go_on"),
    Phase.TALLY: ("abandon", "correct", "enter", "confirm"),
    Phase.SCORE: ("abandon", "correct"),
    Phase.RESULT: ("abandon", "correct", "go_on"),
    Phase.END: ("correct",),
    Phase.ABANDONED: (),
}


@dataclass(frozen=True)
class Move:
    """What a holder asks for. It counts only while the `turn` that it quotes is current."""

    kind: str
    turn: str
    facts: Facts = field(default_factory=dict)

    @classmethod
    def from_json(cls, data: Any) -> "Move":
        if not isinstance(data, dict):
            raise Refusal("bad_move")
        kind, turn = data.get("do"), data.get("turn")
        if not isinstance(kind, str) or not isinstance(turn, str):
            raise Refusal("bad_move")
        return cls(kind, turn, data)


@dataclass(frozen=True)
class Event:
    """A move that was accepted. `seat` is None for the laptop."""

    kind: str
    seat: int | None
    facts: Facts = field(default_factory=dict)


def turn(game: Game, seat: int | None) -> str:
    return f"{game.setup.id}.{game.laptop_turn if seat is None else game.turns[seat]}"


def legal_moves(game: Game, seat: int | None) -> tuple[str, ...]:
    kinds = (LAPTOP_MOVES if seat is None else SEAT_MOVES)[game.phase]
    return tuple(kind for kind in kinds if _RULES[kind].allowed(game, seat))


def decide(game: Game, seat: int | None, move: Move) -> Event:
    """Return the event that a move leads to, or raise a Refusal. The game is not changed."""
    if move.turn != turn(game, seat):
        raise Refusal("stale_turn")
    if move.kind not in legal_moves(game, seat):
        raise Refusal("out_of_turn" if move.kind in _RULES else "bad_move")
    return Event(move.kind, seat, _RULES[move.kind].check(game, seat, move.facts))


def apply(game: Game, event: Event) -> None:
    before = [_question(game, seat) for seat in game.seats]
    _RULES[event.kind].apply(game, event.seat, event.facts)
    game.events += 1
    if event.kind != "guess":  # which must not make anyone else's press come too late
        game.laptop_turn = game.events
    for seat in game.seats:
        if seat == event.seat or _question(game, seat) != before[seat]:
            game.turns[seat] = game.events


def ending(game: Game, event: Event) -> Phase | None:
    """Return the phase in which an event is about to end the game, if it does."""
    if event.kind == "abandon":
        return Phase.ABANDONED
    is_last_result = game.phase is Phase.RESULT and len(game.rounds) == game.rules.rounds
    return Phase.END if is_last_result and event.kind == "go_on" else None


def replay(setup: Setup, events: Iterable[Event]) -> Game:
    """Return the game that a log leads to, or raise a Refusal if no game could have written it."""
    game = Game(setup)
    for event in events:
        if event.seat is not None and event.seat not in game.seats:
            raise Refusal("no_such_seat")
        move = Move(event.kind, turn(game, event.seat), event.facts)
        apply(game, decide(game, event.seat, move))
    return game


def _question(game: Game, seat: int) -> tuple[object, ...]:
    """Return what a seat's next move would answer. When this changes, so does its turn."""
    moves, round_ = legal_moves(game, seat), game.round
    if "rank" in moves:  # others may be sharing meanwhile, which must not restart the ranking
        return round_.index, moves
    about: object = None
    if game.phase is Phase.SHARE:
        about = round_.speaker, sum(round_.shown.values())
    elif game.rules.paper and ("count" in moves or "confirm" in moves):
        about = [game.stars(each) for each in game.rounds]
    return round_.index, game.phase, moves, about


def _whole_numbers(facts: Facts, name: str, refusal: str) -> list[int]:
    numbers = facts.get(name)
    if not isinstance(numbers, list) or any(type(number) is not int for number in numbers):
        raise Refusal(refusal)
    return list(numbers)


def _number_in(allowed: range, facts: Facts, name: str, refusal: str) -> int:
    number = facts.get(name)
    if type(number) is not int or number not in allowed:
        raise Refusal(refusal)
    return number


# Giving and ranking


def _check_give(game: Game, seat: int, facts: Facts) -> Facts:
    cards = _whole_numbers(facts, "cards", "illegal_gifts")
    in_hand = set(cards) & set(range(hand_size(len(game.seats))))
    if not len(cards) == len(in_hand) == game.gift_count:
        raise Refusal("illegal_gifts")
    return {"cards": cards}


def _give(game: Game, seat: int, facts: Facts) -> None:
    game.round.given[seat] = facts["cards"]
    if game.all_in(game.round.given):
        game.phase = Phase.RANK


def _check_rank(game: Game, seat: int, facts: Facts) -> Facts:
    stars = _whole_numbers(facts, "stars", "illegal_ranking")
    if not is_legal_ranking(stars, game.gift_count, game.rules.middle):
        raise Refusal("illegal_ranking")
    return {"stars": stars}


def _rank(game: Game, seat: int, facts: Facts) -> None:
    game.round.rankings[seat] = facts["stars"]
    if game.phase is Phase.RANK and game.all_in(game.round.rankings):
        game.phase = Phase.SHARE


def _may_take_back(game: Game, seat: int) -> bool:
    round_ = game.round
    if game.phase is Phase.GIVE:
        return seat in round_.given
    return seat in round_.rankings and seat not in round_.shown and seat != round_.speaker


def _take_back(game: Game, seat: int, facts: Facts) -> None:
    del (game.round.given if game.phase is Phase.GIVE else game.round.rankings)[seat]
    game.round.guesses.pop(seat, None)


# Sharing


def _may_take_floor(game: Game, seat: int) -> bool:
    round_ = game.round
    return round_.speaker is None and seat in round_.rankings and seat not in round_.handed_back


def _has_floor(game: Game, seat: int, all_shown: bool) -> bool:
    round_ = game.round
    return seat == round_.speaker and (round_.shown.get(seat) == game.gift_count) == all_shown


def _may_leave_floor(game: Game, seat: int | None) -> bool:
    return game.round.speaker is not None and seat in (None, game.round.speaker)


def _take_floor(game: Game, seat: int, facts: Facts) -> None:
    game.round.speaker, game.round.passed = seat, None


def _leave_floor(game: Game, seat: int | None, facts: Facts) -> None:
    game.round.speaker, game.round.passed = None, game.round.speaker


def _show(game: Game, seat: int, facts: Facts) -> None:
    game.round.shown[seat] = game.round.shown.get(seat, 0) + 1


def _hand_back(game: Game, seat: int, facts: Facts) -> None:
    game.round.handed_back.append(seat)
    game.phase = Phase.REVEAL


def _may_go_on(game: Game, seat: int | None) -> bool:
    return seat is None or game.phase is Phase.RESULT or seat in game.round.rankings


def _go_on(game: Game, seat: int | None, facts: Facts) -> None:
    if game.phase is Phase.REVEAL:
        game.round.speaker = None
        game.phase = Phase.SCORE if game.all_in(game.round.handed_back) else Phase.SHARE
    elif len(game.rounds) < game.rules.rounds:
        game.begin_round()
    else:
        game.phase = Phase.END


# Guessing the favourite


def _may_guess(game: Game, seat: int) -> bool:
    round_, speaker = game.round, game.round.speaker
    if speaker is None or not game.is_guessing:
        return False
    return (
        seat != speaker and seat in round_.rankings and seat not in round_.guesses.get(speaker, ())
    )


def _check_guess(game: Game, seat: int, facts: Facts) -> Facts:
    return {"wish": _number_in(range(game.gift_count), facts, "wish", "bad_move")}


def _guess(game: Game, seat: int, facts: Facts) -> None:
    assert game.round.speaker is not None
    game.round.guesses.setdefault(game.round.speaker, {})[seat] = facts["wish"]


# Scoring


def _check_count(game: Game, seat: int, facts: Facts) -> Facts:
    points = game.points(game.round)[seat]
    return {"points": _number_in(range(points, points + 1), facts, "points", "wrong_count")}


def _count(game: Game, seat: int, facts: Facts) -> None:
    game.round.counted.add(seat)
    if game.all_in(game.round.counted):
        game.phase = Phase.RESULT


def _abandon(game: Game, seat: None, facts: Facts) -> None:
    game.phase = Phase.ABANDONED


# With paper cards


def _check_enter(game: Game, seat: int | None, facts: Facts) -> Facts:
    fewest, most = star_range(len(game.seats))
    return {
        "whose": _number_in(game.seats, facts, "whose", "no_such_seat"),
        "stars": _number_in(range(fewest, most + 1), facts, "stars", "impossible_stars"),
    }


def _enter(game: Game, seat: int | None, facts: Facts) -> None:
    game.round.entered[facts["whose"]] = facts["stars"]


def _may_confirm(game: Game, seat: int | None) -> bool:
    return game.all_in(game.round.entered) and is_possible(
        game.stars(game.round), game.rules.middle
    )


def _confirm(game: Game, seat: int | None, facts: Facts) -> None:
    game.phase = Phase.SCORE


def _confirmed_rounds(game: Game) -> range:
    return range(len(game.rounds) - (game.phase is Phase.TALLY) if game.rules.paper else 0)


def _check_correct(game: Game, seat: None, facts: Facts) -> Facts:
    index = _number_in(_confirmed_rounds(game), facts, "round", "bad_move")
    stars = _whole_numbers(facts, "stars", "impossible_stars")
    if len(stars) != len(game.seats) or not is_possible(stars, game.rules.middle):
        raise Refusal("impossible_stars")
    return {"round": index, "stars": stars}


def _correct(game: Game, seat: None, facts: Facts) -> None:
    game.rounds[facts["round"]].entered = dict(enumerate(facts["stars"]))


@dataclass(frozen=True)
class _Rule:
    allowed: Callable[[Game, Any], bool]
    apply: Callable[[Game, Any, Facts], None]
    # Returns only the facts to keep, so that nothing else a holder sends is ever stored.
    check: Callable[[Game, Any, Facts], Facts] = lambda game, seat, facts: {}


_RULES = {
    "give": _Rule(lambda game, seat: seat not in game.round.given, _give, _check_give),
    "rank": _Rule(lambda game, seat: seat not in game.round.rankings, _rank, _check_rank),
    "take_back": _Rule(_may_take_back, _take_back),
    "take_floor": _Rule(_may_take_floor, _take_floor),
    "leave_floor": _Rule(_may_leave_floor, _leave_floor),
    "show": _Rule(lambda game, seat: _has_floor(game, seat, all_shown=False), _show),
    "hand_back": _Rule(lambda game, seat: _has_floor(game, seat, all_shown=True), _hand_back),
    "guess": _Rule(_may_guess, _guess, _check_guess),
    "go_on": _Rule(_may_go_on, _go_on),
    "count": _Rule(lambda game, seat: seat not in game.round.counted, _count, _check_count),
    "abandon": _Rule(lambda game, seat: True, _abandon),
    "enter": _Rule(lambda game, seat: True, _enter, _check_enter),
    "confirm": _Rule(_may_confirm, _confirm),
    "correct": _Rule(lambda game, seat: bool(_confirmed_rounds(game)), _correct, _check_correct),
}
