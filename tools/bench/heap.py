"""The heap in use after a whole game against two bots, on the emulated Pico."""

from tools.drivers.key_player import ENDINGS, Hand
from tools.drivers.seeded_table import seeded_table
from tools.drivers.wire_tap import Tap
from tools.pico.emulator import Pico
from tools.pico.image import find_image
from wishkey.boards.compiling import compiled_files
from wishkey.link.switchboard import Switchboard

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
    pico, tap = Pico(find_image(), compiled_files() | {"main.py": _MAIN}), Tap()
    switchboard = Switchboard(seeded_table(), lambda: int(pico.now_ms))

    def to_key(data: bytes) -> None:
        tap.to_key(data)
        pico.to_send += data

    def to_laptop() -> None:
        data, pico.received[:] = bytes(pico.received), b""
        tap.to_laptop(data)
        switchboard.hear(link, data)

    link = switchboard.attach("emulated", to_key)
    pico.on_millisecond = to_laptop
    Hand(pico, tap, patience_s=300).play_until(*ENDINGS)
    pico.on_millisecond = lambda: None
    print("| Heap | In use | Free |\n|---|---|---|")
    for what, board in (("Baseline: MicroPython alone", bare), ("wishkey, after a game", pico)):
        board.interrupt()
        used, free = (int(count) / 1000 for count in board.execute(_WEIGH).split())
        print(f"| {what} | {used:.1f} KB | {free:.1f} KB |")
