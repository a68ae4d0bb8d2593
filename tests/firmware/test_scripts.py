"""What a key asks, and the moves that come of the answers."""

import pytest

from scorekey.key import SETTLE_MS
from shared_rules import wire
from tests.firmware.gestures import LATER, work
from tools.screens import key_showing


def facts(key):
    return key.move and {name: key.move[name] for name in key.move if name not in ("turn", "n")}


def update(key, **changes):
    view = {**key.view, "view": [0, key.view["view"][1] + 1], **changes}
    key.receive(wire.encode(wire.TO_KEY, view), LATER)


def test_nothing_is_given_until_the_review_is_sent():
    key = key_showing("give_review")
    assert key.move is None
    assert facts(work(key, "p")) == {"do": "give", "cards": [0, 1, 2, 3]}


@pytest.mark.parametrize(("clicks", "cards"), [("1", [1, 0, 2, 3]), ("5", [4, 1, 2, 3])])
def test_pressing_a_row_swaps_its_card_with_another_gift_or_the_discard(clicks, cards):
    assert facts(work(key_showing("give_review"), f"1p{clicks}pp"))["cards"] == cards


def test_turning_steps_through_a_long_wishs_pages_and_either_page_picks_it():
    assert facts(work(key_showing("give_to"), "3" + "p" * 8))["cards"][0] == 3


def test_a_hold_goes_back_one_question_to_where_the_cursor_stood():
    key = key_showing("give_to")
    before = key.frame().pages
    assert work(key, "pphh").frame().pages == before


@pytest.mark.parametrize(("middle", "stars"), [("", [2, 4, 1]), ("1", [3, 4, 1])])
def test_ranking_goes_from_the_most_wanted_and_asks_about_the_middle(middle, stars):
    assert facts(work(key_showing("rank_most"), f"1pp{middle}pp")) == {"do": "rank", "stars": stars}


def test_a_house_rule_leaves_no_question_about_the_middle():
    key = key_showing("rank_intro")
    update(key, middle="3")
    assert facts(work(key, "pppp"))["stars"] == [4, 3, 1]


@pytest.mark.parametrize(("ties", "points"), [("dense", 2), ("competition", 1)])
def test_the_key_works_out_its_own_points(ties, points):
    key = key_showing("count")
    update(key, stars=[10, 8, 10, 3], ties=ties)
    assert f"+{points}" in key.frame().words[2]
    assert facts(work(key, f"{points}p")) == {"do": "count", "points": points}


def test_a_wrong_count_is_explained_and_neither_sent_nor_stored():
    key = key_showing("count_wrong")
    assert (key.move, key.settings["counter"]) == (None, 3)
    assert "That makes 5." in key.frame().words


def test_the_ring_wraps_from_15_to_0():
    assert facts(work(key_showing("zero"), "3p")) == {"do": "ready"}


def test_a_press_just_after_a_new_question_is_ignored():
    key = key_showing("listen")
    update(key, turn="2", ask="floor")
    key.press(LATER + SETTLE_MS - 1)
    assert key.move is None
    key.press(LATER + SETTLE_MS)
    assert facts(key) == {"do": "take_floor"}


def test_a_new_view_of_the_same_turn_keeps_the_half_made_choice_even_in_another_language():
    key = work(key_showing("give_to"), "pp1")
    update(key, lang="nb")
    assert key.frame().words[0].startswith("Til Maja")
    assert facts(work(key, "p" * 6))["cards"] == [1, 2, 0, 3]


def test_taking_back_needs_a_hold_and_a_press():
    assert key_showing("undo_gifts").move is None
    assert facts(work(key_showing("undo_gifts"), "p")) == {"do": "take_back"}
