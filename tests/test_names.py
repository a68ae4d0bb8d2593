import pytest
from hypothesis import given
from hypothesis import strategies as st

from wishkey.key_text import name_for_key
from wishkey.names import same_name, shortened, tidy_name, with_guests


@pytest.mark.parametrize(
    "text", ["", " \t", "\u200d", "\u3164", "\u2800 \u2060", "\u0301", "\u202e"]
)
def test_a_name_that_cannot_be_seen_is_no_name(text):
    assert tidy_name(text) == ""


@pytest.mark.parametrize("name", ["Åse", "李", "👩‍👩‍👧", "نور", "7"])
def test_any_name_that_can_be_seen_stays_whole(name):
    assert tidy_name(f" {name}\u202e\n") == name


def test_names_that_look_the_same_are_the_same():
    assert same_name("Ben", "bE\u2060n") and same_name("Ｂｅｎ", "ben")
    assert not same_name("Ben", "Bén")


@pytest.mark.parametrize(
    ("name", "marks"),
    [
        ("O'Brien", "\u2019\u2018\u02bc\u00b4`\uff07\uff40\u2032"),
        ("Ann-Mari", "\u2010\u2011\u2013\u2014\u2212\uff0d\ufe58"),
        ('Bo "B"', "\u201c\u201d\u00ab\uff02"),
    ],
)
def test_a_mark_is_the_same_from_any_keyboard(name, marks):
    plain = next(mark for mark in "'-\"" if mark in name)
    assert [mark for mark in marks if not same_name(name, name.replace(plain, mark))] == []
    assert not same_name(name, name.replace(plain, ""))


def test_a_guest_steps_aside_for_a_typed_number():
    names = with_guests(["player 2", None, None, "Player 5"], "Player {}".format)
    assert names == ["player 2", "Player 6", "Player 3", "Player 5"]


@pytest.mark.parametrize(
    ("names", "width", "short"),
    [
        (["Grandma", "Grandpa", "Alexander"], 6, ["Gra…ma", "Gra…pa", "Alexa…"]),
        (["Grandmother Anna", "Grandmother Berit"], 10, ["Grand…Anna", "Gran…Berit"]),
        (["??", "Bo", "??"], 6, ["?? 1", "Bo", "?? 3"]),
    ],
)
def test_a_short_name_keeps_what_tells_it_apart(names, width, short):
    assert shortened(names, width) == short


@given(
    st.lists(st.text("ab 12", max_size=4).map(lambda end: f"aaaa{end}".strip()), max_size=8),
    st.sampled_from([6, 10]),
)
def test_no_two_short_names_are_alike(names, width):
    short = shortened(names, width)
    assert len(set(short)) == len(names) and all(len(name) <= width for name in short)


def test_a_key_spells_out_a_name_that_is_only_a_picture():
    assert list(map(name_for_key, ["🦊", "🐼🐼", "Mia 🦊"])) == ["Fox Face", "Panda Face", "Mia ?"]
