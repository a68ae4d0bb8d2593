import asyncio
from random import Random

import pytest

from tests.engine.chance import new_game, play_to
from tests.table.test_lobby import do, refusal
from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.household.editing import delete_game
from wishkey.link.key_view import key_view
from wishkey.table.playing import play, prompt_of
from wishkey.table.seating import Kind
from wishkey.ways.guessing import options

GUESSING = Rules(rounds=1, guess=True)


@pytest.fixture
def table():
    """Maja has the floor. Ola and Sam may guess, and the bot has."""
    table = seeded_table()
    seat(table, [Kind.KEY, Kind.KEY, Kind.KEY, Kind.BOT], GUESSING)
    play_until(table, "share", steps=1)
    return table


def holder(table, number):
    return table.seating.seats[number].holder


def favourite(table):
    view = table.seat_view(table.view.speaker)
    return table.view.choice.options.index(view.received[view.ranking.index(4)])


def hand_back(table):
    for kind in ("show", "show", "show", "hand_back"):
        assert table.view.by_way["guess"].rounds[-1] == ()
        do(table, holder(table, 0), kind)


def test_guesses_appear_with_the_givers_and_the_undecided_hold_nobody_up(table):
    do(table, holder(table, 1), "guess", wish=favourite(table))
    assert table.view.by_way["guess"].guessed == {1, 3}
    hand_back(table)
    assert [(one.guesser, one.is_right) for one in table.view.by_way["guess"].rounds[-1]][:1] == [
        (1, True)
    ]
    assert table.view.by_way["guess"].score()[1] == 2
    assert key_view(table, holder(table, 1))["was_right"]
    assert "was_right" not in key_view(table, holder(table, 2))


def test_a_guess_changes_nobody_elses_turn(table):
    def turns():
        return table.view.turn, [prompt_of(table, holder(table, n)).turn for n in (0, 2)]

    before = turns()
    do(table, holder(table, 1), "guess", wish=0)
    assert turns() == before


def test_one_guess_each_none_for_the_speaker_and_none_once_a_wish_is_shown(table):
    assert refusal(lambda: do(table, holder(table, 1), "guess", wish=3)) == "bad_move"
    do(table, holder(table, 1), "guess", wish=0)
    for number in (0, 1):
        assert (
            refusal(lambda n=number: do(table, holder(table, n), "guess", wish=1)) == "out_of_turn"
        )
    late = Move("guess", prompt_of(table, holder(table, 2)).turn, {"wish": 0})
    do(table, holder(table, 0), "show")
    assert refusal(lambda: play(table, holder(table, 2), late)) == "stale_turn"
    do(table, holder(table, 0), "leave_floor")
    do(table, holder(table, 0), "take_floor")
    assert prompt_of(table, holder(table, 2)).ask.name == "listen"


def test_guesses_outlast_leaving_the_floor_but_not_a_new_ranking(table):
    maja = holder(table, 0)
    do(table, holder(table, 1), "guess", wish=0)
    do(table, maja, "leave_floor")
    do(table, maja, "take_floor")
    assert 1 in table.view.by_way["guess"].guessed
    do(table, maja, "leave_floor")
    do(table, maja, "take_back")
    do(table, maja, "rank", stars=[1, 2, 4])
    do(table, maja, "take_floor")
    assert prompt_of(table, holder(table, 1)).ask.name == "choose"


def test_a_key_that_does_not_know_choose_gets_the_ask_of_its_release(table):
    new, old = (key_view(table, holder(table, 1), knows) for knows in (["choose"], ["guess"]))
    assert (new["ask"], new["do"], new["fact"], old["ask"]) == ("choose", "guess", "wish", "guess")
    assert (len(old["wishes"]), old["wishes"], old["says"]) == (3, new["options"], new["says"])
    assert "guess" in set(new["moves"]) & set(old["moves"])


def test_a_key_of_the_first_release_sits_it_out(table):
    view = key_view(table, holder(table, 1), knows=())
    assert (view["ask"], "guess" in view["moves"], "wishes" in view) == ("listen", False, False)


def test_the_order_follows_from_neither_stars_nor_givers_nor_arrival():
    game = play_to(new_game(5, GUESSING), "share")
    before = [wish for _, wish in options(game, 0)]
    arrived = [*game.received(game.round, 0)]
    for seed in range(5):
        game.received = lambda *_, seed=seed: Random(seed).sample(arrived, len(arrived))
        assert [wish for _, wish in options(game, 0)] == before


def test_guesses_reach_the_record_and_change_no_point():
    records = []
    for rules in (Rules(rounds=1), GUESSING):
        table = seeded_table()
        seat(table, [Kind.PHONE] * 4, rules)
        play_until(table, "end")
        records.append(table.record())
    plain, guessed = records
    guesses = guessed["rounds"][0].pop("guesses")
    assert (guessed["rounds"], guessed["totals"]) == (plain["rounds"], plain["totals"])
    assert guessed["rules"] == {**plain["rules"], "guess": True}
    favourites = {
        (w["receiver"], w["text"]) for w in plain["rounds"][0]["wishes"] if w["stars"] == 4
    }
    assert len(guesses) == 12
    assert all(one["right"] == ((one["receiver"], one["text"]) in favourites) for one in guesses)


def test_the_best_score_is_that_of_the_other_games_that_are_kept(table):
    play_until(table, "end")
    first, score = table.view.id, table.view.by_way["guess"].score()
    assert table.household.history.best_team_score(first, "guess") is None
    table.reopen_lobby()
    play_until(table, "give")
    assert table.household.history.best_team_score(table.view.id, "guess") == score
    asyncio.run(delete_game(table.household, first))
    assert table.household.history.best_team_score(table.view.id, "guess") is None
