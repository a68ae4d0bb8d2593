"""The stock MicroPython image on an emulated RP2040: `make test-board`. Time here is emulated."""

import json
import os
import subprocess
from contextlib import ExitStack

import pytest

from scorekey import settings
from scorekey.drawing.oled.size import NORMAL
from scorekey.key import SAVE_AFTER_MS
from tests.running import WISHKEY, Laptop, wishkey
from tools.bench.dial import by_cable
from tools.drivers.key_player import ENDINGS, Hand
from tools.drivers.oled import Oled
from tools.pico.cable import plugged_in
from tools.pico.emulator import Pico
from tools.pico.image import NoImage, find_image
from tools.pico.laptop_clock import laptop_clock
from wishkey.boards.firmware import compiled_files, key_words
from wishkey.sim.gestures import PRESS, Gesture

pytestmark = pytest.mark.board


@pytest.fixture(scope="module")
def image():
    try:
        return find_image()
    except NoImage as error:
        pytest.exit(str(error), returncode=1)


def counter(count):
    return NORMAL.counter_frame(count, key_words("en")["counter_hint"]).pages


def test_a_board_is_flashed_and_plays_a_whole_game_against_two_bots(image):
    before = {settings.FILE: b'{"counter": 14, "mine": 1}', "scorekey/dial.py": b"stale"}
    pico = Pico(image, before)
    with ExitStack() as stack:
        cable = stack.enter_context(plugged_in(pico))
        env = stack.enter_context(laptop_clock(pico))
        pico.wait(300)
        flash = subprocess.Popen([*WISHKEY, "flash", "--port", cable.port], env=env)
        stack.callback(flash.kill)
        pico.wait_until(lambda: flash.poll() is not None, 600_000)
        assert flash.returncode == 0
        assert pico.files() == compiled_files() | {settings.FILE: before[settings.FILE]}
        pico.wait_until(lambda: pico.screen.glass() == counter(14), 500)

        stack.enter_context(Laptop("--port", cable.port, env=env))
        hand = Hand(pico, cable.tap, patience_s=600)
        hand.play_until(*ENDINGS)

    record = json.loads(wishkey("export").stdout)
    print(f"\n{len(hand.made)} moves by {pico.now_ms / 1000:.0f} s; totals {record['totals']}")
    assert record["finished"]
    assert [player["name"] for player in record["players"]] == ["Player 1", "Pixel", "Comet"]
    assert cable.tap.status["counter"] == record["totals"][0]
    assert "crash" not in cable.tap.status
    chosen = [
        {view["wishes"][card][0] for card in move.facts["cards"]}
        for view, move in hand.made
        if move.kind == "give"
    ]
    assert chosen == [
        {wish["text"] for wish in round_["wishes"] if wish["giver"] == 0}
        for round_ in record["rounds"]
    ]


def test_on_a_power_bank_a_key_counts_within_two_seconds_and_remembers(image):
    pico = Pico(image, compiled_files(), laptop=False)
    pico.wait_until(lambda: pico.screen.glass() == counter(13), 2000)
    print(f"\nThe counter shows {pico.now_ms:.0f} ms after power-on")
    pico.do(Gesture("turn", 5))
    assert settings.FILE not in pico.files()
    pico.wait(SAVE_AFTER_MS + 200)
    pico.cut_power()
    pico.wait_until(lambda: pico.screen.glass() == counter(2), 2000)


def test_none_of_the_dials_traces_is_miscounted_during_redraws(image):
    assert by_cable(image, compiled_files()) == []


def test_a_key_outlives_its_screen_and_lets_ctrl_c_in(image):
    pico = Pico(image, compiled_files() | {settings.FILE: b'{"screen": "sh1106"}'})
    pico.screen, pico.screen_address = Oled("sh1106"), None
    pico.read_until(b'"screen":false')
    pico.do(Gesture("turn", 1))
    pico.screen_address = 0x3D
    pico.wait_until(lambda: pico.screen.glass() == counter(14), 1500)
    pico.interrupt()
    assert pico.execute("print(6 * 7)") == "42"


def test_the_doctor_learns_a_dial_that_is_wired_the_other_way(image):
    pico = Pico(image, compiled_files())
    with plugged_in(pico) as cable, laptop_clock(pico) as env, ExitStack() as stack:
        pico.wait(1000)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        doctor = subprocess.Popen([*WISHKEY, "doctor", "--port", cable.port], env=env, **pipes)
        stack.callback(doctor.kill)
        doctor.stdin.write(b"y\n2\n\n")
        doctor.stdin.close()
        os.set_blocking(doctor.stdout.fileno(), False)
        said = bytearray()

        def has_said(words):
            said.extend(doctor.stdout.read() or b"")
            return words in said or doctor.poll() is not None

        for prompt, gesture in ((b"5 clicks", Gesture("turn", -5)), (b"Press the knob", PRESS)):
            pico.wait_until(lambda words=prompt: has_said(words), 120_000)
            pico.wait(300)
            pico.do(gesture)
        pico.wait_until(lambda: has_said(b"Nothing is wrong"), 120_000)
        print("\n" + said.decode())
        pico.wait_until(lambda: doctor.poll() is not None, 120_000)
        assert doctor.returncode == 0
    stored = json.loads(pico.files()[settings.FILE])
    assert (stored["reversed"], stored["steps_per_click"], stored["screen"]) == (True, 4, "sh1106")
