import re
from collections import Counter
from itertools import combinations

import pytest

from tools.drivers.seeded_table import seeded_table
from wishkey.catalogue import catalogue, languages
from wishkey.decks.checking import key_warnings
from wishkey.decks.loading import load_deck
from wishkey.decks.packs import (
    builtin_deck,
    builtin_names,
    every_wording,
    identity,
    packs_in,
    scene_of,
    themes_of,
)
from wishkey.decks.shelf import Shelf
from wishkey.wish import CATEGORIES, tidy

SHARED = {"": 75, "-little": 25, "-friends": 25, "-grown-ups": 25}


@pytest.mark.parametrize("language", languages())
def test_every_language_has_the_same_600_wishes(language):
    def cards(name):
        return [(one.id, one.category, scene_of(one)) for one in load_deck(name).wishes]

    for pack, each in SHARED.items():
        assert cards(language + pack) == cards("en" + pack)
        counts = Counter(category for _, category, _ in cards(language + pack))
        assert counts == dict.fromkeys(CATEGORIES, each)


def test_an_id_stays_with_its_wish():
    ids = {one.text: one.id for one in load_deck("en").wishes + load_deck("en-little").wishes}
    assert ids["Discover a new beetle and choose its name"] == "box-001"
    assert ids["Run as fast as a cheetah"] == "little-003"


def test_no_wording_belongs_to_two_wishes():
    wishes = [wish for name in builtin_names() for wish in builtin_deck(name).wishes]
    texts = [(text, wish.id) for wish in wishes for text in every_wording(wish.id)]
    assert [text for text, id_ in texts if identity(text) != id_] == []


@pytest.mark.parametrize("name", builtin_names())
def test_a_built_in_deck_is_tidy_tagged_and_fits_a_key(name):
    wishes = load_deck(name).wishes
    assert key_warnings(wishes) == ()
    assert all(tidy(wish.text) == wish.text for wish in wishes)
    themes = Counter(theme for wish in wishes for theme in themes_of(wish))
    assert set(themes) == set(catalogue().section("theme")) and min(themes.values()) >= 4
    assert sum(not themes_of(wish) for wish in wishes) < 0.05 * len(wishes)


@pytest.mark.parametrize("language", languages())
def test_no_two_wishes_of_a_language_share_most_of_their_words(language):
    decks = [builtin_deck(language), *packs_in(language).values()]
    texts = [wish.text for deck in decks for wish in deck.wishes]
    words = [(text, set(re.findall(r"\w{4,}", text.casefold()))) for text in texts]
    twins = [
        (one, other)
        for (one, its), (other, theirs) in combinations(words, 2)
        if one == other or len(its & theirs) > max(1, len(its | theirs) / 2)
    ]
    assert twins == []


def test_packs_start_switched_off_and_follow_the_language():
    table = seeded_table()
    assert len(table.household.shelf.pool("en").chosen) == 300
    table.household.shelf.put_pack_in_play("little", True)
    table.household.shelf.put_builtin_in_play(False)
    for language in languages():
        chosen = Shelf(table.household.db).pool(language).chosen
        assert set(chosen.values()) == set(builtin_deck(f"{language}-little").wishes)


def test_the_norwegian_pack_follows_the_other_packs_and_waits_while_a_reader_lacks_it():
    def norwegian(*readers):
        chosen = shelf.pool("nb", readers).chosen.values()
        return {wish.text for wish in chosen if wish.id.startswith("norwegian")}

    shelf, ski = seeded_table().household.shelf, "Gå først i mål på femmila i Kollen"
    assert norwegian() == set()
    shelf.put_pack_in_play("norwegian", True)
    with_box = norwegian()
    assert ski in with_box and norwegian("nb") == with_box
    assert norwegian("nb", "en") == set() and len(shelf.pool("en").chosen) == 300
    shelf.put_builtin_in_play(False)
    assert norwegian() == with_box
    shelf.put_pack_in_play("little", True)
    assert norwegian() and not norwegian() & with_box
