"""`wishkey flash`, through the real mpremote, on boards that MicroPython's unix port plays."""

import json
import sys

import pytest

from scorekey import settings
from wishkey.boards.firmware import MAIN, board_files, build, compiled_files
from wishkey.boards.models import PICO
from wishkey.boards.remote import Remote

THEIRS = b"import time\nwhile True: time.sleep_ms(5)\n"
NEW = {settings.FILE: b'{"version": 1, "screen": "sh1106", "language": "en"}'}
SETTINGS = {settings.FILE: b'{"id": "k1", "counter": 3, "screen": "sh1106", "later": 1}'}


@pytest.mark.slow
def test_every_board_gets_the_compiled_firmware_and_is_heard_from(board, command):
    older = board_files() | {
        "scorekey/gone.mpy": b"",
        "scorekey/old/x.py": b"",
        "notes.txt": b"hi",
    }
    bare, used = board(), board(older | SETTINGS)
    succeeded, said = command("flash")
    assert succeeded and "2 keys are ready" in said and "100%" in said
    assert bare.files() == compiled_files() | NEW
    assert used.files() == compiled_files() | SETTINGS | {"notes.txt": b"hi"}
    assert [name for name in bare.files() if name.endswith(".py")] == [MAIN]
    assert (used.hand.tap.status["build"], used.hand.tap.status["counter"]) == (build(), 3)


def test_a_key_that_is_up_to_date_gets_only_the_language_that_was_asked_for(board, command):
    key = board(compiled_files() | SETTINGS)
    succeeded, said = command("flash", "--port", key.port, "--lang", "nb")
    assert succeeded and "%" not in said
    stored = json.loads(key.files()[settings.FILE])
    assert (stored["language"], stored["counter"], stored["later"]) == ("nb", 3, 1)


@pytest.mark.slow
def test_an_older_key_with_no_settings_keeps_the_screen_that_it_had(board, command):
    key = board(board_files())
    assert command("flash")[0]
    assert settings.parse(key.files().get(settings.FILE, b""), PICO)["screen"] == "ssd1306"


@pytest.mark.parametrize("typed", [[], [""], ["n"]])
def test_someone_elses_main_stays_unless_they_agree(board, command, typed):
    other = board({MAIN: THEIRS})
    succeeded, said = command("flash", typed=typed)
    assert not succeeded and "Replace it" in said
    assert other.files() == {MAIN: THEIRS}


@pytest.mark.slow
def test_someone_elses_main_is_kept_under_another_name(board, command):
    other = board({MAIN: THEIRS, "main_old.py": b"older"})
    assert command("flash", typed=["y"])[0]
    assert other.files() == compiled_files() | NEW | {
        "main_old.py": b"older",
        "main_old2.py": THEIRS,
    }


@pytest.mark.slow
def test_an_interrupted_flash_leaves_no_main_and_can_be_run_again(board, command, monkeypatch):
    key, copy = board(board_files() | SETTINGS), Remote.copy

    def pull_the_cable(path):
        if path.endswith("key.mpy"):
            key.unplug()

    with monkeypatch.context() as patch:
        patch.setattr(Remote, "copy", lambda self, files, _: copy(self, files, pull_the_cable))
        succeeded, said = command("flash")
    assert not succeeded and "did not finish" in said
    assert MAIN not in key.files()
    key.plug_in()
    assert "cut short" in command("doctor")[1]
    assert command("flash")[0]
    assert key.files() == compiled_files() | SETTINGS


@pytest.mark.slow
def test_a_file_that_arrives_damaged_is_noticed(board, command, monkeypatch):
    key, copy = board(), Remote.copy
    damage = {"scorekey/drivers/usb.mpy": b"damaged"}
    monkeypatch.setattr(Remote, "copy", lambda self, files, done: copy(self, files | damage, done))
    succeeded, said = command("flash")
    assert not succeeded and "scorekey/drivers/usb.mpy did not arrive whole" in said
    assert MAIN not in key.files()


def test_one_bad_port_does_not_hold_up_the_other_boards(board, command, tmp_path):
    key = board(compiled_files())
    succeeded, said = command("flash", "--port", tmp_path / "absent", "--port", key.port)
    assert not succeeded and "Nothing is plugged in at" in said and "1 key is ready" in said


def test_to_a_folder_writes_the_same_files_and_keeps_the_rest(board, command):
    folder = board(board_files() | SETTINGS)
    assert command("flash", "--to", folder.flash)[0]
    assert folder.files() == compiled_files() | SETTINGS


def test_to_a_folder_of_source_is_refused(command, tmp_path):
    (tmp_path / "scorekey").mkdir()
    (tmp_path / "scorekey" / "__init__.py").write_text("mine")
    assert "holds source code" in command("flash", "--to", tmp_path)[1]
    assert (tmp_path / "scorekey" / "__init__.py").read_text() == "mine"


def test_without_mpy_cross_the_source_is_copied(monkeypatch):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    assert compiled_files.__wrapped__() == board_files()
