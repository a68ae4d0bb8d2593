import errno
import json
import os
import pty
import threading
from contextlib import nullcontext
from functools import partial

import pytest
from PIL import Image, ImageOps
from serial import SerialException

from scorekey import settings
from tests.boards.stand_in import STOCK
from tests.running import eventually
from wishkey.boards import remote, serial_status
from wishkey.boards.check.pins import checked_pins
from wishkey.boards.check.wiring import dial_settings
from wishkey.boards.firmware import ABOUT, compiled_files
from wishkey.boards.models import MODELS, PICO
from wishkey.cli.terminal import Terminal
from wishkey.refusal import Refusal
from wishkey.sim.gestures import PRESS, Gesture
from wishkey.usb.serial_port import open_port

A, B = PICO["pins"]["dial_a"], PICO["pins"]["dial_b"]


def test_no_board_suggests_another_cable(command):
    succeeded, said = command("doctor")
    assert not succeeded and "many only charge" in said


def test_a_board_without_micropython_is_told_to_flash(command, attached, tmp_path):
    attached["COM7"] = (0x2E8A, 0x000A)
    assert "runs something other than MicroPython" in command("doctor")[1]
    (tmp_path / "drive").mkdir()
    (tmp_path / "drive" / "INFO_UF2.TXT").write_text("Board-ID: RPI-RP2\n")
    assert "waiting for MicroPython. Run: wishkey flash" in command("doctor")[1]


def test_a_port_on_which_nothing_answers(command, monkeypatch):
    monkeypatch.setattr(remote, "ENTRY_S", 1)
    ends = pty.openpty()
    said = command("doctor", "--port", os.ttyname(ends[1]))[1]
    for end in ends:
        os.close(end)
    assert "MicroPython does not answer" in said


def test_a_port_in_use(board, command):
    with open_port(str(board().port)):
        assert "is in use. Close Thonny" in command("doctor")[1]


def test_a_port_without_permission(board, command, monkeypatch):
    def denied(port):  # root may open anything
        raise SerialException(errno.EACCES, "Permission denied")

    board()
    monkeypatch.setattr(serial_status, "open_port", denied)
    assert "usermod -aG dialout" in command("doctor")[1]


@pytest.mark.slow
def test_missing_and_old_firmware(board, command):
    bare, old = board(), board(compiled_files() | {ABOUT: b'{"build":"old","languages":{}}'})
    succeeded, said = command("doctor")
    assert not succeeded
    assert f"no wishkey firmware. Run: wishkey flash --port {bare.port}" in said
    assert f"another version of wishkey. Run: wishkey flash --port {old.port}" in said


def test_no_screen_on_the_bus(board, command):
    board(compiled_files() | {"no-screen": b""})
    succeeded, said = command("doctor")
    assert not succeeded and "SDA to GP4, SCL to GP5" in said


@pytest.fixture
def hands_on(monkeypatch):
    """Have a hand do something to a key's pins at each request. Pins move once the key watches."""

    def hands_on(**scripts):
        step = Terminal.step

        def on_step(terminal, message, **fields):
            step(terminal, message, **fields)
            if script := scripts.get(message.removeprefix("doctor.")):
                threading.Thread(target=script, daemon=True).start()

        monkeypatch.setattr(Terminal, "step", on_step)

    return hands_on


@pytest.mark.slow
def test_the_guided_check_learns_the_dial_and_screen_and_saves_them(board, command, hands_on):
    key = board(compiled_files() | {settings.FILE: b'{"counter": 3}'})
    half_steps_backwards = ([(B, 0, 9000), (A, 0, 9000), (B, 1, 9000), (A, 1, 9000)] * 3)[:10]
    hands_on(turn=lambda: key.board.drive(half_steps_backwards), press=lambda: key.do(PRESS))
    succeeded, said = command("doctor", typed=["y", "2", ""])
    assert succeeded and "Nothing is wrong" in said
    stored = json.loads(key.files()[settings.FILE])
    learned = {"steps_per_click": 2, "reversed": True, "screen": "sh1106", "counter": 3}
    assert {name: stored[name] for name in learned} == learned


@pytest.mark.parametrize(
    ("typed", "screen", "upside_down"), [("3", "ssd1306", True), ("4", "ssd1309", False)]
)
@pytest.mark.slow
def test_the_large_screen_is_an_answer_after_those_that_scripts_know(
    board, command, hands_on, typed, screen, upside_down
):
    key = board(compiled_files())
    hands_on(turn=partial(key.do, Gesture("turn", 5)), press=lambda: key.do(PRESS))
    succeeded, said = command("doctor", typed=["y", typed, ""])
    assert succeeded and "SSD1309, untried" in said
    stored = settings.parse(key.files()[settings.FILE], PICO)
    assert (stored["screen"], stored["upside_down"]) == (screen, upside_down)


@pytest.mark.slow
def test_pins_that_never_change_are_named(board, command, hands_on):
    key = board(compiled_files())
    hands_on(
        turn=lambda: key.board.drive([(A, 0, 9000), (A, 1, 9000)]), press=lambda: key.wait(18_000)
    )
    succeeded, said = command("doctor", typed=["y", ""])
    assert not succeeded and "2 things need fixing" in said
    assert "from DT to GP14" in said and "from SW to GP12" in said


@pytest.mark.slow
def test_a_switch_wire_in_the_dials_place_is_learned(board, command, hands_on):
    key, switch = board(compiled_files()), PICO["pins"]["switch"]
    key.wires = {B: switch, switch: B}
    turn = partial(key.do, Gesture("turn", 5))
    hands_on(turn=turn, switch_swapped=turn, press=lambda: key.do(PRESS))
    succeeded, said = command("doctor", typed=["y", ""])
    assert succeeded and "SW wire has changed places" in said
    assert json.loads(key.files()[settings.FILE])["pins"] == PICO["pins"] | {
        "dial_b": switch,
        "switch": B,
    }


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"switch": 25}, "pins_unknown"),
        ({"switch": True}, "pins_unknown"),
        ({"switch": A}, "pins_shared"),
        ({"sda": 5, "scl": 4}, "pins_no_bus"),
        ({"sda": 4, "scl": 7}, "pins_no_bus"),
    ],
)
def test_pins_that_cannot_work_are_refused(changes, refusal):
    with pytest.raises(Refusal, match=refusal):
        checked_pins(PICO["pins"] | changes)


@pytest.mark.parametrize(
    ("steps", "levels", "learned"),
    [
        (20, [1, 1], (4, 1, False)),
        (-20, [0, 0], (4, 0, True)),
        (10, [0, 0], (2, 1, False)),
        (16, [1, 1], None),
        (20, [0, 1], None),
        (0, [1, 1], None),
    ],
)
def test_five_clicks_tell_the_kind_of_dial(steps, levels, learned):
    found = dial_settings(steps, levels)
    assert (found and tuple(found.values())) == learned


@pytest.mark.slow
def test_a_dial_on_which_every_guess_was_wrong_costs_one_question_for_each(
    esp32, command, hands_on, monkeypatch
):
    dial, answers, pins = esp32(compiled_files("m5dial"), runs=STOCK), [], MODELS["m5dial"]["pins"]
    a, b = pins["dial_a"], pins["dial_b"]

    def turn():  # B leads, and from the second time on the pins rest low
        dial.board.drive([(b, 1, 9000), (a, 1, 9000), (b, 0, 9000), (a, 0, 9000)] * 5)

    def look(terminal, question):
        """Answer as the owner of a panel that is mirrored and turned, with red and blue swapped."""
        if question.name != "round_screen":
            return question.default
        lit = ("pwm", pins["light"], 20_000, 0xFFFF)  # which ends each picture
        eventually(lambda: dial.outputs.count(lit) == len(answers) + 2)
        upright[:] = upright or [dial.round_screen.glass()]
        seen = ImageOps.mirror(dial.round_screen.glass()).rotate(-90)
        seen = Image.merge("RGB", seen.split()[::-1])
        turns = {"right": 0, "points_right": -90, "points_down": 180, "points_left": 90}
        white = upright[0].getchannel("G")
        ways = (name for name in turns if white.rotate(turns[name]) == seen.getchannel("G"))
        way = next(ways, "backwards")
        answers.append("blue" if way == "right" and seen != upright[0] else way)
        return answers[-1]

    upright = []
    hand = {"turn": turn, "turn_again": turn, "press": lambda: dial.do(PRESS)}
    hands_on(**{f"ready_made.{request}": hand[request] for request in hand})
    monkeypatch.setattr(Terminal, "ask", look)
    succeeded, said = command("doctor")
    assert succeeded and "Turn the ring" in said
    assert answers == ["backwards", "points_right", "blue", "right"]
    stored = json.loads(dial.files()[settings.FILE])
    assert (stored["reversed"], stored["rest_level"], stored["red_first"]) == (True, 0, True)


@pytest.mark.parametrize(
    ("model", "changes", "refusal"),
    [
        ("pico-round", {"sck": 10, "mosi": 11}, None),
        ("pico-round", {"sck": 10}, "pins_no_spi"),
        ("pico-round", {"sck": 3, "mosi": 2}, "pins_no_spi"),
        ("esp32-s3", {"sda": 47, "scl": 8}, None),
        ("esp32-s3", {"sda": 19}, "pins_unknown"),
    ],
)
def test_each_model_has_its_own_pins(model, changes, refusal):
    asked = MODELS[model]["pins"] | changes
    with pytest.raises(Refusal, match=refusal) if refusal else nullcontext():
        assert checked_pins(asked, MODELS[model]) == asked
