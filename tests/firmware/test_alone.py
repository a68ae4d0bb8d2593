"""A key with no laptop."""

import pytest

from scorekey.key import DIM_AFTER_MS, SAVE_AFTER_MS
from shared_rules import wire
from tests.firmware.gestures import LATER, work
from tools.screens import key_showing


def test_each_click_moves_the_counter_and_it_is_saved_once_after_stillness():
    key = work(key_showing("counter"), "14")
    assert key.frame().words[0] == "2"
    assert key.settings_to_save(LATER + SAVE_AFTER_MS - 1) is None
    assert key.settings_to_save(LATER + SAVE_AFTER_MS)["counter"] == 2
    assert key.settings_to_save(LATER + 2 * SAVE_AFTER_MS) is None


@pytest.mark.parametrize(("gestures", "count"), [("p", "13"), ("hh", "13"), ("1p", "0")])
def test_zeroing_must_be_confirmed(gestures, count):
    assert work(key_showing("menu_zero"), gestures).frame().words[0] == count


def test_a_dial_counts_points_too():
    assert work(key_showing("counter", model="m5dial"), "14").frame().words[0] == "2"
    key = work(key_showing("menu_players", model="m5dial"), "1p" + "5p7p7p0p")
    assert key.frame().words[0] == "You get +2"


def test_it_works_out_a_rounds_points_from_everyones_stars():
    key = work(key_showing("menu_players"), "1p" + "5p7p7p0p")  # 8, 10, 10 and 3 stars
    assert key.frame().words[:3] == ["You get +2", "The others get", "3 3 1"]


def test_the_language_is_chosen_in_the_menu_and_kept():
    assert work(key_showing("menu_language", "es"), "ph").frame().words[0].startswith("Menú")
    key = work(key_showing("menu_language"), "4ph")
    assert key.frame().words[0].startswith("Meny")
    assert key.settings_to_save(LATER + SAVE_AFTER_MS)["language"] == "nb"


def test_the_screen_dims_until_it_is_touched():
    key = key_showing("counter")
    assert (key.is_dim(DIM_AFTER_MS - 1), key.is_dim(DIM_AFTER_MS)) == (False, True)
    key.turn(1, DIM_AFTER_MS)
    assert not key.is_dim(DIM_AFTER_MS)


def test_it_joins_a_laptop_that_appears_even_from_within_its_menu():
    key = key_showing("menu_stars")
    view = {"view": [1, 1], "id": "k", "lang": "en", "turn": "1", "ask": "join", "moves": ["join"]}
    key.receive(wire.encode(wire.TO_KEY, view), LATER)
    assert key.frame().words[1] == "Press to join"
