"""A player's hand on a key in another process, going only by what crosses the key's cable."""

import time
from collections.abc import Callable
from itertools import takewhile
from random import Random
from typing import Any

from shared_rules import asks
from shared_rules.ranking import slot_choices
from tools.drivers.patience import PATIENCE_S
from tools.drivers.wire_tap import Tap
from wishkey.engine.moves import Move
from wishkey.sim.finger import perform
from wishkey.sim.gestures import Touchable

ENDINGS = ("won", "won_together", "placed")

_NOT_ASKED_OF_A_HAND = ("tally", *ENDINGS)
_PAUSE_MS = 2


def random_choice(kind: str, view: dict[str, Any], rng: Random) -> dict[str, Any]:
    """Return legal facts for a move, from a key's view."""
    if kind == "give":
        return {"cards": rng.sample(range(len(view["wishes"])), len(view["receivers"]))}
    if kind == "rank":
        slots = rng.choice(slot_choices(len(view["wishes"]), view["middle"]))
        return {"stars": rng.sample(slots, len(slots))}
    if kind == view.get("do"):
        return {view["fact"]: rng.randrange(len(view["options"]))}
    return {"wish": rng.randrange(len(view["wishes"]))} if kind == "guess" else {}


def presses(view: Any) -> list[str]:
    """Return the moves that take the game on from a key's view."""
    return [view["do"]] if "do" in view else asks.presses(asks.named(view["ask"]), view["moves"])


class Hand:
    """`made` lists its moves, each with the view that it answered."""

    def __init__(
        self, key: Touchable, tap: Tap, patience_s: float = PATIENCE_S, model: str = "pico"
    ) -> None:
        self.key, self.tap, self._model = key, tap, model
        self.made: list[tuple[dict[str, Any], Move]] = []
        self._patience_s, self._rng = patience_s, Random(1)

    @property
    def ask(self) -> str | None:
        return self.tap.view.get("ask")

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + self._patience_s
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"the key says {self.tap.status}, after {self.tap.views[-1:]}")
            self.key.wait(_PAUSE_MS)
            time.sleep(_PAUSE_MS / 1000)

    def begin(self, kind: str, **facts: Any) -> str:
        """Make a move's gestures, and return the turn that it answers."""
        view = self.tap.views[-1]
        move = Move(kind, view["turn"], facts or random_choice(kind, view, self._rng))
        self.made.append((view, move))
        same_turn = takewhile(lambda one: one["turn"] == move.turn, reversed(self.tap.views))
        perform(self.key, list(same_turn)[::-1], move, self.tap.status["counter"], self._model)
        return move.turn

    def make(self, kind: str, **facts: Any) -> None:
        """Make a move once it is on offer, and wait for the table's answer."""
        self.wait_until(lambda: kind in self.tap.view.get("moves", ()))
        turn = self.begin(kind, **facts)
        self.wait_until(lambda: self.tap.view.get("turn", turn) != turn)

    def onward(self) -> str | None:
        """Return the kind of move on offer that takes the game on, short of a rematch."""
        view = self.tap.view
        if not view or view["ask"] in _NOT_ASKED_OF_A_HAND:
            return None
        return next(iter(presses(view)), None)

    def answer(self) -> bool:
        """Do what the key asks, if anything. Return whether it did."""
        self.wait_until(lambda: self.tap.view)
        if kind := self.onward():
            self.make(kind)
        return kind is not None

    def play_until(self, *asks: str) -> None:
        """Play on, at a table where only bots are the others, until the key asks one of these."""
        while True:
            self.wait_until(lambda: self.ask in asks or self.onward())
            if self.ask in asks:
                return
            self.answer()
