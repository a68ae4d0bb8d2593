"""Two against the deck."""

from collections import Counter

from tests.table.company import admitted, playing, press, restarted
from tools.drivers.seeded_table import enter_stars, play_until, seat, seeded_table
from wishkey.engine.setup import Rules
from wishkey.table.seating import Kind
from wishkey.table.seats import start
from wishkey.ways import verdict


def test_each_has_five_gives_two_to_the_other_and_ranks_four():
    table = playing(2)
    dealt = [table.seat_view(number) for number in range(2)]
    assert [(len(one.hand), one.receivers) for one in dealt] == [(5, (1, 1)), (5, (0, 0))]
    play_until(table, "rank")
    one, other = map(table.seat_view, range(2))
    for giver, receiver in ((one, other), (other, one)):
        given = {giver.hand[card] for card in giver.given}
        assert len(receiver.received) == 4
        assert set(receiver.received) & {*one.hand, *other.hand} == given


def test_the_record_has_the_deck_as_no_giver_and_equal_points():
    table = playing(2)
    play_until(table, "end")
    record = table.record()
    assert [player["name"] for player in record["players"]] == ["Maja", "Ola"]
    for round_ in record["rounds"]:
        gifts = Counter((wish["giver"], wish["receiver"]) for wish in round_["wishes"])
        assert gifts == {(0, 1): 2, (1, 0): 2, (None, 0): 2, (None, 1): 2}
        assert Counter(wish["seat"] for wish in round_["discards"]) == {0: 3, 1: 3}
        ours = sum(wish["stars"] for wish in round_["wishes"] if wish["giver"] is not None)
        assert round_["points"] == [3 if ours > 10 else 2 if ours == 10 else 1] * 2
    assert restarted(table).table.record() == record


def test_only_more_than_two_points_a_round_beat_the_deck():
    found = {}
    for seed in range(200):
        table = seeded_table(seed)
        seat(table, [Kind.PHONE] * 2, Rules(rounds=1))
        play_until(table, "end")
        found[table.view.totals[0]] = table.record()["beat_the_deck"]
        if len(found) == 3:
            break
    assert found == {1: False, 2: False, 3: True}


def test_with_paper_cards_the_pairs_stars_are_entered():
    table = playing(2, Rules(rounds=1, paper=True))
    enter_stars(table, 7, 4)
    press(table, "confirm")
    play_until(table, "end")
    assert (table.record()["totals"], table.record()["beat_the_deck"]) == ([3, 3], True)


def test_two_who_add_a_bot_play_the_boxed_game():
    table = seeded_table()
    seat(table, [Kind.PHONE, Kind.PHONE, Kind.BOT])
    start(table)
    assert (table.view.players, table.view.rules) == (3, Rules())


def test_the_best_so_far_is_that_pairs_own():
    table, totals = seeded_table(), []

    def best_before(*names):
        seat(table, [Kind.PHONE] * 2, Rules(rounds=1), names)
        play_until(table, "end")
        totals.append(table.view.totals[0])
        best = table.household.history.best_team_score(table.view.id, "pair")
        press(table, "rematch")
        return best

    assert best_before("Maja", "Ola") is None
    assert best_before("Maja", "Sam") is None
    assert best_before("Ola", "Maja") == (totals[0], 1)
    assert best_before("Maja", "Ola") == (max(totals[0], totals[2]), 1)


def test_when_a_third_comes_the_deck_leaves():
    table = playing(2)
    admitted(table, "Zed")
    play_until(table, "end")
    first, *later = table.record()["rounds"]
    assert first["points"] == [first["points"][0]] * 2 + [1]
    assert {wish["giver"] for one in later for wish in one["wishes"]} == {0, 1, 2}
    assert verdict(table.view) is None
