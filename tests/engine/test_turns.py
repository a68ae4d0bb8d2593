from random import Random

import pytest

from wishkey.decks.packs import box_in
from wishkey.engine import moves
from wishkey.engine.setup import Rules, Setup
from wishkey.refusal import Refusal
from wishkey.ways import new_game


def test_a_move_that_was_made_for_one_seat_does_not_count_for_another():
    game = new_game(Setup.shuffled("game", Rules(), 3, box_in("en").wishes, Random(0)))
    give = moves.Move("give", moves.turn(game, 0), {"cards": [0, 1, 2, 3]})
    assert moves.decide(game, 0, give).kind == "give"
    with pytest.raises(Refusal, match="stale_turn"):
        moves.decide(game, 1, give)
