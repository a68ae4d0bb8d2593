import pytest

from wishkey.catalogue import languages
from wishkey.decks.picture_words import PictureWords, picture_words
from wishkey.pictures.emoji import emoji_of


@pytest.mark.parametrize("language", languages())
def test_every_language_names_the_same_emoji_and_no_name_suggests_another(language):
    words = picture_words(language)
    assert words.names.keys() == picture_words("en").names.keys()
    assert [emoji for emoji in words.names if emoji_of(emoji) != [emoji]] == []
    assert [
        name for emoji, name in words.names.items() if words.suggest(name) not in (emoji, "")
    ] == []


@pytest.mark.parametrize(
    ("language", "typed", "first"),
    [
        ("en", "Pupp", "🐶"),
        ("en", "unicorns", "🦄"),
        ("en", "🧮", "🧮"),
        ("nb", "hundene", "🐶"),
        ("nb", "kaka", "🍰"),
        ("nb", "BLÅB", "🫐"),
        ("fr", "elephants", "🐘"),
        ("es", "pinguin", "🐧"),
        ("sv", "räv", "🦊"),
    ],
)
def test_a_search_takes_half_a_word_an_ending_or_the_emoji_itself(language, typed, first):
    assert picture_words(language).search(typed)[0] == first


@pytest.mark.parametrize(
    ("language", "wish", "picture"),
    [
        ("en", "Ice cream with a polar bear", "🍦🐻‍❄️"),
        ("en", "Dogs, puppies, cats, horses and cows", "🐶🐱🐴"),
        ("en", "Start new plans, and hold on", ""),
        ("nb", "Fotballbane i hagen", "⚽🌷"),
        ("nb", "Tre hester", "🐴"),
    ],
)
def test_a_suggestion_is_the_first_three_things_that_a_wish_names(language, wish, picture):
    assert picture_words(language).suggest(wish) == picture


def test_a_new_language_is_data_alone():
    words = PictureWords("# Svenska\nendings ar, arna\nskip får\n\n🐶 hund, vovve\n🐑 får, lamm")
    assert (words.suggest("Hundarna får mat"), words.search("får")) == ("🐶", ["🐑"])


def test_a_search_minds_no_accent_but_the_nordic_letters_are_their_own():
    words = PictureWords("🐑 får\n👨 far\n🐘 éléphant\n🥚 œuf")
    typed = ("far", "får", "eleph", "èléphant", "oeuf")
    assert [words.search(one) for one in typed] == [["👨"], ["🐑"], ["🐘"], ["🐘"], ["🥚"]]
