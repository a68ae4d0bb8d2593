"""A key that is only its wire lines, and keeps making a move and taking it back."""

import os
import pty
import select
import threading
import time
import tty
from itertools import count
from typing import Any

from shared_rules import wire

_PAUSE_S = 0.01
_HEARTBEAT_S = 0.5
_FACTS: dict[str, dict[str, Any]] = {
    "name": {"person": None},
    "ready": {},
    "back": {},
    "give": {"cards": [0, 1, 2, 3]},
    "take_back": {},
}


class RestlessKey:
    """On the pseudo-terminal `port`. `answers` has when each move was sent, and when answered."""

    def __init__(self) -> None:
        self._near, self._far = pty.openpty()
        tty.setraw(self._far)
        self.port = os.ttyname(self._far)
        self.answers: list[tuple[float, float]] = []
        self.view: dict[str, Any] = {}
        self.rests_when_ready = False
        self._reader, self._unplugged = wire.Reader(wire.TO_KEY), threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._unplugged.set()
        self._thread.join()
        os.close(self._near)
        os.close(self._far)

    def _run(self) -> None:
        numbers = count()
        while not self._unplugged.wait(_PAUSE_S):
            kind = next((kind for kind in _FACTS if kind in self.view.get("moves", ())), None)
            if kind is None or (kind == "back" and self.rests_when_ready):
                self._exchange()
                continue
            move = {"do": kind, "turn": self.view["turn"], "n": next(numbers), **_FACTS[kind]}
            sent = time.perf_counter()
            while self.view["turn"] == move["turn"] and not self._unplugged.is_set():
                self._exchange(move=move)
            # Another's press in the lobby can change the turn too, which does not count the move.
            if kind not in self.view["moves"]:
                self.answers.append((sent, time.perf_counter()))

    def _exchange(self, **more: object) -> None:
        status = {"id": "restless", "view": self.view.get("view"), **more}
        os.write(self._near, wire.encode(wire.TO_LAPTOP, status))
        if select.select([self._near], [], [], _HEARTBEAT_S)[0]:
            for _, view in self._reader.feed(os.read(self._near, 2**16)):
                self.view = view
