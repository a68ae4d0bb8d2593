from collections import Counter

import pytest

from shared_rules.deal import hand_size, receivers
from shared_rules.ranking import slot_choices


@pytest.mark.parametrize(("players", "hand"), [(3, 5), (4, 4), (5, 5), (6, 5), (7, 5), (8, 5)])
@pytest.mark.parametrize("round_index", range(5))
def test_everyone_gives_all_but_one_and_receives_as_many(players, hand, round_index):
    given = [receivers(seat, players, round_index) for seat in range(players)]
    assert hand_size(players) == hand
    assert all(seat not in to and len(to) == hand - 1 for seat, to in enumerate(given))
    assert all(len(set(to)) == min(4, players - 1) for to in given)
    assert Counter(seat for to in given for seat in to) == dict.fromkeys(range(players), hand - 1)


@pytest.mark.parametrize("players", [6, 7, 8])
def test_with_six_or_more_the_receivers_change_and_two_rounds_reach_everyone(players):
    rounds = [receivers(0, players, index) for index in range(5)]
    assert all(rounds[index] != rounds[index + 1] for index in range(4))
    assert {*rounds[0], *rounds[1]} == set(range(1, players))


@pytest.mark.parametrize("players", [1, 9])
def test_there_is_no_deal_for_too_few_or_too_many(players):
    with pytest.raises(ValueError, match="2 to 8"):
        receivers(0, players, 0)


def test_the_house_rule_fixes_only_the_middle_of_three():
    assert slot_choices(3) == [[1, 2, 4], [1, 3, 4]]
    assert slot_choices(3, "2") == [[1, 2, 4]]
    assert slot_choices(3, "3") == [[1, 3, 4]]
    assert slot_choices(4, "2") == [[1, 2, 3, 4]]
