import pytest
from PIL import Image

from scorekey.questions.words import Words
from tools import screens
from wishkey.boards.files import key_words
from wishkey.catalogue import languages


@pytest.mark.parametrize("name", screens.SCREENS)
def test_each_screen_looks_as_it_was_recorded(name):
    drawn = screens.picture(screens.key_showing(name).frame())
    with Image.open(screens.FOLDER / f"{name}.png") as recorded:
        assert drawn.tobytes() == recorded.tobytes(), "if this is meant, run `make screens`"


def test_every_word_of_the_key_is_used_on_the_way_to_a_recorded_screen(monkeypatch):
    used, say = set(), Words.__call__

    def noting(words, message, **fields):
        used.add(message)
        return say(words, message, **fields)

    monkeypatch.setattr(Words, "__call__", noting)
    for name in screens.SCREENS:
        screens.key_showing(name).frame()
    assert set(key_words("en")) - used == set()


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", sorted(set(screens.SCREENS) - {"hello"}))
def test_no_title_is_cut_short_in_any_language(name, language):
    assert "…" not in screens.key_showing(name, language).frame().words[0]
