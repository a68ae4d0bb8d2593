"""How a bot gives, ranks and counts. It sees its seat's view and nothing else."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random

from shared_rules.ranking import slot_choices
from wishkey.bots.characters import Character, ThemesOf
from wishkey.engine.moves import Move
from wishkey.engine.views import SeatView, TableView
from wishkey.engine.way import Choice
from wishkey.wish import Wish

_AVERAGE_STARS = 2.5


def choose(view: SeatView, character: Character, seed: str, themes_of: ThemesOf) -> Move | None:
    """Return the move that is this seat's own business, if there is one.

    When to share and when to press on concern the whole table, so the caller decides those.
    """

    def chance(purpose: str) -> Random:
        return Random(f"{seed}/{len(view.table.rounds)}/{view.seat}/{purpose}")

    if "give" in view.moves:
        return Move("give", view.turn, {"cards": best_gifts(view, themes_of, chance("give"))})
    if "rank" in view.moves:
        return Move(
            "rank", view.turn, {"stars": ranking(view, character, themes_of, chance("rank"))}
        )
    if choice := view.choice:
        option = best_option(view.table, choice, themes_of, chance(f"{choice.move}{choice.about}"))
        return Move(choice.move, view.turn, {choice.fact: option})
    if "count" in view.moves:
        assert view.table.round.points is not None
        return Move("count", view.turn, {"points": view.table.round.points[view.seat]})
    return None


def sharing_move(view: SeatView) -> Move | None:
    """Return the seat's next step in sharing: take the floor, show a wish, or hand them back."""
    kinds = [kind for kind in ("take_floor", "show", "hand_back") if kind in view.moves]
    return Move(kinds[0], view.turn) if kinds else None


def best_gifts(view: SeatView, themes_of: ThemesOf, rng: Random) -> list[int]:
    """Hand out the cards so that they earn the most stars, going by what has been shared."""
    guesses = [
        [expected_stars(view.table, receiver, wish, themes_of) for wish in view.hand]
        for receiver in view.receivers
    ]
    ways = list(permutations(range(len(view.hand)), len(view.receivers)))
    rng.shuffle(ways)  # so that chance settles ties

    def worth(cards: Sequence[int]) -> float:
        return round(sum(guess[card] for guess, card in zip(guesses, cards, strict=True)), 6)

    return list(max(ways, key=worth))


def best_option(table: TableView, choice: Choice, themes_of: ThemesOf, rng: Random) -> int:
    """Pick the wish that the player in question is likeliest to love; chance settles the rest."""
    hopes = [
        expected_stars(table, choice.about, option, themes_of) if isinstance(option, Wish) else 0
        for option in choice.options
    ]
    return rng.choice([number for number, hope in enumerate(hopes) if hope == max(hopes)])


def expected_stars(table: TableView, seat: int, wish: Wish, themes_of: ThemesOf) -> float:
    """Return what a seat may give a wish, by what it has shown of its themes and category."""
    shown = [pair for round_ in table.rounds for pair in round_.shown[seat]]
    themes = themes_of(wish)
    by_category = _leaning(stars for other, stars in shown if other.category == wish.category)
    by_theme = sum(
        _leaning(stars for other, stars in shown if theme in themes_of(other)) for theme in themes
    )
    return _AVERAGE_STARS + by_theme + by_category / (2 if themes else 1)


def _leaning(stars: Iterable[int]) -> float:
    """Return how far above the average some stars are, counting one average guess among them."""
    above = [count - _AVERAGE_STARS for count in stars]
    return sum(above) / (len(above) + 1)


def ranking(view: SeatView, character: Character, themes_of: ThemesOf, rng: Random) -> list[int]:
    """Rank strictly by taste, so that a player can learn it; chance orders equal wishes."""
    liking = [
        character.liking(wish.category, themes_of(wish)) + rng.random() / 20
        for wish in view.received
    ]
    order = sorted(liking)
    choices = slot_choices(len(liking), view.table.rules.middle)
    slots = choices[-1] if order[1] >= 0.2 else choices[0]
    return [slots[order.index(value)] for value in liking]
