"""Random legal play."""

from dataclasses import asdict, replace
from random import Random

from hypothesis import strategies as st

from shared_rules.ranking import MIDDLES, slot_choices
from shared_rules.scoring import TIES
from wishkey import ways
from wishkey.engine import moves
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules, Setup, deal_rounds
from wishkey.wish import CATEGORIES, Wish

WISHES = [Wish(f"wish-{number}-", CATEGORIES[number % 4]) for number in range(200)]

seeds = st.integers(0, 2**32)
player_counts = st.integers(3, 8)
house_rules = st.builds(
    Rules,
    st.integers(1, 3),
    ties=st.sampled_from(TIES),
    middle=st.sampled_from(MIDDLES),
    guess=st.booleans(),
    favourites=st.booleans(),
)


def new_game(players=4, rules=None, seed=0):
    rules = replace(rules or Rules(), pair=players == 2)
    wishes = WISHES if ways.laptop_deals(rules) else []
    return ways.new_game(Setup.shuffled("game", rules, players, wishes, Random(seed)))


def random_facts(game, seat, kind, rng):
    if kind == "give":
        return {
            "cards": rng.sample(
                range(len(game.round.deal.hands[seat])), len(game.round.receivers(seat))
            )
        }
    if kind == "rank":
        slots = rng.choice(slot_choices(game.round.gift_count, game.rules.middle))
        return {"stars": rng.sample(slots, len(slots))}
    if kind == "guess":
        return {"wish": rng.randrange(game.round.gift_count)}
    return {"points": game.points(game.round)[seat]} if kind == "count" else {}


def play(game, seat, kind, **facts):
    event = moves.decide(game, seat, Move(kind, moves.turn(game, seat), facts))
    moves.apply(game, event)
    return event


def random_move(game, rng):
    """Make any legal move of any seat; those that undo something are rarer."""
    legal = [(seat, kind) for seat in game.seats for kind in moves.legal_moves(game, seat)]
    weights = [0.1 if kind in ("take_back", "leave_floor") else 1 for _, kind in legal]
    ((seat, kind),) = rng.choices(legal, weights)
    return play(game, seat, kind, **random_facts(game, seat, kind, rng))


def regroup(game, rng):
    """Go on from a round's result with other seats: some may sit out, and one may be new."""
    every = range(min(8, len(game.seats) + (len(game.seats) < 3 or rng.random() < 0.5)))
    seats = {*rng.sample(game.seats, rng.randint(2, len(game.seats))), every[-1]}
    seats = sorted(seats if len(seats) >= 3 else every)
    used = {wish for round_ in game.rounds for wish in round_.deal.wishes}
    deals = deal_rounds(seats, len(game.to_deal), [one for one in WISHES if one not in used], rng)
    event = moves.decide(game, None, Move("go_on", moves.turn(game, None)))
    event = replace(event, facts={"seats": seats, "deals": list(map(asdict, deals))})
    moves.apply(game, event)
    return event


def random_event(game, rng):
    """Make a random move, and between rounds often change who plays."""
    is_between = game.phase == "result" and len(game.rounds) < game.rules.rounds
    return regroup(game, rng) if is_between and rng.random() < 0.7 else random_move(game, rng)


def play_to(game, phase, seed=0):
    rng = Random(seed)
    while game.phase != phase:
        random_move(game, rng)
    return game
