"""Bare boards, and the MicroPython image. Downloads come from a server that the test runs."""

import errno
import ssl
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import certifi
import pytest
import trustme

from scorekey import settings
from tests.boards.stand_in import image_for, uf2
from tools.pico import image as pico_image
from wishkey.boards import images
from wishkey.boards.firmware import compiled_files
from wishkey.refusal import Refusal


@pytest.fixture
def drive(tmp_path):
    (tmp_path / "drive").mkdir()
    (tmp_path / "drive" / "INFO_UF2.TXT").write_bytes(b"UF2 Bootloader\r\nBoard-ID: RPI-RP2\r\n")
    return tmp_path / "drive"


@pytest.mark.parametrize(
    ("chip", "options", "typed", "image"),
    [
        ("RP2040", [], None, "pico"),
        ("RP2040", [], ["", "w", "2"], "pico-w"),
        ("RP2350", ["--board", "pico2-w"], None, "pico2-w"),
    ],
    ids=["nobody to ask", "asked until it is clear", "named"],
)
@pytest.mark.slow
def test_a_bare_board_gets_its_own_image_and_then_the_firmware(
    pico, command, chip, options, typed, image
):
    bare = pico(chip=chip)
    assert command("flash", *options, typed=typed or (), by_hand=bool(typed))[0]
    assert bare.image == image
    assert bare.files().keys() == {*compiled_files(), settings.FILE}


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


def test_a_pico_2_gets_no_image_until_it_is_named(drive, command):
    (drive / "INFO_UF2.TXT").write_text("Board-ID: RP2350\n")
    assert "--board pico2-w" in command("flash")[1]
    assert "is not a Pico W" in command("flash", "--board", "pico-w")[1]
    assert "Choose one of: pico, pico-w" in command("flash", "--board", "pico3")[1]
    assert list(drive.glob("*.uf2")) == []


def test_a_download_that_fails_or_has_another_hash_is_not_used(drive, site, command, home):
    (site / "pico.uf2").unlink()
    assert "could not be downloaded" in command("flash")[1]
    (site / "pico.uf2").write_bytes(uf2("RP2040", blocks=4))
    assert "not the expected file" in command("flash")[1]
    assert [*drive.glob("*.uf2"), *home.glob("*.uf2")] == []


def test_a_python_with_no_root_certificates_still_downloads(site, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "roots.pem")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"https://127.0.0.1:{server.server_port}/pico.uf2"
        board = replace(images.BOARDS["pico"], url=url)
        with pytest.raises(Refusal, match="image_not_fetched"):  # certificates are checked
            images.fetch_image(board, tmp_path)
        monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "roots.pem"))
        assert images.fetch_image(board, tmp_path).path.read_bytes() == image_for("pico")
        server.shutdown()


@pytest.mark.parametrize("name", ["flash", "doctor"])
def test_a_drive_that_macos_denies_is_not_blamed_on_the_cable(command, tmp_path, monkeypatch, name):
    def guarded(path, *args, **options):
        if path.parent.name.startswith("RPI-RP2"):
            raise PermissionError(errno.EPERM, "Operation not permitted")
        return really_open(path, *args, **options)

    really_open = Path.open
    monkeypatch.setattr(Path, "open", guarded)
    monkeypatch.setattr("wishkey.boards.bootsel._mounted", lambda: [tmp_path / "RPI-RP2 1"])
    succeeded, said = command(name)
    assert not succeeded and "Removable Volumes" in said and "cable" not in said


def test_the_emulator_takes_a_named_image_else_the_official_one(site, tmp_path, monkeypatch):
    monkeypatch.setattr(pico_image, "DOWNLOADS", tmp_path / "downloads")
    monkeypatch.delenv("WISHKEY_UF2", raising=False)
    (site / "pico.uf2").unlink()
    with pytest.raises(pico_image.NoImage, match="Set WISHKEY_UF2"):
        pico_image.find_image()
    (site / "pico.uf2").write_bytes(image_for("pico"))
    downloaded = pico_image.find_image()
    (site / "pico.uf2").unlink()
    assert pico_image.find_image() == downloaded
    named = downloaded.rename(tmp_path / "named.uf2")
    monkeypatch.setenv("WISHKEY_UF2", str(named))
    assert pico_image.find_image() == named
