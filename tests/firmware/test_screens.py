import pytest
from PIL import Image

from scorekey.questions.steps import Notice
from scorekey.questions.words import Words
from tools import screens
from wishkey.boards.firmware import key_words
from wishkey.catalogue import languages


@pytest.mark.parametrize("name", screens.SCREENS)
def test_each_screen_looks_as_it_was_recorded(name):
    drawn = screens.picture(screens.key_showing(name).frame())
    with Image.open(screens.FOLDER / f"{name}.png") as recorded:
        assert drawn.tobytes() == recorded.tobytes(), "if this is meant, run `make screens`"


def test_the_screens_in_large_text_look_as_they_were_recorded():
    with Image.open(screens.LARGE) as recorded:
        assert screens.large_sheet().tobytes() == recorded.tobytes(), "run `make screens`"


def test_every_word_of_the_key_is_used_on_the_way_to_a_recorded_screen(monkeypatch):
    used, say = set(), Words.unfilled

    def noting(words, message):
        used.add(message)
        return say(words, message)

    monkeypatch.setattr(Words, "unfilled", noting)
    for name in screens.SCREENS:
        screens.key_showing(name).frame()
    assert set(key_words("en")) - used == set()


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("large", [False, True])
def test_no_title_is_cut_short_in_any_language_or_size(language, large):
    titles = [
        screens.key_showing(name, language, large).frame().words[0] for name in screens.SCREENS
    ]
    assert [title for title in titles if "…" in title] == []


@pytest.mark.parametrize("language", languages())
def test_in_large_text_every_message_still_takes_one_screen(language):
    steps = [screens.key_showing(name, language, True).on_screen.step for name in screens.SCREENS]
    assert [one.name for one in steps if isinstance(one, Notice) and len(one.pages(True)) > 1] == []


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("large", [False, True])
def test_the_offer_to_pick_for_someone_else_takes_one_screen_with_any_name(language, large):
    offer = Words(key_words(language), large).notice("give_other", name="W" * 20)
    assert len(offer.pages(large)) == 1
