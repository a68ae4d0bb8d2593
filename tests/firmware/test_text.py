from hypothesis import given
from hypothesis import strategies as st

from scorekey.drawing.oled.size import size_of
from scorekey.drawing.text import shorten, wrap


def test_lines_break_at_spaces_and_hold_21_letters():
    assert wrap("Ride a dog sled under the northern lights", 21) == [
        "Ride a dog sled under",
        "the northern lights",
    ]


def test_a_word_too_long_for_a_line_gets_a_hyphen_only_where_one_is_allowed():
    assert wrap("hide-and-seek", 10) == ["hide-and-", "seek"]
    assert wrap("a wildflowering", 10, {"wildflowering": [4, 8, 10]}) == ["a", "wildflow-", "ering"]
    assert wrap("wildflowering", 6, {"wildflowering": [4, 8]}) == ["wild-", "flow-", "ering"]
    assert wrap("a wildflowering", 10) == ["a", "wildflower", "ing"]


@given(st.text("abåW -", max_size=200), st.booleans(), st.integers(1, 5))
def test_no_letter_is_lost_and_no_line_overflows(text, large, step):
    size = size_of(large)
    lines = size.wrap(text, {word: list(range(1, len(word), step)) for word in text.split()})
    assert all(map(size.fits, lines))
    assert [c for c in "".join(lines) if c.isalpha()] == [c for c in text if c.isalpha()]


def test_only_text_that_is_too_long_is_shortened():
    assert (shorten("Maja", 4), shorten("Maja Lie", 6)) == ("Maja", "Maja…")
