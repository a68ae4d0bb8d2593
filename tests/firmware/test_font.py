import pytest

from scorekey.drawing.oled import font
from scorekey.drawing.oled.glyphs import PIXELS, RANGES, SIGNS

LETTERS = "".join(chr(code) for low, high in RANGES for code in range(low, high + 1)) + SIGNS


def test_every_letter_is_drawn_from_its_own_place_in_the_font():
    halves = [PIXELS[at : at + font.WIDTH] for at in range(0, len(PIXELS), font.WIDTH)]
    assert font.strips(LETTERS) == (b"".join(halves[0::2]), b"".join(halves[1::2]))


@pytest.mark.parametrize("letter", ["\t", "\x7f", "א", "語", "🦄", "\U00010041", "\ud83e"])
def test_a_letter_that_the_font_lacks_is_one_question_mark(letter):
    assert not font.has_letter(letter)
    assert font.strips(f"å{letter}b") == font.strips("å?b")
