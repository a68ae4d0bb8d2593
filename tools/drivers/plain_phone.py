"""A phone with no browser: it reads the drawings of its page, and posts what they ask for."""

import json
import re
import threading
import time
from contextlib import ExitStack, suppress
from typing import Any

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tools.drivers.patience import PATIENCE_S

_ONWARD = re.compile(
    r"""data-fields='([^']*"do": "(?:take_floor|show|hand_back|go_on|nudge)"[^']*)'"""
)


class Follower:
    """A page's socket. `drawn_at` has the time of each drawing, and `html` is the latest."""

    def __init__(self, site: httpx.Client, path: str) -> None:
        self.site, self.path, self.html = site, path, ""
        self.drawn_at: list[float] = []
        self._open = ExitStack()
        self.connect()

    def connect(self) -> None:
        address = f"ws://{self.site.base_url.netloc.decode()}{self.path}/live?beat"
        self._socket = self._open.enter_context(
            connect(address, proxy=None, open_timeout=PATIENCE_S)
        )
        self.html = str(self._socket.recv(PATIENCE_S))
        threading.Thread(target=self._follow, daemon=True).start()

    def close(self) -> None:
        self._open.close()

    def _follow(self) -> None:
        with suppress(ConnectionClosed):
            for html in filter(None, self._socket):
                self.drawn_at.append(time.perf_counter())
                self.html = str(html)


class PlainPhone(Follower):
    def __init__(self, site: httpx.Client, name: str, code: str) -> None:
        answer = site.post("/join", json={"name": name, "code": code}).raise_for_status()
        super().__init__(site, answer.json()["go"])

    @property
    def ask(self) -> str:
        return _data(self.html, "ask")

    def move(self) -> dict[str, Any] | None:
        """Return the move that the page asks for, if any. It never jumps in."""
        html = self.html
        ask = _data(html, "ask")
        move = {"do": ask, "turn": _data(html, "turn")}
        match ask:
            case "give":
                return move | {"cards": list(range(len(json.loads(_data(html, "sets"))[0])))}
            case "rank":
                return move | {"stars": json.loads(_data(html, "sets"))[-1]}
            case "count":
                return move | {"points": int(_data(html, "points"))}
        found = "jump-in" not in html and _ONWARD.search(html)
        return json.loads(found[1]) if found else None

    def play(self) -> bool:
        """Make that move. Return False if there is none, or someone else was quicker."""
        if not (move := self.move()):
            return False
        answer = self.site.post(f"{self.path}/move", json=move)
        if answer.json().get("refused") == "stale_turn":
            return False
        return answer.raise_for_status().is_success


def _data(html: str, name: str) -> str:
    return str(re.findall(f"""data-{name}=["']([^"']*)""", html)[0])
