import pytest

from scorekey.drawing.oled.size import COLUMNS, LINES, pages, size_of
from wishkey.catalogue import catalogue, languages
from wishkey.decks.checking import MOST_LARGE_SCREENS, key_warnings
from wishkey.decks.loading import load_deck
from wishkey.key_text import word_breaks
from wishkey.wish import Wish

FULL_SCREEN = " ".join(["x" * COLUMNS] * LINES)


def test_a_wish_that_just_fills_the_screen_gets_no_warning():
    assert key_warnings([Wish(FULL_SCREEN), Wish("Lære å stå på øya")]) == ()


@pytest.mark.parametrize("language", languages())
def test_one_more_word_gets_a_warning_with_the_number_of_screens(language):
    (warning,) = key_warnings([Wish(f"{FULL_SCREEN} x")])
    assert warning.name == "warning.many_screens"
    assert " 2 " in warning.explain(catalogue(language))


@pytest.mark.parametrize("language", languages())
def test_a_letter_that_the_key_lacks_gets_a_warning_with_its_stand_in(language):
    (warning,) = key_warnings([Wish("Pet a 猫")])
    assert warning.details["letters"] == "猫"
    assert "Pet a ?" in warning.explain(catalogue(language))


def test_screens_are_counted_in_the_letters_that_the_key_shows():
    warnings = key_warnings([Wish(FULL_SCREEN[:-1] + "㎏")])
    assert [each.name for each in warnings] == ["warning.many_screens", "warning.missing_letters"]


@pytest.mark.parametrize("language", languages())
def test_a_wish_that_takes_three_screens_in_large_text_gets_a_warning(language):
    (warning,) = key_warnings([Wish(" ".join(["WOWWOW"] * 9))])
    assert warning.name == "warning.many_large_screens"
    assert " 3 " in warning.explain(catalogue(language))


@pytest.mark.parametrize("language", languages())
def test_in_large_text_each_built_in_wish_takes_two_screens_at_most_and_is_never_just_cut(language):
    wishes = load_deck(language).wishes
    assert key_warnings(wishes) == ()
    for wish in wishes:
        lines = size_of(large=True).wrap(wish.text, word_breaks([wish.text], language))
        assert len(pages(lines)) <= MOST_LARGE_SCREENS, wish.text
        parts = " ".join(lines).split()
        assert sum(not part.endswith("-") for part in parts) <= len(wish.text.split()), wish.text
