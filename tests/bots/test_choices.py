from dataclasses import replace
from random import Random

import pytest

from tools.bench.bots import at_random, by_category, by_theme, gain, stars_earned
from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.bots import choices
from wishkey.bots.characters import CHARACTERS
from wishkey.decks.packs import themes_of
from wishkey.table.seating import Kind
from wishkey.wish import Wish


def by_its_words(wish):
    return [word for word in wish.text.split() if word != "plain"]


@pytest.fixture
def view():
    table = seeded_table()
    seat(table, [Kind.PHONE] * 3)
    play_until(table, "give")
    return table.seat_view(0)


@pytest.mark.slow
def test_learning_categories_beats_chance_and_learning_themes_beats_that():
    givers = (at_random, by_category, by_theme)
    chance, categories, themes = (
        [stars_earned(seed, one) for seed in range(150)] for one in givers
    )
    for mean, margin in (gain(chance, categories), gain(categories, themes)):
        assert mean > margin


@pytest.mark.parametrize("bot", CHARACTERS.values(), ids=CHARACTERS)
def test_a_bot_ranks_by_theme_whatever_the_colour_and_by_colour_with_no_theme(view, bot):
    best, *_, worst = bot.categories
    other = next(one for one in ("making", "music") if one not in bot.loves)
    tagged = [
        Wish(bot.dislikes, best),
        Wish(other, worst),
        Wish(other, best),
        Wish(bot.loves[0], worst),
    ]
    plain = [Wish("plain", category) for category in reversed(bot.categories)]
    for received in (tagged, plain):
        stars = choices.ranking(replace(view, received=received), bot, by_its_words, Random(1))
        assert stars == [1, 2, 3, 4]


def test_a_bot_learns_a_theme_from_what_was_shown(view):
    shown = ((Wish("food", "pink"), 1), (Wish("music", "pink"), 4))
    seen = replace(view.table.round, shown=((), shown, ()))
    table = replace(view.table, rounds=(seen,))
    hopes = [
        choices.expected_stars(table, seat, Wish(theme, "green"), by_its_words)
        for seat, theme in ((1, "food"), (2, "music"), (1, "music"))
    ]
    assert hopes[0] < hopes[1] == 2.5 < hopes[2]


def test_no_two_bots_have_the_same_tastes():
    assert len({frozenset(bot.loves) for bot in CHARACTERS.values()}) == len(CHARACTERS)
    assert all(bot.dislikes not in bot.loves for bot in CHARACTERS.values())


def test_a_bots_choice_follows_from_its_view_and_seed(view):
    def choice(seed):
        return str(choices.choose(view, CHARACTERS["Pixel"], seed, themes_of))

    assert choice("a") == choice("a")
    assert len({choice(str(seed)) for seed in range(10)}) > 1
