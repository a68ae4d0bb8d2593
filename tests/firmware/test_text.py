from hypothesis import given
from hypothesis import strategies as st

from scorekey.drawing.text import pages, shorten, wrap


def test_lines_break_at_spaces_and_hold_21_letters():
    assert wrap("Ride a dog sled under the northern lights") == [
        "Ride a dog sled under",
        "the northern lights",
    ]


def test_a_word_too_long_for_a_line_is_cut_at_its_hyphen_or_given_one():
    assert wrap("hide-and-seek", 10) == ["hide-and-", "seek"]
    assert wrap("a wildflowering", 10) == ["a", "wildflowe-", "ring"]


@given(st.text("abå -", max_size=200), st.booleans())
def test_no_letter_is_lost_and_no_page_overflows(text, large):
    laid_out = pages(text, large)
    lines = [line for page in laid_out for line in page]
    assert max(map(len, lines)) <= (10 if large else 21)
    assert max(map(len, laid_out)) <= (2 if large else 3)
    assert [c for c in "".join(lines) if c.isalpha()] == [c for c in text if c.isalpha()]


def test_only_text_that_is_too_long_is_shortened():
    assert (shorten("Maja", 4), shorten("Maja Lie", 6)) == ("Maja", "Maja…")
