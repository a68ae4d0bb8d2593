"""How long keys' moves take to be answered while junk datagrams pour into `wishkey play`.

All of it is on loopback. One key is on the radio and one on a cable, and they take turns to move.
"""

import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from statistics import median, quantiles

from scorekey.key import RESEND_MS
from shared_rules import datagrams
from tools.drivers.bare_radio import BareRadio
from tools.drivers.restless_key import RestlessKey
from wishkey.store.database import Database
from wishkey.store.pairings import Pairing, Pairings

SECONDS = 6  # of each flood, half for each key
RATE = 10_000  # full datagrams a second: 115 Mbit/s
_BURST = 10
_numbers = count()


def _pour(junk: bytes, to: tuple[str, int], rate: int) -> int:
    """Return how many were sent."""
    began, sent = time.monotonic(), 0
    with socket.socket(type=socket.SOCK_DGRAM) as out:
        while (passed := time.monotonic() - began) < SECONDS:
            if sent >= rate * passed:
                time.sleep(0.001)
                continue
            for _ in range(_BURST):
                out.sendto(junk, to)
            sent += _BURST
    return sent


def _move(radio: BareRadio) -> float:
    """Return the milliseconds until a move was answered."""
    kind = "ready" if "ready" in radio.view["moves"] else "back"
    move, began = {"do": kind, "turn": radio.view["turn"], "n": next(_numbers)}, time.perf_counter()
    while radio.view["turn"] == move["turn"]:
        if time.perf_counter() - began > 2 * SECONDS:
            raise TimeoutError("the table does not answer")
        radio.say(move=move)
        radio.listen(RESEND_MS / 1000)
    return 1000 * (time.perf_counter() - began)


def _waits(radio: BareRadio, cabled: RestlessKey) -> tuple[list[float], list[float]]:
    """One at a time, since a move in the lobby also changes the other's turn."""
    began, before, by_radio = time.monotonic(), len(cabled.answers), []
    while (passed := (time.monotonic() - began) / SECONDS) < 1:
        cabled.rests_when_ready = passed > 0.45
        radio.listen()
        if passed > 0.55:
            by_radio.append(_move(radio))
        else:
            radio.say()
        time.sleep(0.01 if passed > 0.55 else 0.1)
    return by_radio, [1000 * (answered - sent) for sent, answered in cabled.answers[before:]]


@contextmanager
def _playing(home: Path) -> Iterator[tuple[BareRadio, RestlessKey, int]]:
    secret = secrets.token_bytes(datagrams.SECRET)
    with ExitStack() as stack:
        radio = stack.enter_context(closing(BareRadio("radio", secret)))
        cabled = stack.enter_context(closing(RestlessKey()))
        with closing(Database(home / "games.sqlite3")) as db:
            Pairings(db).keep(Pairing(radio.id, secret, "Home", radio.address))
        settings = {"WISHKEY_HOME": str(home), "WISHKEY_LAN_ADDRESS": "127.0.0.1"}
        flags = ["--no-browser", "--http-port", "0", "--port", cabled.port]
        command = [sys.executable, "-m", "wishkey", "play", *flags]
        process = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | settings)
        )
        stack.callback(process.terminate)
        while not (radio.view and cabled.answers):
            if process.poll() is not None:
                raise RuntimeError("wishkey play has stopped")
            radio.listen(0.1)
            radio.say()
        yield radio, cabled, process.pid


def _resident_kb(pid: int) -> int:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


def _summary(waits: list[float]) -> str:
    return f"{median(waits):.1f} / {quantiles(waits, n=100, method='inclusive')[-1]:.1f} ms"


def run() -> None:
    print("| Flood | Datagrams a second | Radio: median / 99th | Cable: median / 99th | Memory |")
    print("|---|---|---|---|---|", flush=True)
    with (
        tempfile.TemporaryDirectory() as home,
        ProcessPoolExecutor(1) as flooder,
        _playing(Path(home)) as (radio, cabled, pid),
    ):
        junk = secrets.token_bytes(datagrams.LARGEST)
        forged = radio.end.send(junk, radio.own)[0]  # signed for another address than the flooder's
        assert radio.end.peer is not None
        for what, datagram, rate in (
            ("Baseline: none", b"", 0),
            ("Junk", junk, RATE),
            ("Forgeries in the radio key's name", forged, RATE),
            ("Junk, as fast as one process can", junk, 10**7),
            ("Forgeries, as fast as one process can", forged, 10**7),
        ):
            flood = flooder.submit(_pour, datagram, radio.end.peer, rate)
            by_radio, by_cable = _waits(radio, cabled)
            print(
                f"| {what} | {flood.result() // SECONDS:,} | {_summary(by_radio)}"
                f" | {_summary(by_cable)} | {_resident_kb(pid) / 1024:.1f} MB |",
                flush=True,
            )
