"""Bare boards, and the MicroPython image. Downloads come from a server that the test runs."""

import hashlib
import struct
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from tests.running import eventually
from tools.pico import image as pico_image
from wishkey.boards import images
from wishkey.boards.compiling import compiled_files

FAMILIES = {"RP2040": 0xE48BFF56, "RP2350": 0xE48BFF59, "SAMD21": 0x68ED2B88}


def uf2(chip, blocks=3):
    return b"".join(
        struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, 256 * n, 256, n, blocks, FAMILIES[chip])
        + bytes(476)
        + struct.pack("<I", 0x0AB16F30)
        for n in range(blocks)
    )


@pytest.fixture
def drive(tmp_path):
    (tmp_path / "drive").mkdir()
    (tmp_path / "drive" / "INFO_UF2.TXT").write_bytes(b"UF2 Bootloader\r\nBoard-ID: RPI-RP2\r\n")
    return tmp_path / "drive"


@pytest.fixture(autouse=True)
def official(tmp_path, monkeypatch):
    """The file that the official address serves."""
    (tmp_path / "site").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/pico.uf2"
        release = images.Release(url, hashlib.sha256(uf2("RP2040")).hexdigest())
        monkeypatch.setitem(images.OFFICIAL, "RP2040", release)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield tmp_path / "site" / "pico.uf2"
        server.shutdown()


def test_a_bare_board_gets_the_official_image_and_then_the_firmware(
    drive, official, board, command
):
    official.write_bytes(uf2("RP2040"))
    restarted = []

    def restart_on_the_image():
        eventually(lambda: list(drive.glob("*.uf2")))
        restarted.append(board())

    threading.Thread(target=restart_on_the_image, daemon=True).start()
    assert command("flash")[0]
    assert next(drive.glob("*.uf2")).read_bytes() == uf2("RP2040")
    assert restarted[0].files() == compiled_files()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (uf2("RP2350"), "is for the RP2350 chip"),
        (uf2("SAMD21"), "not an image for a Pico"),
        (uf2("RP2040")[:1024], "not a whole UF2 file"),
        (b"<html>".ljust(512), "not a whole UF2 file"),
    ],
    ids=["other chip", "other maker", "cut short", "no image"],
)
def test_an_image_that_is_not_for_this_chip_is_never_written(drive, command, tmp_path, data, words):
    (tmp_path / "mine.uf2").write_bytes(data)
    succeeded, said = command("flash", "--uf2", tmp_path / "mine.uf2")
    assert not succeeded and words in said
    assert list(drive.glob("*.uf2")) == []


def test_a_pico_2_is_not_given_the_picos_image(drive, official, command):
    official.write_bytes(uf2("RP2040"))
    (drive / "INFO_UF2.TXT").write_text("Board-ID: RP2350\n")
    assert "RPI_PICO2" in command("flash")[1]
    assert list(drive.glob("*.uf2")) == []


def test_a_download_that_fails_or_has_another_hash_is_not_used(drive, official, command, home):
    assert "could not be downloaded" in command("flash")[1]
    official.write_bytes(uf2("RP2040", blocks=4))
    assert "not the expected file" in command("flash")[1]
    assert [*drive.glob("*.uf2"), *home.glob("*.uf2")] == []


def test_the_emulator_takes_a_named_image_else_the_official_one(official, tmp_path, monkeypatch):
    monkeypatch.setattr(pico_image, "DOWNLOADS", tmp_path / "downloads")
    monkeypatch.delenv("WISHKEY_UF2", raising=False)
    with pytest.raises(pico_image.NoImage, match="Set WISHKEY_UF2"):
        pico_image.find_image()
    official.write_bytes(uf2("RP2040"))
    downloaded = pico_image.find_image()
    official.unlink()
    assert pico_image.find_image() == downloaded
    named = downloaded.rename(tmp_path / "named.uf2")
    monkeypatch.setenv("WISHKEY_UF2", str(named))
    assert pico_image.find_image() == named
