"""How often a player presses in a round, on simulated keys, taking what is offered."""

from collections import Counter

import pytest

from shared_rules.asks import REVEAL_MS
from tests.link.conftest import StillRoom
from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.sim.gestures import PRESS, Gesture
from wishkey.sim.simulated_key import SimulatedKey
from wishkey.table.seating import Kind

ASKED_OF_ONE = ("give", "rank", "speak", "reveal", "count", "result")


def presses_in_round_two(players):
    """Count each seat's presses. The first seat is also the one that goes on from the result."""
    room = StillRoom(seeded_table())
    holders, presses = seat(room.table, [Kind.KEY] * players), Counter()
    play_until(room.table, "give", round_number=2)
    keys = [SimulatedKey(room.switchboard, holder) for holder in holders]
    while len(room.table.view.rounds) == 2:
        assert presses.total() < 30 * players
        for key in keys:
            key.poll()
        room.skipped_ms += 2 * REVEAL_MS  # time to read any news
        for key in keys:
            key.poll()
        room.tick()
        for key in keys:
            key.poll()
            key.wait(REVEAL_MS)
        number, key = next(
            (number, key)
            for number, key in enumerate(keys)
            if key.key.view["ask"] in ASKED_OF_ONE or key.key.view.get("is_next")
        )
        dialogue = key.key.dialogue
        if key.key.view["ask"] == "count":
            key.do(Gesture("turn", dialogue.step.target - dialogue.cursor))
        key.do(PRESS)
        presses[number] += 1
    return [presses[number] for number in range(players)]


@pytest.mark.parametrize(("players", "most"), [(3, 17), (4, 15), (5, 17), (8, 17)])
def test_from_round_two_on_a_round_takes_few_presses(players, most):
    assert presses_in_round_two(players) == [most] + [most - 1] * (players - 1)
