import re
from collections import Counter
from itertools import combinations

import pytest

from tools.drivers.seeded_table import seeded_table
from wishkey.catalogue import catalogue, languages
from wishkey.decks import packs
from wishkey.decks.checking import key_warnings
from wishkey.decks.loading import load_deck
from wishkey.decks.packs import PACKS, builtin_deck, builtin_names, packs_in, themes_of
from wishkey.decks.shelf import Shelf
from wishkey.wish import CATEGORIES, Wish, tidy


@pytest.mark.parametrize("name", builtin_names())
def test_a_built_in_deck_is_whole_tidy_tagged_and_fits_a_key(name):
    wishes, each = load_deck(name).wishes, 75 if name in languages() else 25
    assert Counter(wish.category for wish in wishes) == dict.fromkeys(CATEGORIES, each)
    assert key_warnings(wishes) == ()
    assert all(tidy(wish.text) == wish.text for wish in wishes)
    themes = Counter(theme for wish in wishes for theme in themes_of(wish))
    assert set(themes) == set(catalogue().section("theme")) and min(themes.values()) >= 4
    assert sum(not themes_of(wish) for wish in wishes) < 0.05 * len(wishes)


@pytest.mark.parametrize("language", languages())
def test_no_two_wishes_of_a_language_share_most_of_their_words(language):
    decks = [builtin_deck(language), *packs_in(language).values()]
    assert len(decks) == 1 + len(PACKS)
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


def test_a_new_built_in_deck_takes_only_a_file(tmp_path, monkeypatch):
    (tmp_path / "sv.csv").write_text("text,category\nFlyga,pink\n", encoding="utf-8")
    monkeypatch.setattr(packs, "FOLDER", tmp_path)
    assert (builtin_names(), packs_in("sv")) == (("sv",), {})
    assert load_deck("sv").wishes == (Wish("Flyga", "pink"),)
