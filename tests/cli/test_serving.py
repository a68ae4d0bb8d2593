"""`play` and `demo` as servers, on any system: started twice, quit, and with bad connections."""

import re
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import httpx
import pytest
from websockets.sync.client import connect

from tests import patient_http
from tests.running import Laptop, eventually
from tools.drivers.patience import PATIENCE_S
from wishkey.store.home import games_file, publish_address, sole_use
from wishkey.web.framework.server import MOST_CONNECTIONS

BROWSER = """
import webbrowser
webbrowser.open = lambda address: print("browser:", address, flush=True)
"""

# Each listener's first accept fails as it does when the other end has given up, on either loop.
ABORTED = """
import asyncio, socket, sys
failed = set()
def fail_once(listener):
    if listener.getsockname() not in failed and type(listener) is not socket.socket:
        failed.add(listener.getsockname())
        raise ConnectionResetError(64, "The specified network name is no longer available")
accept = socket.socket.accept
socket.socket.accept = lambda self: fail_once(self) or accept(self)
if sys.platform == "win32":
    overlapped = asyncio.IocpProactor.accept
    asyncio.IocpProactor.accept = lambda self, one: fail_once(one) or overlapped(self, one)
"""

QUIT_AT_ONCE = """
from wishkey.room import Room
tick = Room.tick
Room.tick = lambda room: tick(room) or room.quit_asked.set()
"""


def after(prelude):
    return [sys.executable, "-c", f"{prelude}\nfrom wishkey.cli import main\nmain()"]


def double_click():
    command = [*after(BROWSER), "play", "--http-port", "0"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")


def answers(address):
    with suppress(httpx.TransportError):
        return patient_http.get(address).is_success
    return False


def phones_address(laptop):
    return "http://" + re.search(r"open (\S+)", laptop.process.stdout.readline())[1]


def test_a_second_start_opens_the_running_table():
    with Laptop() as first, double_click() as second:
        assert second.stdout.read().endswith(f"browser: {first.address}\n")
        assert second.wait() == 0


def test_a_second_start_waits_for_a_table_that_is_still_starting():
    with sole_use(games_file()), double_click() as second:
        with pytest.raises(subprocess.TimeoutExpired):
            second.wait(3)
        publish_address(games_file(), "http://127.0.0.1:1/")
        assert second.stdout.read().endswith("browser: http://127.0.0.1:1/\n")
        assert second.wait() == 0


@pytest.mark.slow
def test_a_second_start_takes_over_from_one_that_never_served():
    with sole_use(games_file()):
        second = double_click()
        with pytest.raises(subprocess.TimeoutExpired):
            second.wait(3)
    with second:
        try:
            assert answers(re.search(r"The table is at (\S+)", second.stdout.readline())[1])
        finally:
            second.kill()


def test_asked_to_quit_it_ends_cleanly(home):
    with Laptop("--lan", program=after(QUIT_AT_ONCE), stderr=subprocess.PIPE) as laptop:
        _, errors = laptop.process.communicate(timeout=PATIENCE_S)
        assert (errors, laptop.process.returncode) == ("", 0)
    assert not (home / "games.address").exists()


def test_an_aborted_connection_closes_neither_of_plays_ports():
    with Laptop("--lan", program=after(ABORTED)) as laptop:
        for address in (laptop.address, phones_address(laptop)):
            eventually(lambda address=address: answers(address))


def test_an_aborted_connection_does_not_close_the_demos_port():
    with Laptop(command="demo", program=after(ABORTED)) as demo:
        eventually(lambda: answers(demo.address))


def test_idle_connections_make_way_for_a_phone_and_do_not_cut_off_one_that_is_playing():
    with Laptop("--lan") as laptop, ExitStack() as stack:
        line = laptop.process.stdout.readline()
        phones, code = re.search(r"open (\S+)", line)[1], re.search(r"\b[A-Z]{5}\b", line)[0]
        joining = {"code": code, "name": "Maja"}
        seat = patient_http.post(f"http://{phones}/join", json=joining).json()["go"]
        playing = stack.enter_context(connect(f"ws://{phones}{seat}/live", proxy=None))
        playing.recv(PATIENCE_S)
        where = ("127.0.0.1", int(phones.rpartition(":")[2]))
        # Few enough for the 256 files that macOS lets a program open.
        idle = [
            stack.enter_context(socket.create_connection(where, 20))
            for _ in range(MOST_CONNECTIONS + 10)
        ]
        assert answers(f"http://{phones}") and answers(laptop.address)
        assert idle[0].recv(1) == b""
        assert playing.ping().wait(PATIENCE_S)
