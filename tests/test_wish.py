import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wishkey.wish import tidy

TURNING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


@pytest.mark.parametrize("control", TURNING)
def test_nothing_typed_can_turn_the_text_after_it_around(control):
    assert (tidy(f"Ma{control}ja {control}"), tidy(control)) == ("Maja", "")


@pytest.mark.parametrize(
    "text",
    [
        "שָׁלוֹם\u200f!",
        "می\u200cخواهم پرواز کنم",
        "👨\u200d👩\u200d👧 ❤\ufe0f 1\ufe0f\u20e3 👍🏽",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "❤\ufe0f" * 40,
        "Việt हिन्दी",
    ],
)
def test_right_to_left_text_and_emoji_stay_whole(text):
    assert tidy(text) == text


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f73", "\u0301\u200b\u0316\u202e"])
def test_a_pile_of_marks_is_cut_down_before_it_is_composed(marks, monkeypatch):
    composed, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: composed.append(text) or normalize(form, text)
    )
    tidied = tidy("x" + marks * 16_000 + "y")
    assert (tidied[0], len(tidied), tidied[-1]) == ("x", 32, "y")
    assert max(map(len, composed)) == 32


@settings(derandomize=True, max_examples=100, database=None)
@given(st.lists(st.tuples(st.sampled_from("a ❤\u0301\u0344\u0958\u202e"), st.integers(1, 40))))
def test_what_is_tidy_stays_as_it_is(runs):
    tidied = tidy("".join(letter * times for letter, times in runs))
    assert tidy(tidied) == tidied
