"""A paired key on an emulated Pico W, whose network is only memory and one loopback socket."""

import json
import re
import subprocess
from contextlib import ExitStack

import pytest

from scorekey import settings
from scorekey.drawing.oled.size import NORMAL
from tests.running import WISHKEY, Laptop, wishkey
from tools.drivers.key_player import Hand
from tools.pico.cable import plugged_in
from tools.pico.image import NoImage, find_w_image
from tools.pico.laptop_clock import laptop_clock
from tools.pico.loopback import on_loopback
from tools.pico.pico_w import PicoW, pairing_file
from tools.pico.round_screen import MODEL, attach
from wishkey.boards.firmware import compiled_files, key_words
from wishkey.sim.gestures import Gesture

pytestmark = pytest.mark.board

PASSWORD = "blåbær og krem"


@pytest.fixture(scope="module")
def image():
    try:
        return find_w_image()
    except NoImage as error:
        pytest.exit(str(error), returncode=1)


def counter(count):
    return NORMAL.counter_frame(count, key_words("en")["counter_hint"]).pages


def test_a_key_is_paired_by_cable_and_plays_a_round_without_it(image):
    pico = PicoW(image, compiled_files(), host="127.0.14.2")
    with ExitStack() as stack:
        stack.enter_context(on_loopback(pico))
        env = stack.enter_context(laptop_clock(pico))
        with plugged_in(pico) as cable:
            pico.wait_until(lambda: cable.tap.status)
            command = [*WISHKEY, "pair", "--port", cable.port, "--network", "Home"]
            pair = subprocess.Popen(command, stdin=subprocess.PIPE, env=env)
            stack.callback(pair.kill)
            pair.stdin.write(f"{PASSWORD}\n".encode())
            pair.stdin.close()
            pico.wait_until(lambda: pair.poll() is not None, 600_000)
        assert pair.returncode == 0
        assert json.loads(pico.files()[settings.PAIRING_FILE])["password"] == PASSWORD
        pico.suspend()  # which is how a pulled cable looks to a key on cells

        stack.enter_context(Laptop(env=env))
        hand = Hand(pico, pico.access_point.tap, patience_s=600)
        hand.play_until("result")

    record, status = json.loads(wishkey("export").stdout), hand.tap.status
    print(f"\n{len(hand.made)} moves by {pico.now_ms / 1000:.0f} s; totals {record['totals']}")
    assert (status["radio"]["state"], status.get("crash")) == ("linked", None)
    assert status["counter"] == record["totals"][0] > 0
    ((view, gifts),) = [(view, move) for view, move in hand.made if move.kind == "give"]
    assert {view["wishes"][card][0] for card in gifts.facts["cards"]} == {
        wish["text"] for wish in record["rounds"][0]["wishes"] if wish["giver"] == 0
    }


def test_on_low_cells_a_key_counts_within_two_seconds_and_while_it_joins(image):
    pico = PicoW(image, compiled_files() | pairing_file(bytes(32)))
    pico.supply(3.0)
    pico.wait_until(lambda: pico.screen.glass() == counter(13), 2000)
    print(f"\nThe counter shows {pico.now_ms:.0f} ms after power-on")
    pico.wait_until(lambda: pico.radio_has_power)
    pico.do(Gesture("turn", 5))
    turned_at = pico.now_ms
    assert b'"address"' not in pico.received
    pico.wait_until(lambda: pico.screen.glass() == counter(2), 1000)
    print(f"Clicks made as the radio starts show {pico.now_ms - turned_at:.0f} ms after the last")
    pico.read_until(b'"address"')
    pico.read_until(b'"battery":"low"')


def test_a_key_in_colour_has_room_for_more_names_without_another_pool(image):
    """The pool for name 1,261 takes 7.7 KB in one piece, which a key in a game does not have."""
    pico = PicoW(image, compiled_files(MODEL) | pairing_file(bytes(32)))
    attach(pico)
    pico.read_until(b'"radio"')
    pico.interrupt()
    names = re.search(r"n_qstr=(\d+)", pico.execute("import micropython; micropython.qstr_info()"))
    assert int(names[1]) <= 1260 - 30  # a game adds about ten
