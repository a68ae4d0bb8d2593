"""When a key joins again, and what it calls the trouble, on a chip that does as it is told."""

import pytest

from scorekey.radio import joining
from scorekey.radio.carrier import CHECK_MS
from scorekey.radio.joining import (
    ATTEMPT_MS,
    AWAITS_ADDRESS,
    BLAME_AFTER,
    BROKEN_MS,
    BUSY,
    DENIED,
    FAILED,
    HEAL_MS,
    IDLE,
    JOIN,
    NOT_FOUND,
    SILENCE_MS,
    STALE_MS,
    START,
    UP,
)


class Watched:
    def __init__(self):
        self.now = 2**30 - 3000
        self.joining = joining.Joining(self.now)
        assert self.wait(CHECK_MS, IDLE) == [START]

    def wait(self, ms, link, is_called=False):
        """Return what was done meanwhile. `states` has each state that it was in."""
        done, self.states = [], set()
        for _ in range(ms // CHECK_MS):
            self.now = (self.now + CHECK_MS) % 2**30
            if due := self.joining.due(link, self.now):
                done.append(due)
                self.joining.done(self.now)
            elif is_called:
                self.joining.hear_laptop(self.now)
            self.states.add(self.joining.state)
        return done


@pytest.fixture
def key():
    return Watched()


@pytest.mark.parametrize(
    ("link", "state"),
    [
        (DENIED, "refused"),
        (NOT_FOUND, "no_network"),
        (AWAITS_ADDRESS, "no_address"),
        *[(unexplained, "refused") for unexplained in (IDLE, FAILED, BUSY)],
    ],
)
def test_a_failure_is_named_and_tried_again_for_ever_without_flickering(key, link, state):
    key.wait(BLAME_AFTER * ATTEMPT_MS, link)
    done = key.wait(10 * ATTEMPT_MS, link)
    assert (key.states, set(done), len(done) >= 10) == ({state}, {JOIN}, True)
    key.wait(1000, UP, is_called=True)
    assert key.joining.state == "linked"


def test_a_refusal_that_heals_is_never_called_a_wrong_password(key):
    assert key.wait(HEAL_MS - CHECK_MS, DENIED) == []
    assert key.states == {"joining"}


@pytest.mark.parametrize("link", [DENIED, NOT_FOUND, FAILED])
def test_nothing_is_blamed_for_two_failed_joins_and_a_slow_one_however_often(key, link):
    for _ in range(3):
        key.wait(CHECK_MS, IDLE)
        for ms, said in [(3000, BUSY), (HEAL_MS, link)] * 2 + [(10_000, BUSY)]:
            assert key.wait(ms, said) == [JOIN] * (said == link)
            assert key.states == {"joining"}
        key.wait(1000, UP, is_called=True)


def test_a_password_that_has_worked_is_not_blamed_without_a_refusal(key):
    key.wait(1000, UP, is_called=True)
    key.wait(4 * ATTEMPT_MS, FAILED)
    assert key.states == {"joining", "no_network"}


def test_a_key_that_hears_its_laptop_leaves_the_chip_alone(key):
    assert key.wait(10 * STALE_MS, UP, is_called=True) == []


def test_silence_is_first_blamed_on_the_laptop_and_then_on_a_stale_link(key):
    key.wait(1000, UP, is_called=True)
    assert (key.wait(SILENCE_MS, UP), key.joining.state) == ([], "no_laptop")
    assert (key.wait(STALE_MS, UP), key.states) == ([JOIN], {"no_laptop"})


def test_the_chip_is_reset_once_for_a_lost_laptop_and_never_for_one_that_was_not_there(key):
    assert START not in key.wait(10 * STALE_MS, UP)
    key.wait(1000, UP, is_called=True)
    assert key.wait(10 * STALE_MS, UP).count(START) == 1


def test_a_broken_chip_is_started_ever_more_seldom(key):
    for times in (1, 2, 3):
        key.joining.mark_broken(key.now)
        assert (key.wait(times * BROKEN_MS - CHECK_MS, IDLE), key.states) == ([], {"broken"})
        assert key.wait(CHECK_MS, IDLE) == [START]
