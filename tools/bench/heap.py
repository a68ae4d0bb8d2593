"""The heap in use after a whole game against two bots, on the emulated Pico."""

import re

from tools.bench.laptop import Laptop
from tools.drivers.key_player import ENDINGS, Hand
from tools.pico.emulator import Pico
from tools.pico.image import find_image
from wishkey.boards.compiling import compiled_files
from wishkey.boards.files import MAIN

# In place of `run()` in main.py, so that the key outlives Ctrl-C and is still there to be weighed.
_RUN = b"""
from scorekey import settings
from scorekey.board import Board
board = Board(settings.load())
while True:
    board.poll()
"""
_WEIGH = "import gc, micropython; gc.collect(); micropython.mem_info()"
_BLOCK = 16  # bytes


def run() -> None:
    bare = Pico(find_image(), {})
    files = compiled_files()
    pico = Pico(find_image(), files | {MAIN: files[MAIN].replace(b"\nrun()", _RUN)})
    Hand(pico, Laptop(pico).tap, patience_s=300).play_until(*ENDINGS)
    pico.on_millisecond = lambda: None
    print("| Heap | In use | Free | Largest free piece |\n|---|---|---|---|")
    for what, board in (("Baseline: MicroPython alone", bare), ("wishkey, after a game", pico)):
        board.interrupt()
        sizes = dict(re.findall(r"(used|free|free sz): (\d+)", board.execute(_WEIGH)))
        counts = int(sizes["used"]), int(sizes["free"]), _BLOCK * int(sizes["free sz"])
        print(f"| {what} | {' | '.join(f'{count / 1000:.1f} KB' for count in counts)} |")
