"""What a paired key shows, and what a touch means meanwhile."""

import pytest

from scorekey.drawing.oled.painter import Painter
from scorekey.key import DIM_AFTER_MS, HINT_MS, PATIENCE_MS, SETTLE_MS
from scorekey.questions.words import Words
from scorekey.radio.wireless_key import CABLE_WINS_MS, NOTICE_MS, WAKING_MS, WEAK_DBM
from shared_rules import wire
from tests.firmware.gestures import LATER, work
from tools.screens import SCREENS, key_showing, paired_key
from wishkey.boards.firmware import key_words
from wishkey.catalogue import languages
from wishkey.link import status

TROUBLES = [name.removeprefix("warn_") for name in key_words("en") if name.startswith("warn_")]
WARNED = SETTLE_MS + 2 * HINT_MS  # when `key_showing` has let a warning come


def view(series=1, turn="1"):
    fields = {"id": "k", "lang": "en", "turn": turn, "ask": "join", "moves": ["join"]}
    return wire.encode(wire.TO_KEY, {"view": [series, int(turn)], **fields})


def asked(radio="linked", by_cable=False):
    key = paired_key({}, radio)
    (key.receive if by_cable else key.receive_by_radio)(view(), 0)
    return key


def titles(key, start, end):
    seen = set()
    for now in range(start, end, 100):
        key.tick(now)
        seen.add(key.frame().words[0].strip())
    return seen


@pytest.mark.parametrize("trouble", TROUBLES)
def test_under_a_warning_the_question_stays_in_sight_and_a_press_answers_it(trouble):
    key = asked(trouble)
    question = key.frame().words
    key.tick(WARNED)
    assert key.frame().words[0].strip() == key_words("en")[f"warn_{trouble}"]
    assert key.frame().words[1:] == question[1:]
    key.press(WARNED)
    assert key.move["do"] == "join"


@pytest.mark.parametrize("trouble", TROUBLES)
def test_under_a_warning_every_click_counts_and_the_warning_then_stays_away(trouble):
    key = key_showing(f"wifi_{trouble}")
    key.turn(2, WARNED)
    assert titles(key, WARNED, DIM_AFTER_MS) == {"15"}


def test_two_warnings_take_turns_with_the_counter():
    key = paired_key({}, "battery")
    key.note_radio("refused", "Home", None, None)
    assert titles(key, 0, HINT_MS) == {"13"}
    assert titles(key, 0, 2 * (HINT_MS + NOTICE_MS)) == {"13", "Wrong password", "Low battery"}


def test_a_warning_goes_when_its_trouble_does():
    key = key_showing("wifi_no_laptop")
    key.note_radio("linked", "Home", None, WEAK_DBM + 5)
    assert titles(key, WARNED, DIM_AFTER_MS) == {"13"}


def test_a_new_question_comes_under_its_own_title():
    key = key_showing("wifi_battery")
    key.receive_by_radio(view(), WARNED)
    assert key.frame().words[0].strip() == "Hello!"


def test_on_its_cable_a_key_tells_of_a_failed_pairing_only_until_it_is_played():
    assert titles(asked("battery", by_cable=True), 0, DIM_AFTER_MS) == {"Hello!"}
    key = asked("refused", by_cable=True)
    assert "Wrong password" in titles(key, 0, 20_000)
    key.turn(1, 20_000)
    assert titles(key, 20_000, DIM_AFTER_MS) == {"Hello!"}


def test_key_and_page_agree_on_what_is_weak():
    assert WEAK_DBM == status.WEAK_DBM


@pytest.mark.parametrize(
    ("radio", "by_cable", "words"),
    [
        ("linked", False, "Is the laptop on?"),
        ("no_network", False, "Wi-Fi not found"),
        ("no_network", True, "Check the cable."),
    ],
)
def test_an_unanswered_move_blames_the_carrier_that_brought_its_question(radio, by_cable, words):
    key = work(asked(radio, by_cable), "p")
    key.tick(LATER + PATIENCE_MS)
    assert words in [line.strip() for line in key.frame().words]


@pytest.mark.parametrize("gestures", ["p", "h", "1p", "pp"])
def test_the_touch_that_wakes_a_key_answers_nothing_and_opens_nothing(gestures):
    key = work(asked(), gestures, DIM_AFTER_MS)
    assert (key.is_dim(DIM_AFTER_MS), key.move, key.on_screen) == (False, None, key.dialogue)
    key.press(DIM_AFTER_MS + WAKING_MS)
    assert key.move


def test_the_click_that_wakes_a_key_still_counts():
    assert work(paired_key({}, "linked"), "1", DIM_AFTER_MS).frame().words[0] == "14"


def test_a_view_by_radio_passes_a_line_that_the_cable_has_half_delivered():
    key, by_cable = paired_key({}, "linked"), view(series=2)
    key.receive(by_cable[:40], 0)
    key.receive_by_radio(view(), 0)
    assert key.view["view"] == [1, 1]
    key.receive(by_cable[40:], 0)
    assert key.view["view"] == [2, 1]


def test_a_view_still_in_the_air_does_not_undo_the_cables():
    key = asked(by_cable=True)
    key.receive_by_radio(view(series=2), CABLE_WINS_MS - 1)
    assert key.view["view"] == [1, 1]
    key.receive_by_radio(view(series=2), CABLE_WINS_MS)
    assert key.view["view"] == [2, 1]


@pytest.mark.parametrize(("gestures", "unpairs"), [("p", False), ("hhhh", False), ("1p", True)])
def test_unpairing_must_be_confirmed(gestures, unpairs):
    key = work(key_showing("forget_sure"), gestures)
    assert key.wants_unpairing == unpairs
    assert key.settings_to_save(10 * LATER) is None


def test_an_unpaired_key_leaves_the_table_and_speaks_of_no_radio():
    key = asked()
    key.note_unpairing(True, LATER)
    assert b"radio" not in key.status_line(LATER)
    assert work(key, "p").frame().words[0] == "13"
    assert "wifi" not in work(key, "h").on_screen.answers


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("large", [False, True])
def test_each_warning_fits_one_screen_as_it_cannot_be_turned(language, large):
    say = Words(key_words(language), Painter())
    notices = [say.notice(f"wifi_{name}").parts[0][0] for name in TROUBLES]
    assert [one.name for one in notices if len(Painter().lay_out(one, large)) > 1] == []
    assert {one.name for one in notices} <= set(SCREENS)


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("network", ["W" * 32, "🏠 {0} 家", "\n\t"])
def test_any_networks_name_can_be_shown(network, large):
    key = paired_key({"large": large}, "joining")
    key.note_radio("linked", network, None, None)
    assert work(key, "h<p1p").frame().words[0].startswith("Wi-Fi works!")
