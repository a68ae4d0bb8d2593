"""The unmodified main.py under real MicroPython: edges in, pixels out, and pyserial beyond."""

import json
import signal

import pytest

from scorekey import settings
from scorekey.drawing.oled.size import NORMAL
from scorekey.key import CRASH_NOTICE_MS, SAVE_AFTER_MS
from shared_rules import wire
from tests.running import eventually
from tools.drivers.key_player import ENDINGS
from tools.drivers.patience import PATIENCE_S
from tools.drivers.seeded_table import seeded_table
from tools.drivers.served_app import served
from tools.screens import key_showing
from wishkey.boards.firmware import key_words
from wishkey.sim.gestures import PRESS, Gesture
from wishkey.sim.simulated_key import new_key
from wishkey.table.seats import choose_text_size


def shows(key, frame):
    return eventually(lambda: key.screen.glass() == frame.pages)


def counter(count):
    return NORMAL.counter_frame(count, key_words("en")["counter_hint"])


def shows_its_view(key):
    """Compare the glass with what the same view looks like on CPython."""
    twin = new_key({"id": key.hand.tap.view["id"]}, 0)
    twin.receive(wire.encode(wire.TO_KEY, key.hand.tap.view), 0)
    return shows(key, twin.frame())


@pytest.mark.parametrize(("players", "language"), [(3, "nb"), (4, "en")])
@pytest.mark.slow
def test_new_keys_play_a_whole_game(plug_in, players, language):
    keys, table = [plug_in() for _ in range(players)], seeded_table(language=language)
    with served(table, [str(key.port) for key in keys]) as app:
        links = app.room.switchboard.links
        for key in keys:
            key.hand.wait_until(lambda key=key: key.hand.ask == "zero")
        app.do(lambda: choose_text_size(table, 0, True))
        while not all(key.hand.ask in ENDINGS for key in keys):
            for key in keys:
                eventually(lambda: app.do(lambda: all(link.is_current for link in links)))
                assert shows_its_view(key)
                key.hand.answer()
    record = table.record()
    assert record["finished"]
    ids = [seat.holder.id for seat in table.seating.seats]
    for key in keys:
        seat, status = ids.index(key.hand.tap.status["id"]), key.hand.tap.status
        assert (status["counter"], status.get("crash")) == (record["totals"][seat], None)
        rankings = [
            {
                text: stars
                for (text, _), stars in zip(view["wishes"], move.facts["stars"], strict=True)
            }
            for view, move in key.hand.made
            if move.kind == "rank"
        ]
        assert rankings == [
            {wish["text"]: wish["stars"] for wish in round_["wishes"] if wish["receiver"] == seat}
            for round_ in record["rounds"]
        ]


def test_the_counter_outlives_a_power_cut(plug_in):
    key = plug_in()
    assert shows(key, counter(13))
    key.do(Gesture("turn", -4))
    key.wait(SAVE_AFTER_MS + 100)
    key.unplug()
    key.plug_in()
    assert shows(key, counter(9))


def test_the_dials_kind_and_direction_come_from_the_settings(plug_in):
    key = plug_in(steps_per_click=2, reversed=True)
    assert shows(key, counter(13))
    key.do(Gesture("turn", 1))  # four edges
    assert shows(key, counter(11))


def test_after_an_exception_the_key_says_so_reports_it_and_goes_on(plug_in):
    key = plug_in(counter=5)
    key.hand.wait_until(lambda: key.hand.tap.status)
    view = {"view": [1, 1], "id": "k", "lang": "en", "turn": "1", "ask": "give", "moves": []}
    key.port.write_bytes(wire.encode(wire.TO_KEY, view))  # with no wishes
    key.hand.wait_until(lambda: "crash" in key.hand.tap.status)
    assert key.hand.tap.status["crash"].startswith('KeyError: File "')
    assert shows(key, key_showing("crashed").frame())
    key.wait(CRASH_NOTICE_MS)
    assert shows(key, counter(5))
    assert json.loads((key.flash / settings.FILE).read_bytes())["counter"] == 5


def test_ctrl_c_is_not_swallowed(plug_in):
    key = plug_in()
    assert shows(key, counter(13))
    key.board.process.send_signal(signal.SIGINT)
    assert key.board.process.wait(PATIENCE_S) == 128 + signal.SIGINT


STARVED = """
import utime
from scorekey import board

def poll(self, poll=board.Board.poll):
    if self.controls.is_down():
        utime.sleep_ms(60)
    poll(self)

board.Board.poll = poll
board.run()
"""


def test_a_busy_computer_turns_no_press_into_a_hold_and_no_bounce_into_a_press(plug_in):
    key = plug_in()
    key.unplug()
    (key.flash / "main.py").write_text(STARVED)
    key.plug_in()
    assert shows(key, counter(13))
    for gesture in (PRESS, PRESS, PRESS, Gesture("turn", 1)):
        key.do(gesture)
    key.hand.wait_until(lambda: (key.hand.tap.status or {}).get("counter") == 14)
    assert key.hand.tap.status["gestures"] == 4
