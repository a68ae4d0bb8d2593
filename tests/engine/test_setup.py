from collections import Counter
from math import factorial
from random import Random

import pytest

from shared_rules.deal import cards_needed, gift_count
from wishkey.engine.game import Game
from wishkey.engine.setup import Rules, Setup
from wishkey.engine.views import seat_view
from wishkey.wish import Wish


@pytest.mark.parametrize("players", [3, 4, 5, 8])
def test_the_order_in_which_gifts_arrive_says_nothing_of_their_givers(players):
    gifts, orders, rng = gift_count(players), Counter(), Random(1)
    wishes = [Wish(str(number)) for number in range(cards_needed(players, 1))]
    for _ in range(30 * factorial(gifts)):
        game = Game(Setup.shuffled("game", Rules(rounds=1), players, wishes, rng))
        game.round.given = {seat: list(range(gifts)) for seat in game.seats}
        dealt = [wish for hand in game.round.deal.hands for wish in hand]
        orders[tuple(map(dealt.index, seat_view(game, 0).received))] += 1
    assert len(orders) == factorial(gifts)
    assert 10 < min(orders.values()) <= max(orders.values()) < 60
