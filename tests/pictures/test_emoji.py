import pytest

from wishkey.pictures.emoji import artwork, emoji_of

ASTRONAUT = "👩\u200d🚀"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "emoji",
    [
        pytest.param(["🐢"], id="one"),
        pytest.param(["🐢", "🐢", "🌊"], id="repeated"),
        pytest.param([ASTRONAUT, "👩", "🚀"], id="joined"),
        pytest.param(["👨\u200d👩\u200d👧\u200d👦", "🏴\u200d☠\ufe0f"], id="long joins"),
        pytest.param(["🇳🇴", "🇪🇸", "🇮🇹"], id="flags"),
        pytest.param([SCOTLAND, "🏴"], id="a flag of tags"),
        pytest.param(["👋🏿", "👋", "👋🏻"], id="skin tones"),
        pytest.param(["🧑🏿\u200d🤝\u200d🧑🏻", "🏃🏽\u200d♀\ufe0f"], id="joined skin tones"),
        pytest.param(["☀\ufe0f", "☀", "3\ufe0f\u20e3"], id="selectors and a keycap"),
    ],
)
@pytest.mark.parametrize("between", ["", " "])
def test_a_picture_splits_into_the_emoji_that_a_person_sees(emoji, between):
    assert emoji_of(between.join(emoji)) == emoji


@pytest.mark.parametrize(
    "text", ["", " ", "cat", "123", "æ", "猫", ":)", "<b>", "../", "🐢a", "a🐢", "🐢\0", "\u200d"]
)
def test_text_is_no_picture(text):
    assert emoji_of(text) == []


def test_four_emoji_are_no_picture():
    assert emoji_of("🐢🐇🦊🦉") == []


@pytest.mark.parametrize("unknown", ["🐢\u200d🚀", "🇿🇿", "🐢🏿"])
def test_one_emoji_without_artwork_spoils_the_picture(unknown):
    assert emoji_of("🌊" + unknown) == []


def test_a_join_and_a_skin_tone_have_artwork_of_their_own():
    drawings = {artwork(emoji) for emoji in ("👩", "👩🏿", ASTRONAUT)}
    assert len(drawings - {""}) == 3
