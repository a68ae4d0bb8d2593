"""The heap in use after a whole game against two bots, on the emulated Pico and Pico W."""

import re

from tools.bench.laptop import Laptop
from tools.bench.radio_laptop import RadioLaptop, paired
from tools.bench.screen import TimedKey
from tools.drivers.key_player import ENDINGS, Hand
from tools.pico.emulator import Pico
from tools.pico.image import find_image, find_w_image
from wishkey.boards.firmware import MAIN, compiled_files

# In place of `run()` in main.py, so that the key outlives Ctrl-C and is still there to be measured.
_RUN = b"""
from scorekey import settings
from scorekey.board import Board, find_wireless
stored = settings.load()
board = Board(stored, "", find_wireless(stored))
while True:
    board.poll()
"""
_WEIGH = "import gc, micropython; gc.collect(); micropython.mem_info()"
_BLOCK = 16  # bytes


def by_cable() -> Pico:
    pico = Pico(find_image(), weighable_files())
    laptop = Laptop(pico)
    Hand(TimedKey(pico, laptop), laptop.tap, patience_s=300).play_until(*ENDINGS)
    pico.on_millisecond = lambda: None
    return pico


def by_radio() -> Pico:
    pico = paired(
        find_w_image(), weighable_files(), laptop=True
    )  # the cable is only for the measuring
    Hand(pico, RadioLaptop(pico).tap, patience_s=600).play_until(*ENDINGS)
    pico.on_air = lambda: None
    return pico


def weighable_files(model: str = "pico") -> dict[str, bytes]:
    files = compiled_files(model)
    return files | {MAIN: files[MAIN].replace(b"\nrun()", _RUN)}


def weigh(what: str, board: Pico) -> None:
    board.interrupt()
    sizes = dict(re.findall(r"(used|free|free sz): (\d+)", board.execute(_WEIGH)))
    counts = int(sizes["used"]), int(sizes["free"]), _BLOCK * int(sizes["free sz"])
    print(f"| {what} | {' | '.join(f'{count / 1000:.1f} KB' for count in counts)} |", flush=True)


def run() -> None:
    bare = Pico(find_image(), {})
    print("| Heap | In use | Free | Largest free piece |\n|---|---|---|---|")
    weigh("Baseline: MicroPython alone", bare)
    weigh("wishkey, after a game", by_cable())
    weigh("The same on a Pico W, by radio", by_radio())
