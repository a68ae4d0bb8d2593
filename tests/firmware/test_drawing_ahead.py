from random import Random

import pytest

from scorekey.key import SETTLE_MS
from scorekey.questions.dialogue import Dialogue
from tests.firmware.gestures import work
from tools.screens import key_showing


@pytest.fixture
def drawn(monkeypatch):
    """The cursor of each frame that a key draws."""
    cursors, draw = [], Dialogue.frame
    monkeypatch.setattr(Dialogue, "frame", lambda self, at: cursors.append(at) or draw(self, at))
    return cursors


def rest(key):
    key.frame()
    while key.draw_ahead():
        pass


@pytest.mark.parametrize("screen", ["counter", "zero", "menu", "give_to"])
def test_what_was_drawn_ahead_is_never_a_stale_picture(screen):
    key, rng = key_showing(screen), Random(1)
    for _ in range(200):
        for _ in range(rng.randrange(4)):
            key.draw_ahead()
        if rng.random() < 0.2:
            work(key, rng.choice("ph"), SETTLE_MS)
        else:
            key.turn(rng.choice([-1, 1, 1, 2]), SETTLE_MS)
        assert key.frame().pages == key.on_screen.frame(key.on_screen.cursor).pages


def test_a_click_finds_its_picture_ready_and_only_the_next_is_drawn(drawn):
    key = key_showing("counter")
    rest(key)
    drawn.clear()
    key.turn(1, 0)
    assert (key.frame().words[0], drawn) == ("14", [])
    rest(key)
    assert drawn == [15]


def test_a_move_waits_for_no_drawing(drawn):
    key = key_showing("zero_reached")
    rest(key)
    drawn.clear()
    key.press(SETTLE_MS)
    rest(key)
    assert (key.move["do"], drawn) == ("ready", [])
