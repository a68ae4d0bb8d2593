"""The key's heap over 20 games, on MicroPython's unix port."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from tools.drivers.key_player import ENDINGS
from tools.drivers.plugged_key import PluggedKey
from tools.drivers.seeded_table import seeded_table
from tools.drivers.served_app import served
from tools.install_micropython import PROGRAM
from wishkey.sim.micropython_key import new_flash

GAMES = 20

# As main.py, but it measures its heap each time that the key has come to rest before a rematch.
_WEIGHING = """
import gc
from scorekey import settings
from scorekey.board import Board
board, played = Board(settings.load()), False
while True:
    board.poll()
    key = board.key
    ask = key.view and key.view["ask"]
    played = played or ask == "give"
    if played and ask == "start" and not (board.usb.unsent or key.draw_ahead()):
        played = False
        gc.collect()
        used = gc.mem_alloc()
        with open("heap.txt", "a") as file:
            print(used, file=file)
"""


def heap_after_each(games: int, model: str = "pico") -> list[int]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        flash = new_flash(folder / "flash", model=model)
        (flash / "weighing.py").write_text(_WEIGHING)
        key = PluggedKey(str(PROGRAM), flash, folder / "port", "weighing.py")
        stack.callback(key.unplug)
        stack.enter_context(served(seeded_table(), [str(key.port)]))
        for _ in range(games):
            key.hand.play_until(*ENDINGS)
            key.hand.make("rematch")
            key.hand.make("ready")
            key.wait(500)
        return [int(line) for line in (flash / "heap.txt").read_text().split()]


def run() -> None:
    used = heap_after_each(GAMES)
    print("| Heap in use | Baseline: after the first game | After the second | After the last |")
    print(
        f"|---|---|---|---|\n| {len(used)} games | {used[0]:,} B | {used[1]:,} B | {used[-1]:,} B |"
    )
