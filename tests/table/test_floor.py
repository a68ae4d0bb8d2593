import pytest

from tests.table.test_lobby import do, refusal
from tools.drivers.seeded_table import next_move, play_until, seat, seeded_table, step
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.link.key_view import key_view
from wishkey.table.floor import next_speaker
from wishkey.table.playing import play, play_for_table, prompt_of
from wishkey.table.seating import Kind


@pytest.fixture
def table():
    table = seeded_table()
    seat(table, [Kind.KEY, Kind.KEY, Kind.BOT, Kind.KEY])
    return table


def holders(table):
    return [one.holder for one in table.seating.seats]


def test_only_the_speaker_or_the_laptop_goes_on_from_a_persons_reveal(table):
    speaker, other, *_ = holders(table)
    play_until(table, "reveal")
    assert [key_view(table, one, knows=())["ask"] for one in (speaker, other)] == [
        "reveal",
        "listen",
    ]
    assert refusal(lambda: do(table, other, "go_on")) == "out_of_turn"
    play_for_table(table, Move("go_on", table.view.turn))
    assert table.view.phase == "share"


def test_anyone_goes_on_after_a_bot(table):
    while not (table.view and table.view.phase == "reveal" and table.view.speaker == 2):
        step(table)
    do(table, holders(table)[3], "go_on")
    assert table.view.phase == "score"


def test_a_giver_is_told_what_the_gift_earned_only_with_the_givers(table):
    play_until(table, "share", steps=4)
    assert "earned" not in key_view(table, holders(table)[1])
    step(table)
    (gift,) = (gift for gift in table.view.round.gifts if gift.giver == 1)
    view = key_view(table, holders(table)[1])
    assert (view["earned"], view["says"]) == (
        [(gift.stars, (gift.wish.text, gift.wish.category))],
        {"name": "Maja"},
    )


def test_speakers_are_suggested_in_turn_and_anyone_may_go_first(table):
    play_until(table, "share")
    assert next_speaker(table) == 0
    do(table, holders(table)[1], "take_floor")
    play_until(table, "reveal", steps=1)
    assert next_speaker(table) == 3  # past the bot
    play_until(table, "share", 2)
    assert [key_view(table, holders(table)[n])["is_next"] for n in (0, 1, 3)] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(("guess", "shown"), [(False, 1), (True, 0)])
def test_taking_the_floor_can_show_the_first_wish_unless_there_is_guessing(guess, shown):
    table = seeded_table()
    first, *_ = seat(table, [Kind.KEY] * 3, Rules(guess=guess))
    play_until(table, "share")
    do(table, first, "take_floor", show=True)
    assert len(table.view.round.shown[0]) == shown


def test_a_game_alone_against_two_bots_takes_45_actions():
    table = seeded_table()
    seat(table, [Kind.PHONE])
    play_until(table, "give")
    actions = 0
    while table.view.phase != "end":
        play(table, *next_move(table))
        actions += 1
    assert actions == 45


def test_a_move_and_the_bots_replies_are_announced_once(table):
    while not (table.view and "nudge" in prompt_of(table, holders(table)[0]).moves):
        step(table)
    phases = []
    table.on_change.append(lambda: phases.append(table.view.phase))
    step(table)
    assert phases == ["reveal"]
