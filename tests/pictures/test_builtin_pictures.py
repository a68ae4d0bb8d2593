from collections import defaultdict

import pytest

from wishkey.decks.packs import builtin_deck, builtin_names, packs_in, scene_of
from wishkey.pictures.emoji import artwork, emoji_of
from wishkey.pictures.scenes import backdrops

LANGUAGES = [name for name in builtin_names() if "-" not in name]


@pytest.mark.parametrize("name", builtin_names())
def test_every_built_in_wish_has_a_picture_that_can_be_drawn(name):
    assert [one.text for one in builtin_deck(name).wishes if not emoji_of(one.picture or "")] == []


@pytest.mark.parametrize("name", builtin_names())
def test_every_built_in_wish_has_a_known_backdrop(name):
    wishes = builtin_deck(name).wishes
    assert [one.text for one in wishes if scene_of(one).backdrop not in backdrops()] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_wishes_of_a_language_share_a_set_of_emoji(language):
    texts = defaultdict(list)
    for deck in (builtin_deck(language), *packs_in(language).values()):
        for wish in deck.wishes:
            # By artwork, since an emoji can be spelt with or without a variation selector.
            texts[frozenset(map(artwork, emoji_of(wish.picture or "")))].append(wish.text)
    assert [same for same in texts.values() if len(same) > 1] == []
