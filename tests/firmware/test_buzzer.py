"""What a Dial's buzzer plays, and what a neighbour can learn from it."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekey import buzzer
from scorekey.buzzer import STARS, TICK, TURN, WIN, Cues
from scorekey.drivers.buzzer import Buzzer
from scorekey.key import SAVE_AFTER_MS
from shared_rules import wire
from tests.firmware.gestures import LATER, work
from tools.drivers.key_player import random_choice
from tools.drivers.seeded_table import next_move, play_until, seat, seeded_table
from wishkey.engine.setup import Rules
from wishkey.link.key_view import key_view
from wishkey.sim.simulated_key import new_key
from wishkey.sim.standins import machine
from wishkey.table.playing import play
from wishkey.table.seating import Kind

SECRET_MOVES = ("give", "rank", "guess")
AMONG_WISHES = ("give", "rank", "choose", "listen", "reveal", "speak")


def dial(**stored):
    return new_key({"id": "k", **stored}, 0, "m5dial")


def heard_in_a_game(seed, players=3, guess=False, **stored):
    """Return each sound of the first key: the table's move, the key's ask, and the notes.

    The seed changes the hands, every choice, and how far the dial is turned among wishes.
    """
    table, rng, key, cues, heard = seeded_table(seed), Random(seed), dial(**stored), Cues(), []
    table.reveal.wait_ms = 0
    holder, *_ = seat(table, [Kind.KEY] * players, Rules(rounds=1, guess=guess))
    for count in range(1, 200):
        view = key_view(table, holder)
        key.receive(wire.encode(wire.TO_KEY, {"view": [0, count], **view}), LATER)
        notes = [cues.due(key)]
        for _ in range(rng.randrange(4) if view["ask"] in AMONG_WISHES else 1):
            key.turn(rng.choice((-1, 1)), LATER)
            notes.append(cues.due(key))
        heard += [(count, view["ask"], one) for one in notes if one]
        if "rematch" in view["moves"]:
            return heard
        mover, move = next_move(table)
        if move.kind in SECRET_MOVES:
            move = replace(move, facts=random_choice(move.kind, key_view(table, mover), rng))
        play(table, mover, move)
    raise AssertionError("the game did not end")


def sounds(heard):
    return [(when, notes) for when, _, notes in heard]


def test_each_click_of_the_counter_ticks_once():
    key, cues = dial(), Cues()
    assert [cues.due(work(key, gestures)) for gestures in ("", "1", "", "<")] == [
        (),
        TICK,
        (),
        TICK,
    ]


def test_it_has_a_cue_for_your_turn_your_stars_and_the_win_and_plays_each_once():
    cues = [(ask, notes) for _, ask, notes in heard_in_a_game(1) if notes != TICK]
    assert cues[:-1] == [("give", TURN), ("rank", TURN), ("floor", TURN), ("count", STARS)]
    assert cues[-1][1] == WIN


def test_the_win_sounds_with_the_podium_and_not_before():
    table, key, cues = seeded_table(), dial(), Cues()
    holder, *_ = seat(table, [Kind.KEY] * 3, Rules(rounds=1))
    play_until(table, "end")
    for count, (is_ahead, notes) in enumerate([(True, ()), (False, WIN)]):
        table.note_finale("a page", is_ahead)
        key.receive(wire.encode(wire.TO_KEY, {"view": [0, count], **key_view(table, holder)}), 0)
        assert cues.due(key) == notes


def test_the_menu_silences_it_and_that_is_remembered():
    key, cues = work(dial(), "h<"), Cues()
    assert key.on_screen.answers[key.on_screen.cursor] == "mute"
    stored = work(key, "p").settings_to_save(LATER + SAVE_AFTER_MS)
    assert cues.due(work(key, "1")) == ()
    assert heard_in_a_game(1, **stored) == []
    assert Cues().due(work(dial(**stored), "h<p1")) == TICK


def test_a_key_with_no_buzzer_has_nothing_to_silence():
    assert "mute" not in work(new_key({}, 0), "h").on_screen.answers


@settings(max_examples=6)
@given(st.integers(2, 5), st.booleans(), st.integers(2, 999))
def test_the_sounds_do_not_depend_on_a_hand_a_choice_or_who_won(players, guess, seed):
    one, other = (sounds(heard_in_a_game(each, players, guess)) for each in (1, seed))
    assert one == other


def test_the_check_catches_ticks_among_wishes(monkeypatch):
    monkeypatch.setattr(buzzer, "_may_tick", lambda view: True)
    assert sounds(heard_in_a_game(1)) != sounds(heard_in_a_game(2))


@pytest.mark.parametrize("turned", ["", "1"])
def test_a_note_is_ended_by_a_timer_and_a_click_never_cuts_a_tune_short(turned):
    key, driver, pwm, played = dial(), Buzzer(3), [], []
    view = {"view": [0, 1], "id": "k", "lang": "en", "turn": "1", "ask": "count", "moves": []}
    view |= {"total": 0, "seat": 0, "stars": [9, 9, 9], "ties": "dense"}
    key.receive(wire.encode(wire.TO_KEY, view), 0)
    machine.listeners.append(lambda _, gpio, hertz, duty: pwm.append((hertz, duty)))
    for now in range(0, sum(ms for _, ms in STARS), 5):
        driver.poll(work(key, turned), now)
        if pwm[-1][1]:
            timer = machine.running.pop()
            played.append((pwm[-1][0], timer.period))
            timer.callback(timer)
            assert not pwm[-1][1]
    assert tuple(played) == STARS
