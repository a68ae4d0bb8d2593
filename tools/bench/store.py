"""Start-up and a move, with 10 stored games and with 2,000; and a player's page."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import httpx

from tools.drivers.seeded_table import play_until, seat, seeded_table, step
from tools.drivers.served_app import served
from wishkey.household.household import Household
from wishkey.room import Room
from wishkey.store.database import Database
from wishkey.table.seating import Kind
from wishkey.table.table import Table

FEW, MANY = 10, 2000
RUNS, STARTS = 60, 9
A_PLAYERS_GAMES, VISITS = 1000, 9


def fill(path: Path, games: int) -> None:
    """Store copies of one real game of four, and then a game that is under way."""
    with closing(Database(path)) as db:
        table = seeded_table(db=db)
        seat(table, [Kind.SCREEN] * 4)
        play_until(table, "end")
        asyncio.run(table.household.history.summarise_missing())
        with db.transaction():
            for copy in range(2, games + 1):
                game = "SELECT ?1, ?1, started, state FROM games LIMIT 1"
                db.rows(f"INSERT INTO games (number, id, started, state) {game}", copy)
                db.rows("INSERT INTO seats SELECT ?, seat, person FROM seats WHERE game = 1", copy)
                events = "SELECT ?, number, kind, seat, facts FROM events WHERE game = 1"
                db.rows(f"INSERT INTO events {events}", copy)
                summaries = "SELECT ?, seat, facts FROM summaries WHERE game = 1"
                db.rows(f"INSERT INTO summaries {summaries}", copy)
        table.reopen_lobby()
        play_until(seeded_table(db=db), "give")


def start_and_move(path: Path) -> tuple[float, float]:
    """Return the seconds to open the store and resume its game, and to make the next move."""
    began = time.perf_counter()
    with closing(Database(path)) as db:
        table = Table(Household(db))
        Room(table)
        table.free_names()
        started = time.perf_counter()
        step(table)
        return started - began, time.perf_counter() - started


def start_up(path: Path) -> float:
    """Return the seconds from starting `wishkey play` until it has served its page."""
    command = [sys.executable, "-m", "wishkey", "play", "--no-browser", "--http-port", "0"]
    settings = os.environ | {"WISHKEY_HOME": str(path.parent), "WISHKEY_LAN_ADDRESS": "127.0.0.1"}
    with httpx.Client(trust_env=False) as client:
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as laptop:
            try:
                assert laptop.stdout is not None
                client.get(
                    re.findall(r"http://\S+/", laptop.stdout.readline())[0]
                ).raise_for_status()
                return time.perf_counter() - began
            finally:
                laptop.kill()


def players_page(path: Path) -> tuple[float, float]:
    """Return the seconds for a player's page when it must replay every game, and from then on."""
    fill(path, A_PLAYERS_GAMES)
    with closing(Database(path)) as db:
        db.rows("DELETE FROM summaries")
        with (
            served(Table(Household(db))) as app,
            httpx.Client(trust_env=False, timeout=300) as client,
        ):
            pages = [client.get(f"{app.site.address}players/1") for _ in range(1 + VISITS)]
    if not all(f"{A_PLAYERS_GAMES} games" in page.text for page in pages):
        raise RuntimeError("the page does not count every game")
    first, *later = (page.elapsed.total_seconds() for page in pages)
    return first, median(later)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / str(games) / "games.sqlite3" for games in (FEW, MANY)]
        for path, games in zip(paths, (FEW, MANY), strict=True):
            path.parent.mkdir()
            fill(path, games)
        runs = [[start_and_move(path) for path in paths] for _ in range(RUNS)]
        starts = [[start_up(path) for path in paths] for _ in range(STARTS)]
        sizes = " | ".join(f"{path.stat().st_size / 1e6:.1f} MB" for path in paths)
        replayed, summarised = players_page(Path(folder) / "player.sqlite3")
    print(
        f"| Median of {RUNS} | Baseline: {FEW} games | {MANY:,} games | Ratio |\n|---|---|---|---|"
    )
    for part, what in enumerate(("Check every page, and resume", "A move, with its commit")):
        few, many = (1000 * median(run[size][part] for run in runs) for size in (0, 1))
        print(f"| {what} | {few:.2f} ms | {many:.2f} ms | {many / few:.2f} |")
    few, many = (median(start[size] for start in starts) for size in (0, 1))
    print(f"| `play` to its page, of {STARTS} | {few:.2f} s | {many:.2f} s | {many / few:.2f} |")
    print(f"| The file | {sizes} | |")
    print(f"\n| A player's page at {A_PLAYERS_GAMES:,} games | Time |\n|---|---|")
    print(f"| Baseline: with no summaries, so that every game is replayed | {replayed:.2f} s |")
    print(f"| With them, the median of {VISITS} | {summarised:.2f} s |")
