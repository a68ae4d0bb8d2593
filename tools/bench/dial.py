"""Wrong counts on the emulated Pico, with every click starting the redraw of a whole frame."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from multiprocessing import Pool
from pathlib import Path

from scorekey.pins import PINS
from tools.bench.baseline import SOFT_INTERRUPTS, WHOLE_FRAMES, baseline_files
from tools.dial_traces import Trace, traces
from tools.pico.emulator import Pico
from tools.pico.image import find_image
from wishkey.boards.compiling import compiled_files
from wishkey.sim.edges import Edge

PER_FAMILY = 11

_LONGEST_PAUSE_US = 30_000  # outlasts a redraw; emulating a longer one would show nothing more
_A, _B = PINS["dial_a"], PINS["dial_b"]
_COUNTING = f"""
import select, sys, time
from scorekey.drivers.dial import Dial
from scorekey.drivers.display import CHECK_MS, Display
from scorekey.drawing.frame import Frame
display = Display({PINS["sda"]}, {PINS["scl"]}, "ssd1306", False, 0)
frames = [Frame([bytes([lit]) * 128] * 8, []) for lit in (0, 255)]
display.show(frames[0], False, CHECK_MS)
def count(steps, rest):
    dial, drawn, told = Dial({_A}, {_B}, steps, rest), 0, select.poll()
    told.register(sys.stdin, select.POLLIN)
    print("ready")
    while not told.poll(2):
        if dial.position != drawn:
            drawn = dial.position
            frames.reverse()
            display.show(frames[0], False, CHECK_MS)
    sys.stdin.read(1)
    print(dial.position)
"""


def miscounted(image: Path, files: Mapping[str, bytes]) -> list[str]:
    pico = Pico(image, {path: data for path, data in files.items() if path != "main.py"})
    pico.interrupt()
    pico.execute(_COUNTING)
    return [trace.name for trace in traces(PER_FAMILY) if _count(pico, trace) != sum(trace.clicks)]


def _count(pico: Pico, trace: Trace) -> int:
    _, a, b = trace.edges[0]
    pico.drive([(_A, a, 0), (_B, b, 0)])
    pico.start(f"count({trace.steps_per_click}, {trace.rest_level})")
    pico.read_until(b"ready")
    pico.drive(_edges(trace))
    pico.to_send += b"."
    return int(pico.read_until(b"\x04\x04>"))


def _edges(trace: Trace) -> Iterator[Edge]:
    for (at, a, b), (next_at, _, _) in pairwise([*trace.edges, (2**40, 0, 0)]):
        yield _A, a, 0
        yield _B, b, min(next_at - at, _LONGEST_PAUSE_US)


def run() -> None:
    image, baseline = find_image(), baseline_files(WHOLE_FRAMES, SOFT_INTERRUPTS)
    with Pool(2) as pool:
        both = pool.starmap(miscounted, [(image, baseline), (image, compiled_files())])
    print("| | Baseline | wishkey |\n|---|---|---|")
    total = len(list(traces(PER_FAMILY)))
    print(f"| Wrong counts, of {total} traces | {len(both[0])} | {len(both[1])} |")
    for who, names in zip(("The baseline", "wishkey"), both, strict=True):
        if names:
            print(f"\n{who} miscounted: {', '.join(names)}")
