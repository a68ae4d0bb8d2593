import pytest

from tests.engine.chance import new_game, play_to
from tools.bench.bots import compare
from wishkey.bots import choices
from wishkey.bots.characters import CHARACTERS
from wishkey.catalogue import catalogue
from wishkey.engine.views import seat_view


def test_learning_earns_clearly_more_stars_than_giving_at_random():
    _, gain, margin = compare(120)
    assert gain - margin > 0.5


@pytest.mark.parametrize("character", CHARACTERS.values(), ids=CHARACTERS)
def test_a_bot_ranks_by_its_own_tastes(character):
    for seed in range(10):
        view = seat_view(play_to(new_game(3, seed=seed), "rank", seed), 0)
        stars = choices.choose(view, character, "seed").facts["stars"]
        best_first = [view.received[stars.index(count)].category for count in (4, 3, 2, 1)]
        assert best_first == sorted(best_first, key=character.tastes.index)


def test_no_two_bots_have_the_same_tastes_or_the_same_line():
    assert len({character.tastes for character in CHARACTERS.values()}) == 8
    assert len({catalogue()(f"bot.loves.{name}") for name in CHARACTERS}) == 8


def test_a_bots_choice_follows_from_its_view_and_seed():
    view, pixel = seat_view(new_game(), 0), CHARACTERS["Pixel"]
    assert choices.choose(view, pixel, "a") == choices.choose(view, pixel, "a")
    assert len({str(choices.choose(view, pixel, str(seed))) for seed in range(10)}) > 1
