"""How long a key's move takes to be answered while `wishkey play` has a heavy request.

The key is on a pseudo-terminal and moves all the time, so the slowest answer is the longest stall.
"""

import os
import re
import resource
import socket
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import httpx

from tools.bench import decks, store
from tools.drivers.restless_key import RestlessKey
from tools.drivers.seeded_table import seat
from wishkey.decks.deck import MOST_WISHES, Deck
from wishkey.decks.own import OwnDecks
from wishkey.engine.moves import Move
from wishkey.household.household import Household
from wishkey.store import people
from wishkey.store.database import Database
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Kind
from wishkey.table.table import Table
from wishkey.wish import Wish

BAR_MS = 100
LARGE_DECKS, PRINTS, MARKS, SOCKETS = 5, 6, 32_000, 1100
IDLE_S, PATIENCE_S = 3, 20


@dataclass(frozen=True)
class Laptop:
    site: httpx.Client
    phones: httpx.Client
    code: str
    key: RestlessKey


def _prepare(path: Path) -> int:
    """Store many games and large decks, and seat two. Return a player with some of the games."""
    store.fill(path, store.MANY)
    with closing(Database(path)) as db:
        table = Table(Household(db))
        assert table.view is not None
        play_for_table(table, Move("abandon", table.view.turn))
        seat(table, [Kind.SCREEN] * 2)
        player = people.add(db, "Theo", people.PLAYER).id
        sql = "UPDATE seats SET person = ? WHERE seat = 3 AND game <= ?"
        db.rows(sql, player, store.A_PLAYERS_GAMES)
        for deck in range(LARGE_DECKS):
            rows = decks.deck_rows(MOST_WISHES)[1:]
            wishes = tuple(Wish(f"{text}.{deck}", category) for text, category in rows)
            OwnDecks(db).keep(Deck(f"Deck {deck}", wishes))
    return player


@contextmanager
def _playing(home: Path) -> Iterator[Laptop]:
    settings = {"WISHKEY_HOME": str(home), "WISHKEY_LAN_ADDRESS": "127.0.0.1"}
    with ExitStack() as stack:
        key = stack.enter_context(closing(RestlessKey()))
        flags = ["--no-browser", "--lan", "--http-port", "0", "--lang", "en", "--port", key.port]
        command = [sys.executable, "-m", "wishkey", "play", *flags]
        process = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | settings)
        )
        stack.callback(process.terminate)
        assert process.stdout is not None
        printed = process.stdout.readline() + process.stdout.readline()
        site, phones = (
            stack.enter_context(httpx.Client(base_url=f"http://{at}", trust_env=False, timeout=600))
            for at in re.findall(r"127\.0\.0\.1:\d+", printed)
        )
        yield Laptop(site, phones, re.findall(r"\b[A-Z]{5}\b", printed)[-1], key)


def _wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the table does not answer")
        time.sleep(0.01)


def _expect(response: httpx.Response, *statuses: int) -> None:
    if response.status_code not in (statuses or (200,)):
        raise RuntimeError(f"{response.url.path[:40]} gave {response.status_code}")


def _measure(key: RestlessKey, what: str, request: Callable[[], object]) -> None:
    began = time.perf_counter()
    request()
    ended = time.perf_counter()
    _wait_until(lambda: key.answers[-1][0] > ended)  # the first move after it counts too
    waits = [1000 * (answered - sent) for sent, answered in key.answers if answered > began]
    verdict = "yes" if max(waits) <= BAR_MS else "**no**"
    print(
        f"| {what} | {ended - began:.2f} s | {len(waits)} | {median(waits):.0f} ms"
        f" | {max(waits):.0f} ms | {verdict} |",
        flush=True,
    )


def _press_in_the_lobby(laptop: Laptop) -> None:
    for rounds in (1, 2, 3, 4, 5) * 2:
        _expect(laptop.site.post("/do/rules", json={"rounds": rounds}))
        _expect(laptop.site.get("/"))


def _join_with_marks(laptop: Laptop) -> None:
    marks = "a" + "\u0301\u0316" * (MARKS // 2)  # out of order, which is the slowest to normalise
    for name, code in ((marks, laptop.code), ("Maja", marks)):
        body = f'{{"name": "{name}", "code": "{code}"}}'.encode()
        _expect(laptop.phones.post("/join", content=body), 400, 403, 409)


def _hold_sockets(laptop: Laptop) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * SOCKETS), hard))
    with ExitStack() as stack:
        for _ in range(SOCKETS):
            stack.enter_context(
                socket.create_connection(("127.0.0.1", laptop.phones.base_url.port))
            )
        _expect(laptop.phones.get("/"))
        _expect(laptop.site.get("/"))


def _save_a_backup(laptop: Laptop) -> None:
    with laptop.site.stream("GET", "/backup") as response:
        _expect(response)
        deque(response.iter_raw(), maxlen=0)  # joining it up would stall the key's own thread


def _print(laptop: Laptop) -> None:
    def wait_or_leave(_: int) -> None:
        with suppress(httpx.ReadTimeout):
            _expect(laptop.site.get("/decks/1/print", timeout=PATIENCE_S))

    with ThreadPoolExecutor(PRINTS) as browsers:
        list(browsers.map(wait_or_leave, range(PRINTS)))


def _requests(laptop: Laptop, folder: Path, player: int) -> dict[str, Callable[[], object]]:
    site, small = laptop.site, decks.save_xlsx(folder / "small.xlsx", decks.deck_rows(1))

    def send(method: str, path: str, *statuses: int, body: bytes = b"") -> Callable[[], None]:
        return lambda: _expect(site.request(method, path, content=body), *statuses)

    bombs = {
        what: decks.stuff(small, folder / "stuffed.xlsx", *stuffing).read_bytes()
        for what, stuffing in decks.STUFFINGS.items()
    }
    return {
        "Baseline: nothing, in a game": partial(time.sleep, IDLE_S),
        f"Joins with {MARKS:,} combining marks": partial(_join_with_marks, laptop),
        f"{SOCKETS:,} idle sockets, then a phone's page": partial(_hold_sockets, laptop),
        "A 5,000-digit reveal number": send("GET", f"/reveal/{'9' * 5000}/0", 400, 404),
        **{
            f"Import a workbook of {what}": send(
                "POST", "/decks/import?file=a.xlsx", 200, 409, body=bomb
            )
            for what, bomb in bombs.items()
        },
        "The history": send("GET", "/history"),
        f"A player's page, {store.A_PLAYERS_GAMES:,} games": send("GET", f"/players/{player}"),
        f"A player's page, {store.MANY:,} games": send("GET", "/players/1"),
        "Save a backup": partial(_save_a_backup, laptop),
        "Delete a game": send("POST", "/history/2/delete"),
        f"Delete a name from {store.MANY:,} games": send("POST", "/players/3/delete"),
        f"{PRINTS} prints of {MOST_WISHES:,} cards, left after {PATIENCE_S} s": partial(
            _print, laptop
        ),
    }


def run() -> None:
    print(f"With {store.MANY:,} stored games and {LARGE_DECKS} decks of {MOST_WISHES:,} cards.\n")
    print(f"| Request | It took | Moves | Median answer | Slowest | Within {BAR_MS} ms |")
    print("|---|---|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        player = _prepare(home / "games.sqlite3")
        with _playing(home) as laptop:
            key = laptop.key
            _expect(laptop.site.get("/"))
            _wait_until(lambda: key.answers and list(home.glob("backups/*.sqlite3")))
            _measure(key, "Baseline: nothing, in the lobby", partial(time.sleep, IDLE_S))
            _measure(key, "Ten lobby presses", partial(_press_in_the_lobby, laptop))
            key.rests_when_ready = True
            _wait_until(lambda: laptop.site.post("/do/start", json={}).is_success)
            _wait_until(lambda: key.view["ask"] == "gave")
            for what, request in _requests(laptop, home, player).items():
                _measure(key, what, request)
