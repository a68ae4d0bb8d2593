"""Making a key of an ESP32, through the real esptool and a stand-in for the chip's loader."""

import json
import zipfile

import pytest

from scorekey import settings
from tests.boards.stand_in import ESP32_IMAGE, MAKERS_DEMO, OLDER, STOCK
from wishkey.boards import serial_status
from wishkey.boards.firmware import ABOUT, MAIN, build, compiled_files
from wishkey.boards.flash import esptool_process
from wishkey.boards.remote import Remote
from wishkey.cli.terminal import Terminal

pytestmark = pytest.mark.usefixtures("quick_copy")

FLASH_DIAL = ("flash", "--board", "m5dial")
SAVING, NOT_SAVING = ["y", "y"], ["y", "n"]
THEIRS = {MAIN: b"import time\nwhile True: time.sleep_ms(5)\n"}


def stored(key):
    return json.loads(key.files()[settings.FILE])


def is_a(model, key):
    firmware = {path: data for path, data in key.files().items() if path != settings.FILE}
    return firmware == compiled_files(model) and key.hand.tap.status["build"] == build()


def pull_at(event, board):
    board.on_event = lambda heard: heard == event and board.unplug()


@pytest.fixture(autouse=True)
def impatient(monkeypatch, tmp_path):
    """esptool tries a board seven times, unless its own settings say otherwise."""
    (tmp_path / "esptool.cfg").write_text("[esptool]\nconnect_attempts = 1\n")
    monkeypatch.setenv("ESPTOOL_CFGFILE", str(tmp_path / "esptool.cfg"))


@pytest.mark.slow
def test_a_new_dial_is_saved_and_becomes_a_key_though_each_step_is_cut_short(esp32, command, home):
    dial = esp32()
    pull_at("read", dial)
    succeeded, said = command(*FLASH_DIAL, typed=SAVING)
    assert not succeeded and "nothing was erased" in said
    assert dial.memory == MAKERS_DEMO and not list(home.glob("esp32-*"))
    dial.plug_in()
    pull_at("write", dial)
    succeeded, said = command(*FLASH_DIAL, typed=SAVING)
    assert not succeeded and "did not finish. No harm is done" in said
    assert dial.memory.startswith(ESP32_IMAGE[:100]) and not dial.memory.startswith(ESP32_IMAGE)
    dial.plug_in()
    pull_at(None, dial)
    succeeded, said = command(*FLASH_DIAL, typed=NOT_SAVING)
    assert succeeded and "100%" in said and is_a("m5dial", dial)
    assert [copy.read_bytes() for copy in home.glob("esp32-*")] == [MAKERS_DEMO]


@pytest.mark.parametrize(
    ("arguments", "typed", "by_hand"),
    [
        (FLASH_DIAL, [], False),
        (FLASH_DIAL, [""], True),
        (["flash"], ["y", "y"], False),
        (["flash"], [""], True),
        (["flash", "--board", "pico"], ["y"], False),
        (["doctor"], ["y"], False),
        (["pair"], ["y"], False),
    ],
)
def test_nothing_is_written_to_a_board_that_nobody_chose(
    esp32, command, monkeypatch, arguments, typed, by_hand
):
    new, strangers, written = esp32(), esp32(THEIRS, runs=STOCK), []
    monkeypatch.setattr(serial_status, "_HEARTBEATS_S", 0.05)
    strangers._to_key = written.append
    assert not command(*arguments, typed=typed * 2, by_hand=by_hand)[0]
    assert (new.loader.received, written) == (b"", [])


def test_an_esp32_that_is_left_alone_does_not_fail_the_flashing_of_a_pico(esp32, pico, command):
    esp32()
    pico("pico", compiled_files())
    succeeded, said = command("flash")
    assert succeeded and "could be anything" in said and "1 key is ready" in said


@pytest.mark.parametrize("chip", ["ESP32-C3", pytest.param("ESP32", marks=pytest.mark.slow)])
def test_another_chip_is_not_supported_and_not_changed(esp32, command, chip):
    board = esp32(chip=chip)
    succeeded, said = command(*FLASH_DIAL, typed=NOT_SAVING)
    assert not succeeded and f"has the {chip} chip, which is not supported" in said
    assert board.memory == MAKERS_DEMO


def test_nor_is_one_that_runs_micropython_or_sits_behind_a_bridge(esp32, command, attached):
    attached["COM9"] = (0x10C4, 0xEA60)
    assert "only the ESP32-S3 is supported" in command("flash")[1]
    board = esp32(runs=["Generic ESP32S2 module with ESP32S2", [1, 27, 0]])
    assert "ESP32-S2 chip, which is not supported" in command("flash", "--port", board.port)[1]
    assert not board.files()


def test_a_pico_is_not_set_up_as_a_dial_nor_a_dial_as_a_pico(pico, esp32, command):
    key, dial = pico("pico"), esp32()
    assert "wrong chip to be set up as m5dial" in command(*FLASH_DIAL, "--port", key.port)[1]
    assert "as pico" in command("flash", "--board", "pico-w", "--port", dial.loader_port)[1]
    assert not key.files() and not dial.loader.received


@pytest.mark.slow
def test_trying_again_works_after_no_network_and_for_a_board_that_needs_g0(
    esp32, command, monkeypatch, site
):
    board, image = esp32(needs_g0=True), (site / "s3.bin").rename(site / "away")
    assert "Check the internet" in command(*FLASH_DIAL, typed=NOT_SAVING)[1]
    image.rename(site / "s3.bin")
    succeeded, said = command(*FLASH_DIAL, typed=NOT_SAVING)
    assert not succeeded and "hold down the small button marked G0" in said
    board.plug_in(holding_g0=True)
    board._leaves_by = ()  # as if the laptop missed its new USB ids
    monkeypatch.setattr(serial_status, "PROMPT_S", 0)
    monkeypatch.setattr(Terminal, "step", lambda _, m, **__: "plug_again" in m and board.plug_in())
    assert command("flash", typed=["1", *NOT_SAVING], by_hand=True)[0]
    assert is_a("esp32-s3", board)


@pytest.mark.parametrize(
    ("served", "words"), [(None, "Check the internet"), (b"a hotel's page", "not the expected")]
)
def test_without_the_right_image_the_board_is_not_touched(esp32, command, site, served, words):
    dial = esp32()
    (site / "s3.bin").write_bytes(served) if served else (site / "s3.bin").unlink()
    succeeded, said = command(*FLASH_DIAL, typed=SAVING)
    assert not succeeded and words in said and not dial.loader.received


def test_another_board_that_takes_the_port_while_fetching_is_not_erased(
    esp32, command, monkeypatch
):
    dial, numbers = esp32(), iter(["one", "another"])
    monkeypatch.setattr("wishkey.usb.ports.serial_number", lambda port: next(numbers))
    assert "no longer plugged in" in command(*FLASH_DIAL, typed=SAVING)[1]
    assert not dial.loader.received


@pytest.mark.slow
def test_esptool_is_installed_when_first_needed_and_a_failure_changes_nothing(
    esp32, command, monkeypatch, tmp_path, home
):
    """The package that pip finds here is a stand-in, which is no esptool when it is run."""
    dial, wheels = esp32(), tmp_path / "wheels"
    wheels.mkdir()
    monkeypatch.setattr(esptool_process, "VERSION", "0.1")
    monkeypatch.setattr(esptool_process, "_PIP", "-m pip --isolated install --retries 1")
    pip = esptool_process._PIP
    for options, words in (
        ("--index-url http://127.0.0.1:1", "Check the internet connection"),
        ("--no-index", "you can still play"),
    ):
        monkeypatch.setenv("PIP_CONFIG_FILE", "/dev/null")
        monkeypatch.setattr(esptool_process, "_PIP", f"{pip} {options}")
        assert words in command(*FLASH_DIAL, typed=NOT_SAVING)[1]
        assert not list(home.glob("esptool*"))
    with zipfile.ZipFile(wheels / "esptool-0.1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("esptool.py", "")
        wheel.writestr("esptool-0.1.dist-info/METADATA", "Name: esptool\nVersion: 0.1\n")
        wheel.writestr("esptool-0.1.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        wheel.writestr("esptool-0.1.dist-info/RECORD", "")
    monkeypatch.setattr(esptool_process, "_PIP", f"{pip} --no-index --find-links {wheels}")
    for is_first in (True, False):
        said = command(*FLASH_DIAL, typed=NOT_SAVING)[1]
        assert ("Fetching esptool" in said, "does not start" in said) == (is_first, True)
    assert not dial.loader.received


@pytest.mark.slow
def test_a_makers_own_micropython_is_erased_with_no_button(esp32, command):
    dial = esp32({"boot.py": b"menu()"}, runs=["M5STACK Dial with ESP32S3", [1, 27, 0]])
    assert command(*FLASH_DIAL, "--port", dial.port, typed=NOT_SAVING)[0]
    assert is_a("m5dial", dial)


@pytest.mark.slow
def test_an_update_asks_nothing_and_keeps_the_model_and_settings_though_cut_short(
    esp32, command, monkeypatch
):
    mine = {"id": "k1", "turned": 2, "reversed": True, "sound": False}
    files = compiled_files("m5dial") | {settings.FILE: json.dumps(mine).encode()}
    files[ABOUT] = files[ABOUT].replace(build().encode(), b"older")
    dial = esp32(files, runs=STOCK)

    def cut_short(remote, files, on_copied):
        (dial.flash / ABOUT).write_bytes(b"")
        dial.unplug()
        remote.call("storage.all_hashes")

    with monkeypatch.context() as patch:
        patch.setattr(Remote, "copy", cut_short)
        assert not command("flash")[0]
    dial.plug_in()
    assert command("flash", "--port", dial.port)[0]
    assert is_a("m5dial", dial) and stored(dial) == mine | {"model": "m5dial"}


@pytest.mark.slow
def test_a_key_changes_its_model_only_if_chosen_and_then_forgets_its_wiring(pico, command):
    mine = {"counter": 3, "pins": {"dial_a": 2}, "reversed": True}
    key = pico("pico", compiled_files() | OLDER | {settings.FILE: json.dumps(mine).encode()})
    assert "left as it is" in command("flash", "--board", "pico-round")[1]
    assert command("flash", "--board", "pico-round", typed=["y"])[0]
    assert is_a("pico-round", key) and stored(key) == {"counter": 3, "model": "pico-round"}


def test_a_folder_is_filled_for_a_model_and_keeps_it(command, tmp_path):
    for options in (["--board", "M5Dial"], []):
        assert command("flash", "--to", tmp_path / "key", *options)[0]
        assert (tmp_path / "key" / ABOUT).read_bytes() == compiled_files("m5dial")[ABOUT]
