import hashlib
import os
import sys
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.boards.stand_in import (
    ESP32_IMAGE,
    NETWORK,
    PASSWORD,
    StandInBoard,
    StandInEsp32,
    StandInPico,
    image_for,
)
from wishkey.boards import bootsel, images
from wishkey.boards.firmware import compiled_files, write_files
from wishkey.boards.remote import Remote
from wishkey.cli import main
from wishkey.usb import ports


@pytest.fixture(autouse=True)
def attached(monkeypatch, tmp_path):
    """What is on USB, by port. No test may find a real board or drive."""
    attached = {}
    monkeypatch.setattr(ports, "usb_ports", lambda: sorted(attached.copy().items()))
    monkeypatch.setattr(bootsel, "_mounted", lambda: list(tmp_path.glob("drive*")))
    monkeypatch.setattr(bootsel, "USB_DEVICES", tmp_path / "usb")
    return attached


@pytest.fixture
def board(micropython, tmp_path, attached):
    """Plug in a board that has these files."""
    boards = []

    def board(files=None):
        flash = tmp_path / f"flash-{len(boards)}"
        flash.mkdir()
        write_files(files or {}, flash)
        boards.append(StandInBoard(micropython, flash, tmp_path / f"port-{len(boards)}"))
        attached[os.fspath(boards[-1].port)] = ports.PICO_USB_ID
        return boards[-1]

    yield board
    for one in boards:
        one.unplug()


@pytest.fixture
def pico(micropython, tmp_path, attached):
    """Plug in a Pico that has this image and these files; with no image, holding BOOTSEL."""
    picos = []

    def pico(image=None, files=None, version=None, chip="RP2040"):
        flash, port = (tmp_path / f"{name}-{len(picos)}" for name in ("pico", "pico-port"))
        flash.mkdir()
        write_files(files or {}, flash)
        picos.append(StandInPico(micropython, flash, port, attached, chip, image, version))
        return picos[-1]

    yield pico
    for one in picos:
        one.throw_away()


@pytest.fixture
def esp32(micropython, tmp_path, attached):
    """Plug in a StandInEsp32 that has these files."""
    boards = []

    def esp32(files=None, **state):
        flash, port = (tmp_path / f"{name}-{len(boards)}" for name in ("esp32", "esp32-port"))
        flash.mkdir()
        write_files(files or {}, flash)
        boards.append(StandInEsp32(micropython, flash, port, attached, **state))
        return boards[-1]

    yield esp32
    for one in boards:
        one.throw_away()


@pytest.fixture
def quick_copy(monkeypatch):
    """Put files straight on a stand-in's flash, for tests that are not about mpremote's copying."""

    def copy(remote, files, on_copied):
        write_files(files, Path(remote.port).with_name(Path(remote.port).name.replace("-port", "")))
        for path in files:
            on_copied(path)

    monkeypatch.setattr(Remote, "copy", copy)


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    """The folder that stands in for micropython.org, with an image for each board."""
    site = tmp_path / "site"
    site.mkdir()
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def served(stock, name, data):
            (site / name).write_bytes(data)
            url = f"http://127.0.0.1:{server.server_port}/{name}"
            return replace(stock, url=url, sha256=hashlib.sha256(data).hexdigest())

        for name, board in images.BOARDS.items():
            monkeypatch.setitem(images.BOARDS, name, served(board, f"{name}.uf2", image_for(name)))
        monkeypatch.setattr(images, "FOR_ESP32", served(images.FOR_ESP32, "s3.bin", ESP32_IMAGE))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield site
        server.shutdown()


@pytest.fixture
def command(monkeypatch, capsys):
    """Run `wishkey` in this process. Return whether it succeeded, and all that it said."""

    def command(*args, typed=(), by_hand=False):
        answers = iter(typed)

        def ask(question):
            print(question)
            if (answer := next(answers, None)) is None:
                raise EOFError
            return answer

        monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: by_hand))
        monkeypatch.setenv("COLUMNS", "200")
        monkeypatch.setattr("builtins.input", ask)
        monkeypatch.setattr(sys, "argv", ["wishkey", *map(str, args)])
        with pytest.raises(SystemExit) as exit_:
            main()
        said, code = "".join(capsys.readouterr()), exit_.value.code
        return not code, said + (code if isinstance(code, str) else "")

    return command


@pytest.fixture
def wifi_nearby():
    """Return an access point with NETWORK. No other test's key has the address that it gives."""
    numbers = count(2)

    def wifi_nearby():
        host = "127.{}.{}.{}".format(*divmod(os.getpid() % 2**16, 256), next(numbers))
        return {"name": NETWORK, "password": PASSWORD, "host": host}

    return wifi_nearby


@pytest.fixture
def pico_w(pico, wifi_nearby):
    """Plug in a key with a radio, in reach of NETWORK."""

    def pico_w(files=None, image="pico-w", version=None, **access_point):
        key = pico(image, compiled_files() | (files or {}), version)
        key.wifi = wifi_nearby() | access_point
        return key

    return pico_w
