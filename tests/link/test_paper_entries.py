"""Several players enter paper stars at once."""

from scorekey.key import SETTLE_MS
from tests.table.test_lobby import refusal
from tools.drivers.seeded_table import enter_stars, play_until, seat
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.sim.finger import deliberately
from wishkey.sim.gestures import PRESS, Gesture
from wishkey.sim.simulated_key import SimulatedKey
from wishkey.table.playing import play, prompt_of
from wishkey.table.seating import Kind


def tallying(table):
    holder, *_ = seat(table, [Kind.KEY] * 3, Rules(paper=True))
    play_until(table, "tally")
    return holder


def test_a_half_made_entry_on_a_key_outlasts_the_entries_of_others(room):
    key = SimulatedKey(room.switchboard, tallying(room.table))
    key.poll()
    key.wait(SETTLE_MS)
    deliberately(key, [PRESS, Gesture("turn", 3)])  # 9 stars for the first seat
    turn = key.key.view["turn"]
    enter_stars(room.table, 10, 10, 10)
    key.wait(SETTLE_MS)
    assert key.key.view["turn"] != turn
    key.do(PRESS)
    assert room.table.view.round.stars == (9, 10, 10)


def test_an_entry_that_others_overtook_counts_but_only_once(room):
    table, holder = room.table, tallying(room.table)
    late = Move("enter", prompt_of(table, holder).turn, {"whose": 0, "stars": 9})
    enter_stars(table, 10, 10, 10)
    play(table, holder, late)
    assert table.view.round.stars == (9, 10, 10)
    enter_stars(table, 10)
    assert refusal(lambda: play(table, holder, late)) == "stale_turn"
