import pytest
from PIL import Image

from scorekey.drawing.oled.painter import Painter
from scorekey.drawing.screen import NOTICE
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
    with_buzzer = screens.key_showing("menu", model="m5dial")
    with_buzzer.turn(-1, 0)
    screens.press_when_seen(with_buzzer, 1000)  # sound off, so that the menu offers it again
    with_buzzer.hold(1000)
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
    shown = [screens.key_showing(name, language, True).on_screen for name in screens.SCREENS]
    lone = [one for one in shown if len(one.step.parts) == 1]
    notices = [one for one in lone if one.step.parts[0][0].kind == NOTICE]
    assert notices and [one.step.name for one in notices if len(one.answers) > 1] == []


@pytest.mark.parametrize("language", languages())
def test_trouble_with_wifi_is_told_whole_in_large_text_where_it_has_no_second_page(language):
    say = Words(key_words(language), Painter()).at_table({}, True)
    told = [say.notice(f"wifi_{one}", network="Home") for one in screens.TROUBLES]
    assert [one.name for one in told if len(Painter().lay_out(one.parts[0][0], True)) > 1] == []


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("large", [False, True])
def test_the_offer_to_pick_for_someone_else_takes_one_screen_with_any_name(language, large):
    say = Words(key_words(language), Painter()).at_table({}, large)
    [(offer, _)] = say.notice("give_other", name="W" * 20).parts
    assert len(Painter().lay_out(offer, large)) == 1
