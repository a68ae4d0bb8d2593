from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekey.drawing.oled.glyphs import RANGES, SIGNS
from scorekey.drawing.round import font, items
from scorekey.drawing.round.painter import Painter
from scorekey.drawing.screen import NOTICE
from scorekey.questions import steps
from scorekey.questions.words import Words
from tests.slow import slow_except
from tools import cut_round_font, round_screens
from tools.round_screens import MODEL
from tools.screens import SCREENS, key_showing
from wishkey.boards.firmware import key_words
from wishkey.catalogue import languages
from wishkey.decks.packs import builtin_deck, builtin_names
from wishkey.key_text import for_key, word_breaks
from wishkey.sim.round_screen import memory_of

EVERY_WAY = [(language, large) for language in languages() for large in (False, True)]
OLED_LETTERS = "".join(chr(code) for low, high in RANGES for code in range(low, high + 1)) + SIGNS


def frames(step, large=False, painter=None):
    painter, [(screen, _)] = painter or Painter(), step.parts
    return [painter.paint(screen, page, large, "") for page in painter.lay_out(screen, large)]


def beyond_the_glass(frame):
    """Return the lines whose small letters reach past the edge."""
    lines = [one for one in frame.items if one[4] == items.GLYPHS and one[5] is not font.SHAPES]
    return [
        one
        for one in lines
        for x in (one[0] + font.PAD, one[2] - font.PAD)
        for y in (one[1] + one[5].above // 2, one[1] + one[5].above)
        if (x - 120) ** 2 + (y - 120) ** 2 > 117**2
    ]


@pytest.mark.parametrize(("language", "large"), slow_except(EVERY_WAY, ("en", False)))
def test_each_screen_looks_as_it_was_recorded(language, large):
    drawn = round_screens.checksums(round_screens.drawn(language, large))
    assert drawn == round_screens.recorded(language, large), "if this is meant, run `make screens`"


@pytest.mark.parametrize(("language", "large"), EVERY_WAY)
def test_every_message_takes_one_screen_and_stays_whole_within_the_circle(language, large):
    for name in SCREENS:
        key = key_showing(name, language, large, MODEL)
        (screen, _), *others = key.on_screen.step.parts
        if screen.kind == NOTICE and not others:
            assert len(key.on_screen.answers) == 1, name
        words = key.frame().words
        if "review" not in name and "…" not in screen.text:
            assert "…" not in "".join(words), name
        assert not beyond_the_glass(key.frame()), name


@pytest.mark.parametrize(("language", "large"), EVERY_WAY)
def test_the_offer_to_pick_for_someone_else_takes_one_screen_with_any_name(language, large):
    say = Words(key_words(language), Painter()).at_table({}, large)
    assert len(frames(say.notice("give_other", name="W" * 20), large)) == 1


@pytest.mark.parametrize("deck", builtin_names())
def test_every_built_in_wish_fits_one_screen_or_two_in_large_text_with_no_word_chopped(deck):
    for wish in builtin_deck(deck).wishes:
        text = for_key(wish.text)
        card = steps.cards("", "", [(0, [text, "pink"])], word_breaks([text], deck.split("-")[0]))
        for large in (False, True):
            pages = frames(card, large)
            assert len(pages) <= 1 + large and not any(map(beyond_the_glass, pages)), text
            shown = " ".join(line for page in pages for line in page.words[1:])
            assert shown.replace("- ", "").replace("-", "") == text.replace("- ", "").replace(
                "-", ""
            )


@pytest.mark.parametrize("one", [font.SMALL, font.TEXT, font.LARGE])
def test_every_letter_that_the_oled_has_is_in_the_font(one):
    letters = [letter for letter in OLED_LETTERS if letter.isprintable()]
    slots = font.slots_of("".join(letters))
    assert len(set(slots)) == len(letters)
    assert all(one.widths_of(slots))


def test_a_title_that_the_rounded_font_lacks_is_in_the_plain_one():
    for title, wanted in (("Bjørn", font.TITLE), ("Łucja", font.TEXT), ("Женя", font.TEXT)):
        [frame] = frames(steps.notice("", title, ""))
        assert frame.items[1][5] is wanted and frame.words == [title]


@pytest.mark.parametrize("letter", ["א", "語", "🦄", "\U00010041", "\ud83e"])
def test_a_letter_that_the_font_lacks_is_one_question_mark(letter):
    assert font.slots_of(f"å{letter}b") == font.slots_of("å?b")


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.text(max_size=200), st.text(max_size=60), st.binary(max_size=200), st.booleans())
def test_any_words_and_any_bytes_for_a_picture_can_be_drawn(text, title, bitmap, large):
    painter, face = Painter(), ("#7fdcf5", "it")
    painter.pictures["it"] = bytes(
        byte % 8 if at in (2, 3) else byte for at, byte in enumerate(bitmap)
    )
    for step in (
        steps.notice("", title, text, face=face),
        steps.cards("", title, [(0, [text, None, "it"]), (1, [title])], face=face),
        steps.menu("", title, [(0, text, *face), (1, title, "pink", "it")]),
        steps.ring("", title, (text, text), 0, 3, face),
    ):
        frame = frames(step, large, painter)[-1]
        assert not beyond_the_glass(frame) and memory_of(frame)


@pytest.mark.slow
def test_the_font_is_what_its_cutter_makes():
    assert cut_round_font.cut() == Path(font.FILE).read_bytes(), "run `make font`"
