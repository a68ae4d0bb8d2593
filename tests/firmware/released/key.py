"""Keys that were flashed with a release, and have never been updated. Never make the files again.

`board-COMMIT.zip` is what that commit's `wishkey flash --to` wrote. Where that is bytecode,
`source-COMMIT.zip` is its `board_files()`, which a hand on CPython can import.
"""

import json
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch
from zipfile import ZipFile

from tools.drivers.key_player import ENDINGS, Hand
from tools.drivers.plugged_key import PluggedKey
from wishkey.engine.moves import Move
from wishkey.sim.gestures import PRESS, Gesture

FOLDER = Path(__file__).parent


@dataclass
class Release:
    board: Path
    source: Path
    build: str
    modules: tuple[str, ...]  # those that a hand needs
    hand: type

    @cached_property
    def code(self):
        """Import the release's modules, and then give their names back to today's."""
        with patch.dict(sys.modules), patch.object(sys, "path", [str(self.source), *sys.path]):
            for name in list(sys.modules):
                if name.partition(".")[0] in ("scorekey", "shared_rules"):
                    del sys.modules[name]
            modules = {name.rpartition(".")[2]: import_module(name) for name in self.modules}
        assert all(module.__file__.startswith(str(self.source)) for module in modules.values())
        return SimpleNamespace(**modules)

    def words(self, language):
        with ZipFile(self.board) as board:
            return self.code.words.Words(json.loads(board.read(f"scorekey/words-{language}.json")))

    @contextmanager
    def key(self, micropython, folder, radio=None, **stored):
        """Plug one in under MicroPython, with some settings. Its flash and port go in `folder`."""
        with ZipFile(self.board) as board:
            board.extractall(folder / "flash")
        (folder / "flash" / "wishkey.json").write_text(json.dumps(stored))
        if radio:
            text = json.dumps(radio, ensure_ascii=False)
            (folder / "flash" / "radio.json").write_text(text, encoding="utf-8")
        plugged = type("OnWifi", (PluggedKey,), {"wifi": {}}) if radio else PluggedKey
        key = plugged(micropython, folder / "flash", folder / "port")
        key.hand = self.hand(self, key)
        try:
            yield key
        finally:
            key.unplug()


class ReleasedHand(Hand):
    """Goes by a release's own scripts, and chooses at random. It never holds the dial."""

    def __init__(self, release, key):
        super().__init__(key, key.hand.tap)
        self.release, self.old = release, release.code

    def onward(self):
        view = self.tap.view
        if not view or view["ask"] in ("tally", *ENDINGS):
            return None
        return next((kind for kind in self.presses(view) if kind in view["moves"]), None)

    def begin(self, kind):
        view, old = self.tap.views[-1], self.old
        shown = list(takewhile(lambda one: one["turn"] == view["turn"], reversed(self.tap.views)))
        language = view["lang"] if view["lang"] in ("en", "nb") else "en"  # all that they have
        words, counter = self.release.words(language), self.tap.status["counter"]
        twin = old.dialogue.Dialogue(lambda: old.playing.script(shown[-1], words, counter))
        while len(shown) > 1:  # the cursor has followed its row through each of them
            shown.pop()
            twin.refresh(False)
        self.key.wait(self.settle_ms(twin))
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
        if isinstance(twin.step, self.old.steps.Ring):
            wanted = twin.step.target
        elif twin.step.name == "review":
            wanted = self.old.choosing.SEND
        elif twin.step.name == "sure":
            wanted = True
        elif twin.step.name.startswith(("card", "middle", "guess")):
            wanted = self._rng.choice([one for one in twin.answers if one is not None])
        else:
            return 0
        return (twin.answers.index(wanted) - twin.cursor) % len(twin.answers)


class FirstHand(ReleasedHand):
    def presses(self, view):
        scripted = {"zero": ["ready"], "speak": ["show", "hand_back"]}
        return scripted.get(view["ask"], [self.old.playing._PRESSES.get(view["ask"], view["ask"])])

    def settle_ms(self, twin):
        return self.old.key.SETTLE_MS


class SecondHand(ReleasedHand):
    def presses(self, view):
        return self.old.asks.presses(self.old.asks.named(view["ask"]), view["moves"])

    def settle_ms(self, twin):
        return self.old.key.settle_ms(twin)


_SCRIPTS = ("choosing", "dialogue", "playing", "steps", "words")
FIRST = Release(
    board=FOLDER / "board-129efb0.zip",
    source=FOLDER / "board-129efb0.zip",
    build="de75150e",
    modules=("scorekey.key", *(f"scorekey.{name}" for name in _SCRIPTS)),
    hand=FirstHand,
)
SECOND = Release(
    board=FOLDER / "board-92865d0.zip",
    source=FOLDER / "source-92865d0.zip",
    build="7815a624",
    modules=(
        *("scorekey.key", "shared_rules.asks"),
        *(f"scorekey.questions.{name}" for name in _SCRIPTS),
    ),
    hand=SecondHand,
)
