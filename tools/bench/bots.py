"""Does learning pay? A bot's stars, beside those of a random giver in the same seat and deals."""

from collections.abc import Callable
from random import Random
from statistics import fmean, stdev

from shared_rules.deal import cards_needed
from wishkey.bots import choices
from wishkey.bots.characters import CHARACTERS
from wishkey.decks.loading import load_deck
from wishkey.engine import moves, views
from wishkey.engine.game import Game, Phase
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules, Setup
from wishkey.engine.views import SeatView

GAMES = 1000
PLAYERS = 4
_WISHES = load_deck("en").wishes

Giver = Callable[[SeatView, Random], list[int]]


def at_random(view: SeatView, rng: Random) -> list[int]:
    return rng.sample(range(len(view.hand)), len(view.receivers))


def stars_earned(seed: int, giver: Giver) -> int:
    """Play a game in which seat 0 gives this way, and the others at random. Tastes are steady."""
    rng, rules = Random(seed), Rules()
    characters = rng.sample(list(CHARACTERS.values()), PLAYERS)
    wishes = rng.sample(_WISHES, cards_needed(PLAYERS, rules.rounds))
    game = Game(Setup.shuffled(str(seed), rules, PLAYERS, wishes, rng))
    while game.phase is not Phase.END:
        table = views.table_view(game)
        seat = next(iter(table.waiting_for), 0)
        view = views.seat_view(game, seat, table)
        if "give" in view.moves:
            chance = Random(f"{seed}/{len(table.rounds)}/{seat}")
            cards = (at_random if seat else giver)(view, chance)
            move: Move | None = Move("give", view.turn, {"cards": cards})
        else:
            move = choices.choose(view, characters[seat], str(seed)) or choices.sharing_move(view)
        moves.apply(game, moves.decide(game, seat, move or Move("go_on", view.turn)))
    return sum(round_.stars[0] for round_ in views.table_view(game).rounds)


def compare(games: int) -> tuple[float, float, float]:
    """Return the random giver's mean stars a game, the bot's gain, and its 95% interval's half."""
    baseline = [stars_earned(seed, at_random) for seed in range(games)]
    gains = [stars_earned(seed, choices.best_gifts) - baseline[seed] for seed in range(games)]
    return fmean(baseline), fmean(gains), 1.96 * stdev(gains) / games**0.5


def run() -> None:
    baseline, gain, margin = compare(GAMES)
    print(f"| Giver, over {GAMES:,} games | Stars a game | Gain (95% interval) |\n|---|---|---|")
    print(f"| Baseline: at random | {baseline:.2f} | |")
    interval = f"{gain - margin:.2f} to {gain + margin:.2f}"
    print(f"| The learning bot | {baseline + gain:.2f} | {gain:+.2f} ({interval}) |")
