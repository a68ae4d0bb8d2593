"""What a key asks, and the moves that come of the answers."""

import pytest

from scorekey.key import HINT_MS, SETTLE_MS, STUCK_MS
from shared_rules import wire
from shared_rules.asks import REVEAL_MS
from tests.firmware.gestures import LATER, work
from tools.screens import key_showing
from wishkey.catalogue import languages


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
    assert facts(key) == {"do": "take_floor", "show": True}


def test_a_new_view_of_the_same_turn_keeps_the_half_made_choice_even_in_another_language():
    key = work(key_showing("give_to"), "pp1")
    update(key, lang="nb")
    assert key.frame().words[0].startswith("Maja igjen")
    assert facts(work(key, "p" * 6))["cards"] == [1, 2, 0, 3]


def test_taking_back_needs_a_hold_and_a_press():
    assert key_showing("undo_gifts").move is None
    assert facts(work(key_showing("undo_gifts"), "p")) == {"do": "take_back"}


def in_round_two(name, **changes):
    key = key_showing(name)
    update(key, turn="2", round=2, **changes)
    return key


def press_after(key, ms):
    key.press(LATER + ms)
    return facts(key)


def carry_on(key, gestures):
    """Go on a moment after `update` has brought a new question."""
    return work(key, gestures, LATER + SETTLE_MS)


def test_a_player_can_give_to_anyone_first():
    key = carry_on(in_round_two("give_intro", receivers=["Maja", "Ola", "Gran"]), "<")
    assert "Gran" in " ".join(key.frame().words)
    assert carry_on(key, "p").frame().words[0].startswith("For Gran")
    assert facts(carry_on(key, "pppp")) == {"do": "give", "cards": [1, 2, 0]}


def test_a_gift_that_was_picked_out_of_order_can_be_taken_back():
    key = in_round_two("give_intro", receivers=["Maja", "Ola", "Gran"])
    before = carry_on(key, "<p2").frame().pages
    assert carry_on(key, "ph").frame().pages == before
    assert facts(carry_on(key, "h1pppp"))["cards"] == [0, 1, 2]


def test_the_middle_question_shows_its_wish_whole_and_once():
    title, *lines = key_showing("rank_middle").frame().words
    assert (title[-2:], " ".join(lines)) == ("3★", "A treehouse with a slide to the kitchen")


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("large", [False, True])
def test_the_middle_question_always_shows_the_stars_that_a_press_gives(language, large):
    key = key_showing("rank_middle", language, large)
    update(key, wishes=[["long " * 20, None]] * 3)
    titles = [key.frame().words[0]]
    key.tick(SETTLE_MS + STUCK_MS)
    titles.append(key.frame().words[0])
    assert [title[-3:] for title in set(titles)] == ["3★↓", "3★↓"]


def test_someone_who_seems_stuck_gets_a_hint_in_turns_with_the_title():
    key = carry_on(in_round_two("give_intro"), "1")
    touched, (title, *wish) = LATER + SETTLE_MS, key.frame().words
    seen = []
    for waited in (STUCK_MS - 1, STUCK_MS, STUCK_MS + HINT_MS, STUCK_MS + 2 * HINT_MS):
        key.tick(touched + waited)
        seen.append(key.frame().words[0] != title)
        assert key.frame().words[1:] == wish
    assert seen == [False, True, False, True]


def test_a_press_on_a_hint_chooses_the_wish_in_sight():
    key = key_showing("give_stuck")
    assert key.frame().words[0].startswith("Turn, then press")
    assert work(key, "p").frame().words[0].startswith("Maja again")
    assert facts(work(key, "pppp"))["cards"] == [0, 1, 2, 3]


def test_out_of_turn_no_number_of_presses_takes_the_floor_without_a_click():
    key = work(key_showing("floor_other"), "1" + "p" * 7)
    assert key.move is None
    assert facts(work(key, "1p")) == {"do": "take_floor", "show": True}


def test_a_press_on_a_reveal_counts_only_once_it_has_played():
    key = key_showing("speak_show")
    update(key, turn="2", ask="reveal", says={"name": "Maja"}, moves=["go_on"])
    assert press_after(key, REVEAL_MS - 1) is None
    assert press_after(key, REVEAL_MS) == {"do": "go_on"}


def test_a_listener_sees_each_wish_from_its_first_page_and_moves_nothing():
    key, long = key_showing("listen"), " ".join(["word"] * 20)
    update(key, wishes=[["First " + long, None]], stars=1)
    work(key, "1p")
    update(key, wishes=[["Second " + long, None]], stars=2)
    title, line, *_ = key.frame().words
    assert (title[:8], line[:6], key.move) == ("Maja: 2★", "Second", None)


def test_with_the_givers_a_key_says_what_its_gift_earned_from_whom_and_how_its_guess_went():
    assert key_showing("earned").frame().words == [
        "From Maja",
        "4★ for your gift!",
        "✓ Good guess!",
    ]
    assert key_showing("earned_two").frame().words[1:3] == ["You got 4★ + 2★!", "Wrong guess"]


def test_a_guess_takes_a_turn_of_the_dial_first():
    key = work(key_showing("guess"), "pp")
    assert key.move is None
    assert facts(work(key, "2p")) == {"do": "guess", "wish": 1}


@pytest.mark.parametrize("gap", [150, 300])
@pytest.mark.parametrize("screen", ["give_intro", "give_to", "rank_most", "menu_zero", "no_laptop"])
def test_a_double_press_acts_once(screen, gap):
    once, twice = work(key_showing(screen), "p"), work(key_showing(screen), "p")
    twice.press(LATER + gap)
    assert (twice.frame().words, twice.move) == (once.frame().words, once.move)


def test_a_double_press_on_the_last_gift_does_not_skip_the_review():
    key = work(key_showing("give_review"), "hp")
    assert press_after(key, 300) is None
    assert press_after(key, SETTLE_MS)["do"] == "give"


@pytest.mark.parametrize(("turns", "acts"), [("1", True), ("1<", False)])
def test_a_turn_ends_the_wait_for_a_press_but_a_nudge_that_is_taken_back_does_not(turns, acts):
    key = work(key_showing("give_to"), "pp" + turns)
    step = key.dialogue.step
    key.press(LATER + 1)
    assert (key.dialogue.step is not step) == acts


def test_a_double_press_does_not_close_the_refusal_of_its_first_half():
    key = work(key_showing("give_review"), "p")
    update(key, refused=[1, "storage"])
    key.press(LATER + 300)
    assert key.on_screen.step.name == "refused_storage"


def test_a_press_for_a_name_that_has_just_been_taken_picks_no_other():
    key = key_showing("name")
    update(key, people=[[99, "Zoe"]])
    assert press_after(key, 100) is None


@pytest.mark.parametrize("peeks", ["", "p"])
def test_the_result_waits_for_the_podium_or_a_press_and_a_peek_asks_for_no_rematch(peeks):
    key = key_showing("finale")
    assert "Who has won?" in key.frame().words
    assert ("You win" in " ".join(work(key, peeks).frame().words)) == bool(peeks)
    del key.view["finale"]
    update(key)
    assert "You win" in " ".join(key.frame().words) and key.move is None
    assert facts(work(key, "p")) == {"do": "rematch"}
