"""From a phone's move to the last of its table's pages drawn, with 64 phones at 12 tables.

`wishkey play` is a process of its own. The phones have no browser, and all of it is on loopback.
Required: 100 ms at the 99th percentile, 250 MB, and no drawing at another table.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles

import httpx

from shared_rules.asks import REVEAL_MS
from tools.drivers.classroom import PUPILS
from tools.drivers.patience import PATIENCE_S
from tools.drivers.plain_phone import Follower, PlainPhone

SECONDS = 25
_HUMAN_PACE_S = 1.5  # between two moves at a table, on average
_BRISK_PACE_S = 0.2  # for a table that plays alone, which would otherwise make too few moves
_HEAD_START = 4  # moves that each table is ahead of the one before, so that all phases are played
_NEWS_S = REVEAL_MS / 1000 + 0.2  # after which a reveal has drawn its pages for the last time

Table = Sequence[PlainPhone]


@contextmanager
def _playing(people: int, tables: int) -> Iterator[tuple[list[Table], int]]:
    """Yield the phones at each table of a room that has started, and the laptop's process id."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        settings = {"WISHKEY_HOME": home, "WISHKEY_LAN_ADDRESS": "127.0.0.1"}
        flags = f"--no-browser --http-port 0 --lan --lang en --tables {tables}".split()
        command = [sys.executable, "-m", "wishkey", "play", *flags]
        process = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | settings)
        )
        stack.callback(process.terminate)
        assert process.stdout is not None
        said = process.stdout.readline() + process.stdout.readline()
        laptop, site = (
            stack.enter_context(
                httpx.Client(base_url=f"http://{address}", trust_env=False, timeout=PATIENCE_S)
            )
            for address in re.findall(r"127\.0\.0\.1:\d+", said)
        )
        laptop.get("/").raise_for_status()
        stack.enter_context(closing(Follower(laptop, "/all" if tables > 1 else "")))
        code = re.findall(r"\b[A-Z]{5}\b", said)[-1]
        phones = [
            stack.enter_context(closing(PlainPhone(site, name, code))) for name in PUPILS[:people]
        ]
        laptop.post("/do/start_all", json={}).raise_for_status()
        yield [phones[number::tables] for number in range(tables)], process.pid


def _move(table: Table) -> float:
    """Make a table's next move, and return when it was sent."""
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        for phone in table:
            sent_at = time.perf_counter()
            if phone.play():
                return sent_at
        time.sleep(0.02)
    raise TimeoutError("no page at the table asks for a move")


def _laps(table: Table, pace_s: float, seconds: float) -> list[float]:
    """Play, and return each move's milliseconds until the last page that it changed was drawn."""
    rng, laps, until = Random(table[0].path), [], time.monotonic() + seconds
    time.sleep(rng.uniform(0, pace_s))
    while time.monotonic() < until:
        sent_at = _move(table)
        while not any(phone.drawn_at[-1] > sent_at for phone in table):
            time.sleep(0.02)
        time.sleep(pace_s * rng.uniform(2 / 3, 4 / 3))
        firsts = [next((at for at in one.drawn_at if at > sent_at), 0) for one in table]
        laps.append(1000 * (max(firsts) - sent_at))
        if pace_s == _HUMAN_PACE_S and any(phone.ask == "reveal" for phone in table):
            time.sleep(_NEWS_S)
    return laps


def _drawn_elsewhere(tables: Sequence[Table]) -> int:
    """Let the first table play alone, and count the drawings that the others get meanwhile."""
    others = [phone for table in tables[1:] for phone in table]
    before = sum(len(phone.drawn_at) for phone in others)
    _laps(tables[0], _BRISK_PACE_S, SECONDS / 10)
    return sum(len(phone.drawn_at) for phone in others) - before


def _row(what: str, people: int, count: int, pace_s: float, seconds: float) -> None:
    with _playing(people, count) as (tables, pid), ThreadPoolExecutor(count) as pool:
        for number, table in enumerate(tables):
            for _ in range(number * _HEAD_START):
                _move(table)
        time.sleep(_NEWS_S if count > 1 else 0)
        by_table = pool.map(lambda table: _laps(table, pace_s, seconds), tables)
        laps = [lap for some in by_table for lap in some]
        elsewhere = _drawn_elsewhere(tables) if count > 1 else "-"
        peak_kb = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])
    worst = quantiles(laps, n=100, method="inclusive")[-1]
    print(
        f"| {what} | {len(laps)} | {median(laps):.1f} ms | {worst:.1f} ms"
        f" | {peak_kb / 1024:.0f} MB | {elsewhere} |",
        flush=True,
    )


def run() -> None:
    print("| Room | Moves | Median | 99th percentile | Peak memory | Drawings at other tables |")
    print("|---|---|---|---|---|---|", flush=True)
    _row("Baseline: one table of four", 4, 1, _BRISK_PACE_S, SECONDS / 2)
    _row("64 phones at 12 tables", 64, 12, _HUMAN_PACE_S, SECONDS)
