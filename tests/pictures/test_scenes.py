from xml.etree import ElementTree

import pytest

from wishkey.decks.packs import builtin_deck, builtin_names, scene_of
from wishkey.pictures.emoji import artwork, emoji_of
from wishkey.pictures.scenes import PATTERNS, Scene, backdrops

SVG = "{http://www.w3.org/2000/svg}svg"


@pytest.mark.parametrize("name", builtin_names())
def test_every_built_in_scene_is_well_formed_xml(name):
    roots = {ElementTree.fromstring(scene_of(one).svg()).tag for one in builtin_deck(name).wishes}
    assert roots == {SVG}


@pytest.mark.parametrize("picture", ["🐢", "🐢🌊", "🐢🌊🌙"])
def test_on_any_backdrop_a_scene_is_well_formed_and_has_all_its_emoji(picture):
    for backdrop in {*backdrops(), *PATTERNS}:
        svg = Scene(backdrop, picture).svg()
        assert ElementTree.fromstring(svg).tag == SVG, backdrop
        assert all(artwork(emoji) in svg for emoji in emoji_of(picture)), backdrop


def test_a_card_always_looks_the_same():
    assert len({Scene("rays", "🐢🌊🌙").svg() for _ in range(10)}) == 1
