"""The heap in use after a whole game against two bots, on the emulated Pico."""

from tools.bench.laptop import Laptop
from tools.drivers.key_player import ENDINGS, Hand
from tools.pico.emulator import Pico
from tools.pico.image import find_image
from wishkey.boards.compiling import compiled_files

# As main.py, but the key outlives Ctrl-C and so is still there to be weighed.
_MAIN = b"""
from scorekey import settings
from scorekey.board import Board
board = Board(settings.load())
while True:
    board.poll()
"""
_WEIGH = "import gc; gc.collect(); print(gc.mem_alloc(), gc.mem_free())"


def run() -> None:
    bare = Pico(find_image(), {})
    pico = Pico(find_image(), compiled_files() | {"main.py": _MAIN})
    Hand(pico, Laptop(pico).tap, patience_s=300).play_until(*ENDINGS)
    pico.on_millisecond = lambda: None
    print("| Heap | In use | Free |\n|---|---|---|")
    for what, board in (("Baseline: MicroPython alone", bare), ("wishkey, after a game", pico)):
        board.interrupt()
        used, free = (int(count) / 1000 for count in board.execute(_WEIGH).split())
        print(f"| {what} | {used:.1f} KB | {free:.1f} KB |")
