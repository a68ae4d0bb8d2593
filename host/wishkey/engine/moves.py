"""The phases, their legal moves, and what each move does."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from shared_rules.ranking import is_legal_ranking
from wishkey.engine.game import Game, Phase
from wishkey.engine.setup import Deal
from wishkey.engine.way import Choice, Facts, MoveRule, Way
from wishkey.refusal import Refusal
from wishkey.wish import CATEGORIES, STRUCK, Wish

# What a seat may do in each phase, where the move's own condition also holds.
SEAT_MOVES: Mapping[str, tuple[str, ...]] = {
    Phase.GIVE: ("give", "take_back"),
    Phase.RANK: ("rank", "take_back"),
    Phase.SHARE: ("rank", "take_back", "take_floor", "show", "hand_back", "leave_floor"),
    Phase.REVEAL: ("rank", "take_back", "go_on"),
    Phase.SCORE: ("count",),
    Phase.RESULT: ("go_on",),
}
# What the laptop may do, on behalf of the whole table.
UNTIL_THE_END = ("abandon", "last_round", "all_rounds", "strike")
LAPTOP_MOVES: Mapping[str, tuple[str, ...]] = {
    Phase.GIVE: UNTIL_THE_END,
    Phase.RANK: UNTIL_THE_END,
    Phase.SHARE: (*UNTIL_THE_END, "leave_floor"),
    Phase.REVEAL: (*UNTIL_THE_END, "go_on"),
    Phase.SCORE: UNTIL_THE_END,
    Phase.RESULT: (*UNTIL_THE_END, "go_on"),
    Phase.END: ("strike",),
}
_STRUCK_PICTURE = "🙈"  # the picture of a wish that has been taken out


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
    """A move that was accepted. `seat` is None for the laptop.

    The table may add facts that no holder can send: `stand_in`, and to a round's `go_on`, the next
    round's `seats` with new `deals` for them.
    """

    kind: str
    seat: int | None
    facts: Facts = field(default_factory=dict)


def turn(game: Game, seat: int | None) -> str:
    return _turn_at(game, seat, game.laptop_turn if seat is None else game.turns[seat])


def _turn_at(game: Game, seat: int | None, event: int) -> str:
    """It names the seat, or a key that is given another could make its old move there."""
    return f"{game.setup.id}.{event}" if seat is None else f"{game.setup.id}.{seat}.{event}"


def legal_moves(game: Game, seat: int | None) -> tuple[str, ...]:
    if seat is not None and seat not in game.round.seats:
        return ()
    tables = [LAPTOP_MOVES if seat is None else SEAT_MOVES]
    tables += [way.laptop_moves if seat is None else way.seat_moves for way in game.ways]
    kinds = (kind for table in tables for kind in table.get(game.phase, ()))
    return tuple(kind for kind in kinds if _rules(game)[kind].allowed(game, seat))


def _rules(game: Game) -> Mapping[str, MoveRule]:
    return _rules_with(tuple(game.ways))


@cache
def _rules_with(ways: tuple[Way, ...]) -> Mapping[str, MoveRule]:
    return _RULES | {kind: rule for way in ways for kind, rule in way.moves.items()}


def decide(game: Game, seat: int | None, move: Move) -> Event:
    """Return the event that a move leads to, or raise a Refusal. The game is not changed."""
    if move.turn != turn(game, seat) and not _has_lasted(game, seat, move):
        raise Refusal("stale_turn")
    if move.kind not in legal_moves(game, seat):
        raise Refusal("out_of_turn" if move.kind in _rules(game) else "bad_move")
    return Event(move.kind, seat, _rules(game)[move.kind].check(game, seat, move.facts))


def _has_lasted(game: Game, seat: int | None, move: Move) -> bool:
    """Say whether a move that `lasts` quotes a turn that only others have ended."""
    if seat is None or move.kind not in _rules(game) or not _rules(game)[move.kind].lasts:
        return False
    events = range(game.open_since[seat], game.turns[seat])
    return any(move.turn == _turn_at(game, seat, event) for event in events)


def apply(game: Game, event: Event) -> None:
    phase = game.phase
    before = {seat: _question(game, seat) for seat in game.seats}
    is_answer = any(asked.move == event.kind for asked in open_choices(game))
    _rules(game)[event.kind].apply(game, event.seat, event.facts)
    for way in game.ways:
        way.after(game, event.kind, event.seat)
    game.events += 1
    if not is_answer:  # which must not make anyone else's press come too late
        game.laptop_turn = game.events
    for seat in game.seats:
        if seat == event.seat or _question(game, seat) != before.get(seat):
            game.turns[seat] = game.events
        if seat == event.seat or game.phase != phase:
            game.open_since[seat] = game.events


def open_choices(game: Game) -> list[Choice]:
    return [choice for way in game.ways if (choice := way.choice(game))]


def ending(game: Game, event: Event) -> Phase | None:
    """Return the phase in which an event is about to end the game, if it does."""
    if event.kind == "abandon":
        return Phase.ABANDONED
    is_last_result = game.phase is Phase.RESULT and len(game.rounds) == game.rules.rounds
    return Phase.END if is_last_result and event.kind == "go_on" else None


def replay(game: Game, events: Iterable[Event]) -> Game:
    """Play a log in a new game, or raise a Refusal if no game could have written it."""
    for event in events:
        if event.seat is not None and event.seat not in game.seats:
            raise Refusal("no_such_seat")
        move = Move(event.kind, turn(game, event.seat), event.facts)
        checked = decide(game, event.seat, move)
        apply(game, replace(event, facts={**event.facts, **checked.facts}))
    return game


def _question(game: Game, seat: int) -> tuple[object, ...]:
    """Return what a seat's next move would answer. When this changes, so does its turn."""
    moves, round_ = legal_moves(game, seat), game.round
    if "rank" in moves:  # others may be sharing meanwhile, which must not restart the ranking
        return round_.index, moves, game.received(round_, seat)
    if "give" in moves:
        return round_.index, round_.deal.hands[seat]
    about: list[object] = [way.at_stake(game, moves) for way in game.ways]
    if game.phase is Phase.SHARE:
        about += [round_.speaker, sum(round_.shown.values())]
    return round_.index, game.phase, moves, about


def whole_numbers(facts: Facts, name: str, refusal: str) -> list[int]:
    numbers = facts.get(name)
    if not isinstance(numbers, list) or any(type(number) is not int for number in numbers):
        raise Refusal(refusal)
    return list(numbers)


def number_in(allowed: range, facts: Facts, name: str, refusal: str) -> int:
    number = facts.get(name)
    if type(number) is not int or number not in allowed:
        raise Refusal(refusal)
    return number


# Giving and ranking


def _check_give(game: Game, seat: int, facts: Facts) -> Facts:
    cards = whole_numbers(facts, "cards", "illegal_gifts")
    in_hand = set(cards) & set(range(len(game.round.deal.hands[seat])))
    if not len(cards) == len(in_hand) == len(game.round.receivers(seat)):
        raise Refusal("illegal_gifts")
    return {"cards": cards}


def _give(game: Game, seat: int, facts: Facts) -> None:
    game.round.given[seat] = facts["cards"]
    _note_stand_in(game, ("give", seat), facts)
    if game.round.all_in(game.round.given):
        game.phase = Phase.RANK


def _check_rank(game: Game, seat: int, facts: Facts) -> Facts:
    stars = whole_numbers(facts, "stars", "illegal_ranking")
    if not is_legal_ranking(stars, game.round.gift_count, game.rules.middle):
        raise Refusal("illegal_ranking")
    return {"stars": stars}


def _rank(game: Game, seat: int, facts: Facts) -> None:
    game.round.rankings[seat] = facts["stars"]
    _note_stand_in(game, ("rank", seat), facts)
    if game.phase is Phase.RANK and game.round.all_in(game.round.rankings):
        game.phase = Phase.SHARE


def _note_stand_in(game: Game, move: tuple[str, int], facts: Facts) -> None:
    (game.round.stand_ins.add if facts.get("stand_in") else game.round.stand_ins.discard)(move)


def _may_take_back(game: Game, seat: int) -> bool:
    round_ = game.round
    if game.phase is Phase.GIVE:
        return seat in round_.given
    return seat in round_.rankings and seat not in round_.shown and seat != round_.speaker


def _take_back(game: Game, seat: int, facts: Facts) -> None:
    del (game.round.given if game.phase is Phase.GIVE else game.round.rankings)[seat]


# Sharing


def _may_take_floor(game: Game, seat: int) -> bool:
    round_ = game.round
    return round_.speaker is None and seat in round_.rankings and seat not in round_.handed_back


def _has_floor(game: Game, seat: int, all_shown: bool) -> bool:
    round_ = game.round
    if seat != round_.speaker:
        return False
    return (round_.shown.get(seat) == len(game.to_show(round_, seat))) == all_shown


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
        game.phase = Phase.SCORE if game.round.all_in(game.round.handed_back) else Phase.SHARE
    elif len(game.rounds) < game.rules.rounds:
        if "deals" in facts:
            game.to_deal = list(map(Deal.from_json, facts["deals"]))
        game.begin_round(facts.get("seats", game.round.seats))
    else:
        game.phase = Phase.END


# Scoring


def _check_count(game: Game, seat: int, facts: Facts) -> Facts:
    points = game.points(game.round)[seat]
    return {"points": number_in(range(points, points + 1), facts, "points", "wrong_count")}


def _count(game: Game, seat: int, facts: Facts) -> None:
    game.round.counted.add(seat)
    if game.round.all_in(game.round.counted):
        game.phase = Phase.RESULT


# For the whole table


def _last_round(game: Game, seat: None, facts: Facts) -> None:
    game.rules = replace(game.rules, rounds=len(game.rounds))


def _all_rounds(game: Game, seat: None, facts: Facts) -> None:
    game.rules = game.setup.rules


def _check_strike(game: Game, seat: None, facts: Facts) -> Facts:
    if not all(isinstance(facts.get(name), str) for name in ("text", "instead")):
        raise Refusal("bad_move")
    return {"text": facts["text"], "instead": facts["instead"]}


def _strike(game: Game, seat: None, facts: Facts) -> None:
    """Put other words on a card, wherever it is. It is played and scored as before."""

    def covered(wish: Wish) -> Wish:
        if wish.text != facts["text"]:
            return wish
        # A card with no category would be offered for the family's deck.
        return Wish(facts["instead"], wish.category or CATEGORIES[0], _STRUCK_PICTURE, STRUCK)

    game.to_deal = [deal.with_wishes(covered) for deal in game.to_deal]
    for round_ in game.rounds:
        round_.deal = round_.deal.with_wishes(covered)


def _abandon(game: Game, seat: None, facts: Facts) -> None:
    game.phase = Phase.ABANDONED


_RULES = {
    "give": MoveRule(lambda game, seat: seat not in game.round.given, _give, _check_give),
    "rank": MoveRule(lambda game, seat: seat not in game.round.rankings, _rank, _check_rank),
    "take_back": MoveRule(_may_take_back, _take_back),
    "take_floor": MoveRule(_may_take_floor, _take_floor),
    "leave_floor": MoveRule(_may_leave_floor, _leave_floor),
    "show": MoveRule(lambda game, seat: _has_floor(game, seat, all_shown=False), _show),
    "hand_back": MoveRule(lambda game, seat: _has_floor(game, seat, all_shown=True), _hand_back),
    "go_on": MoveRule(_may_go_on, _go_on),
    "count": MoveRule(lambda game, seat: seat not in game.round.counted, _count, _check_count),
    "last_round": MoveRule(lambda game, seat: len(game.rounds) < game.rules.rounds, _last_round),
    "all_rounds": MoveRule(lambda game, seat: game.rules != game.setup.rules, _all_rounds),
    "strike": MoveRule(lambda game, seat: bool(game.round.deal.hands), _strike, _check_strike),
    "abandon": MoveRule(lambda game, seat: True, _abandon),
}
