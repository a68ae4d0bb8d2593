from fractions import Fraction

from tools.drivers.seeded_table import play_until, seat
from wishkey.engine.setup import Rules
from wishkey.table.seating import Kind


def guessed_game(table, players, phase):
    table.reopen_lobby()
    seat(table, [Kind.SCREEN] * players, Rules(rounds=1, guess=True))
    play_until(table, phase)
    return table.record()


def test_the_score_to_beat_has_the_highest_share_right_and_then_the_most_guesses(app, client):
    table, scores = app.room.table, []
    for players in (3, 4, 5):
        (played,) = app.do(lambda players=players: guessed_game(table, players, "end"))["rounds"]
        scores.append((sum(one["right"] for one in played["guesses"]), len(played["guesses"])))
    worst, _, best = sorted(scores, key=lambda score: (Fraction(*score), score[1]))
    assert Fraction(*worst) < Fraction(*best)
    app.do(lambda: guessed_game(table, 3, "reveal"))
    assert "Best so far: {} of {}".format(*best) in client.get("/").text
