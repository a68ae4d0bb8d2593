"""A key that was flashed with the first release, and has never been updated.

The zip is what `board_files()` gave at 129efb0. Never make it again.
"""

import json
import sys
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch
from zipfile import ZipFile

from tools.drivers.key_player import Hand
from tools.drivers.plugged_key import PluggedKey
from wishkey.engine.moves import Move
from wishkey.sim.gestures import PRESS, Gesture

BOARD = Path(__file__).with_name("board-129efb0.zip")
BUILD = "de75150e"


@contextmanager
def released_key(micropython, folder, **stored):
    """Plug one in under MicroPython, with some settings. Its flash and port go in `folder`."""
    with ZipFile(BOARD) as board:
        board.extractall(folder / "flash")
    (folder / "flash" / release().settings.FILE).write_text(json.dumps(stored))
    key = PluggedKey(micropython, folder / "flash", folder / "port")
    key.hand = ReleasedHand(key, key.hand.tap)
    try:
        yield key
    finally:
        key.unplug()


@cache
def release():
    """Import the release's modules, and then give their names back to today's."""
    names = ("choosing", "dialogue", "key", "playing", "settings", "steps", "words")
    with patch.dict(sys.modules), patch.object(sys, "path", [str(BOARD), *sys.path]):
        for name in list(sys.modules):
            if name.partition(".")[0] in ("scorekey", "shared_rules"):
                del sys.modules[name]
        modules = {name: import_module(f"scorekey.{name}") for name in names}
    assert all(module.__file__.startswith(str(BOARD)) for module in modules.values())
    return SimpleNamespace(**modules)


@cache
def released_words(language):
    with ZipFile(BOARD) as board:
        texts = json.loads(board.read(f"scorekey/words-{language}.json"))
    return release().words.Words(texts)


class ReleasedHand(Hand):
    """Goes by the release's own scripts, and chooses at random. It never holds the dial."""

    def onward(self):
        view = self.tap.view
        if not view or view["ask"] == "tally":
            return None
        scripted = {"zero": ["ready"], "speak": ["show", "hand_back"]}
        kinds = [release().playing._PRESSES.get(view["ask"], view["ask"])]
        kinds = scripted.get(view["ask"], kinds)
        return next((kind for kind in kinds if kind in view["moves"] and kind != "rematch"), None)

    def begin(self, kind):
        view, old = self.tap.views[-1], release()
        shown = list(takewhile(lambda one: one["turn"] == view["turn"], reversed(self.tap.views)))
        words, counter = released_words(view["lang"]), self.tap.status["counter"]
        twin = old.dialogue.Dialogue(lambda: old.playing.script(shown[-1], words, counter))
        while len(shown) > 1:  # the cursor has followed its row through each of them
            shown.pop()
            twin.refresh(large=False)
        self.key.wait(old.key.SETTLE_MS)
        while not twin.outcome:
            if clicks := self._clicks(twin):
                twin.turn(clicks)
                self.key.do(Gesture("turn", clicks))
            twin.press()
            self.key.do(PRESS)
        assert twin.outcome["do"] == kind
        self.made.append((view, Move(kind, view["turn"], twin.outcome)))
        return view["turn"]

    def _clicks(self, twin):
        if isinstance(twin.step, release().steps.Ring):
            wanted = twin.step.target
        elif twin.step.name == "review":
            wanted = release().choosing.SEND
        elif twin.step.name.startswith(("card", "middle")):
            wanted = self._rng.choice(twin.answers)
        else:
            return 0
        return (twin.answers.index(wanted) - twin.cursor) % len(twin.answers)
