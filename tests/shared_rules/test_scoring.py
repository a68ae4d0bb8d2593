from itertools import product

import pytest

from shared_rules import round_points, winners
from shared_rules.ranking import star_range
from shared_rules.tally import is_possible
from tests.shared_rules import every_pair_round, every_round


@pytest.mark.slow
def test_every_possible_round_scores_by_the_book(run_on_both):
    rounds = [int(line.split()[1]) for line in run_on_both(every_round).splitlines()]
    assert rounds == [24**3, 12**4]


def test_every_possible_round_of_a_pair_scores_by_the_book(run_on_both):
    assert run_on_both(every_pair_round).split() == ["224", "128", "224"]  # of 24 × 24


@pytest.mark.parametrize(
    ("stars", "ties", "points"),
    [
        ([10, 10, 8, 3], "dense", [3, 3, 2, 1]),
        ([10, 10, 8, 3], "competition", [3, 3, 1, 1]),
        ([12, 8, 8, 2], "competition", [3, 2, 2, 1]),
        ([10, 10, 10], "dense", [3, 3, 3]),
        ([4, 16, 9, 9, 12, 10], "dense", [1, 3, 1, 1, 2, 1]),
        ([5], "dense", [3]),
        ([], "dense", []),
    ],
)
def test_points_follow_the_stars_for_any_number_of_players(stars, ties, points):
    assert round_points(stars, ties=ties) == points


def test_an_unknown_tie_rule_is_an_error():
    with pytest.raises(ValueError, match="dense"):
        round_points([1, 2], ties="coin")


@pytest.mark.parametrize(("totals", "seats"), [([7, 5, 7], [0, 2]), ([3, 9, 4], [1]), ([], [])])
def test_the_most_points_win_and_a_tie_is_shared(totals, seats):
    assert winners(totals) == seats


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.slow
def test_paper_stars_are_possible_exactly_when_some_round_ends_with_them(players):
    _, endings = every_round.check(players)
    fewest, most = star_range(players)
    assert (fewest, most) == (min(map(min, endings)), max(map(max, endings)))
    # Seats are alike, so one order of each list is enough.
    lists = {tuple(sorted(one)) for one in product(range(fewest - 1, most + 2), repeat=players)}
    assert {stars for stars in lists if is_possible(list(stars))} == endings & lists


@pytest.mark.parametrize(
    ("stars", "middle", "possible"),
    [
        ([12, 12, 4, 4], "choice", False),
        ([8, 8, 8, 8], "choice", True),
        ([8, 8, 8, 8], "2", False),
        ([7, 7, 7, 7], "2", True),
        ([16, 4, 10, 10, 10], "choice", True),
        ([17, 4, 9, 10, 10], "choice", False),
        ([16, 3, 11, 10, 10], "choice", False),
        ([10, 10, 10, 10, 11], "choice", False),
    ],
)
def test_paper_stars_are_checked_under_the_house_rules(stars, middle, possible):
    assert is_possible(stars, middle) is possible
