import subprocess
import sys

import pytest

from scorekey.drawing.oled import font
from scorekey.drawing.oled.glyphs import RANGES, SIGNS
from scorekey.drawing.oled.large import font as large_font
from tests.firmware.gestures import work
from tests.firmware.test_scripts import update
from tools.screens import key_showing


def height(letters, text):
    rows = 0
    for upper, lower in zip(*letters.strips(text), strict=True):
        rows |= upper | lower << 8
    return len(f"{rows:b}".strip("0"))


@pytest.mark.parametrize("letter", "ABCDEFGHIKLMNOPRSTUVWXYZabcdefghklmnopqrsuvwxyz0123456789æ★")
def test_a_large_letter_is_at_least_1_4_times_as_tall(letter):
    assert height(large_font, letter) >= 1.4 * height(font, letter)


def test_the_large_font_has_every_letter_of_the_normal_one():
    codes = [code for low, high in RANGES for code in range(low, high + 1)]
    letters = [*map(chr, codes), *SIGNS]
    assert [one for one in letters if large_font.strips(one) == large_font.strips("?")] == ["?"]
    assert large_font.strips("猫🦊") == large_font.strips("??")


def test_the_title_is_as_large_as_the_rest():
    top = key_showing("give_to", large=True).frame().pages[0]
    assert top.startswith(large_font.strips("For Maja")[0])


def test_the_players_choice_leaves_the_keys_own_setting_alone():
    key = key_showing("give_to")
    normal = key.frame().pages
    update(key, large=True)
    assert (key.frame().pages, key.settings["large"]) == (
        key_showing("give_to", large=True).frame().pages,
        False,
    )
    update(key, large=False)
    assert key.frame().pages == normal


def test_the_keys_own_setting_holds_at_a_table():
    key = work(key_showing("give_intro"), "h1p" + "ppp1")
    assert key.settings["large"]
    assert key.frame().pages == key_showing("give_to", large=True).frame().pages


def test_a_key_loads_the_large_font_only_once_it_shows_large_text():
    program = """
import sys
from scorekey.drawing.oled.size import size_of
import scorekey.key
print(sum(".large" in name for name in sys.modules))
size_of(True).wrap("blåbær ★")
print([name for name in ("western", "greek") if "scorekey.drawing.oled.large." + name
       in sys.modules])
"""
    said = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert said.stdout.splitlines() == ["0", "['western']"]
