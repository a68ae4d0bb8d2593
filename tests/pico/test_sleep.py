"""A laptop that sleeps, with the emulated Pico on two MicroPythons. Time here is emulated."""

import pytest

from scorekey.drawing.oled.size import NORMAL
from scorekey.key import SETTLE_MS
from shared_rules import wire
from shared_rules.scoring import RING
from tools.pico.emulator import Pico
from tools.pico.image import NoImage, find_image, find_old_image
from wishkey.boards.firmware import compiled_files, key_words
from wishkey.sim.gestures import PRESS, Gesture

pytestmark = pytest.mark.board

SLEEP_MS = HEARD_MS = 2000
SHOWN_MS = 50
BETWEEN_PACKETS_MS = 0.2  # at the least
LINES_TO_FILL = 5  # the board's send buffer. Each click makes one.


class Key:
    """A board, and what its laptop has heard. Starting one is slow, so the tests share it."""

    def __init__(self, image):
        self.pico, self.count = Pico(image, compiled_files()), 13
        self._reader = wire.Reader(wire.TO_LAPTOP)
        self.is_heard(counter=self.count)

    def follows_its_dial(self, clicks):
        for _ in range(clicks):
            self.pico.do(Gesture("turn", 1))
            self.count = (self.count + 1) % RING
            frame = NORMAL.counter_frame(self.count, key_words("en")["counter_hint"])
            self.pico.wait_until(lambda f=frame: self.pico.screen.glass() == f.pages, SHOWN_MS)

    def is_heard(self, **fields):
        """Return how long it takes until a sound line has these fields."""

        def has_said_it():
            lines = self._reader.feed(bytes(self.pico.received))
            self.pico.received.clear()
            assert not any("crash" in status for _, status in lines)
            return any(fields.items() <= status.items() for _, status in lines)

        start = self.pico.now_ms
        self.pico.wait_until(has_said_it, HEARD_MS)
        return self.pico.now_ms - start


@pytest.fixture(scope="module", params=[find_image, find_old_image], ids=["new", "old"])
def key(request):
    try:
        return Key(request.param())
    except NoImage as error:
        pytest.exit(str(error), returncode=1)


@pytest.mark.parametrize("reset_bus", [False, True], ids=["resume", "reset"])
def test_a_key_follows_its_dial_through_a_sleep_that_begins_in_mid_line(key, reset_bus):
    pico = key.pico
    deadline = pico.now_ms + HEARD_MS
    while not pico.received or pico.received.endswith(b"\n"):
        assert pico.now_ms < deadline
        pico.wait(BETWEEN_PACKETS_MS)
    pico.suspend()
    morning, heard = pico.now_ms + SLEEP_MS, bytes(pico.received)
    key.follows_its_dial(LINES_TO_FILL)
    pico.wait(morning - pico.now_ms)
    key.follows_its_dial(1)
    assert pico.received == heard
    pico.wake(reset_bus)
    print(f"\nHeard {key.is_heard(counter=key.count):.0f} ms after waking")


def test_a_key_follows_its_dial_when_the_sleep_finds_its_send_buffer_full(key):
    key.pico.stop_reading()
    key.follows_its_dial(LINES_TO_FILL)
    key.pico.suspend()
    key.follows_its_dial(2)
    key.pico.wake()
    key.is_heard(counter=key.count)


def test_a_move_made_while_the_laptop_sleeps_is_heard_and_can_be_answered(key):
    pico = key.pico
    view = {"id": "", "lang": "en", "turn": "1", "ask": "join", "moves": ["join"]}
    pico.to_send += wire.encode(wire.TO_KEY, view | {"view": [1, 1]})
    key.is_heard(view=[1, 1])
    pico.suspend()
    pico.wait(SETTLE_MS)
    pico.do(PRESS)
    pico.wake(reset_bus=True)
    key.is_heard(move={"do": "join", "turn": "1", "n": 1})
    pico.to_send += wire.encode(wire.TO_KEY, view | {"view": [1, 2], "turn": "2"})
    key.is_heard(view=[1, 2])
