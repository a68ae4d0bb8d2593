"""Does learning pay? A giver's stars by what it learns, in the same seat and deals."""

from collections.abc import Callable
from random import Random
from statistics import fmean, stdev

from shared_rules.deal import cards_needed
from wishkey.bots import choices
from wishkey.bots.characters import CHARACTERS
from wishkey.decks.packs import builtin_deck, themes_of
from wishkey.engine import moves, views
from wishkey.engine.game import Game, Phase
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules, Setup
from wishkey.engine.views import SeatView

GAMES = 1000
PLAYERS = 4
_WISHES = builtin_deck("en").wishes

Giver = Callable[[SeatView, Random], list[int]]


def at_random(view: SeatView, rng: Random) -> list[int]:
    return rng.sample(range(len(view.hand)), len(view.receivers))


def by_category(view: SeatView, rng: Random) -> list[int]:
    return choices.best_gifts(view, lambda wish: (), rng)


def by_theme(view: SeatView, rng: Random) -> list[int]:
    return choices.best_gifts(view, themes_of, rng)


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
            move = choices.choose(view, characters[seat], str(seed), themes_of)
            move = move or choices.sharing_move(view)
        moves.apply(game, moves.decide(game, seat, move or Move("go_on", view.turn)))
    return sum(round_.stars[0] for round_ in views.table_view(game).rounds)


def gain(baseline: list[int], stars: list[int]) -> tuple[float, float]:
    """Return the mean gain a game, and half of its 95% interval."""
    gains = [after - before for before, after in zip(baseline, stars, strict=True)]
    return fmean(gains), 1.96 * stdev(gains) / len(gains) ** 0.5


def run() -> None:
    print(f"| Giver, over {GAMES:,} games | Stars a game | Gain on the row above (95% interval) |")
    print("|---|---|---|")
    above: list[int] = []
    for label, giver in (
        ("Baseline: at random", at_random),
        ("Learns categories", by_category),
        ("Learns themes too, as the bots do", by_theme),
    ):
        stars, gained = [stars_earned(seed, giver) for seed in range(GAMES)], ""
        if above:
            mean, margin = gain(above, stars)
            gained = f"{mean:+.2f} ({mean - margin:.2f} to {mean + margin:.2f})"
        print(f"| {label} | {fmean(stars):.2f} | {gained} |")
        above = stars
