"""Windows' wishkey, with MicroPython's unix port on the other end of a COM port."""

import json
import subprocess

import pytest

from tests import patient_http
from tests.boards.conftest import StandInBoard
from tests.running import Laptop
from tools.drivers.key_player import ENDINGS
from tools.windows import wine
from wishkey.boards.firmware import build

pytestmark = pytest.mark.windows

PORT = "COM35"  # Wine keeps as many of the low numbers as Linux has serial devices


@pytest.fixture
def board(installed, micropython, tmp_path):
    (tmp_path / "flash").mkdir()
    board = StandInBoard(micropython, tmp_path / "flash", tmp_path / "port")
    wine.plug(PORT, board.port)
    yield board
    board.unplug()


def test_a_bare_board_is_flashed_and_examined_and_plays_a_whole_game(installed, board):
    assert "wishkey flash" in installed.run("doctor", "--port", PORT, typed="").stdout
    flashed = installed.run("flash", "--port", PORT, typed="")
    assert flashed.returncode == 0, flashed.stdout
    assert "scorekey/key.mpy" in board.files()
    assert board.hand.tap.status["build"] == build()

    examined = installed.run("doctor", "--port", PORT, typed="")
    assert examined.returncode == 0, examined.stdout

    # Under Wine, Python does not start with a plain file for a standard stream.
    options = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, **installed.options()}
    with Laptop("--port", PORT, program=installed.program, **options) as laptop:
        board.hand.play_until(*ENDINGS)
        patient_http.post(f"{laptop.address}do/quit", json={}).raise_for_status()
        assert laptop.process.wait(60) == 0
    record = json.loads(installed.run("export").stdout)
    assert (record["finished"], record["totals"][0]) == (True, board.hand.tap.status["counter"])
