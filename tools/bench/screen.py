"""From a click's last edge to the last pixel on the bus, on the emulated Pico."""

from collections.abc import Mapping
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import median

from scorekey.pins import PINS
from shared_rules import wire
from tools.bench.baseline import baseline_files
from tools.pico.emulator import Pico
from tools.pico.image import find_image
from wishkey.boards.compiling import compiled_files
from wishkey.decks.loading import load_deck
from wishkey.sim.gestures import PRESS

HANDS, HAND_SIZE = 6, 5
COUNTER_CLICKS = 32  # twice round the ring

_QUARTER_US = 6_000
_BETWEEN_CLICKS_MS = (120, 160)  # a brisk hand; at random, so as not to fall in with the key's loop


def latencies(image: Path, files: Mapping[str, bytes]) -> tuple[list[float], list[float]]:
    """Return the milliseconds for each click of the counter, and for each click to a next wish."""
    pico, rng = Pico(image, files), Random(1)
    pico.read_until(b"#wk")
    pico.wait_until(lambda: pico.screen.is_on)
    pico.wait(200)
    counter = [_click(pico, rng) for _ in range(COUNTER_CLICKS)]
    wishes = []
    for number in range(HANDS):
        hand = rng.sample(load_deck("en").wishes, HAND_SIZE)
        view = {
            **{"view": [1, number], "id": "", "lang": "en", "turn": str(number), "ask": "give"},
            **{"moves": ["give"], "receivers": ["Maja"] * 4, "round": 1, "rounds": 3},
            "wishes": [[wish.text, wish.category] for wish in hand],
        }
        pico.to_send += wire.encode(wire.TO_KEY, view)
        pico.wait(400)
        pico.do(PRESS)
        wishes += [_click(pico, rng) for _ in hand]
    return counter, wishes


def _click(pico: Pico, rng: Random) -> float:
    a, b = PINS["dial_a"], PINS["dial_b"]
    pico.drive([(a, 0, _QUARTER_US), (b, 0, _QUARTER_US), (a, 1, _QUARTER_US), (b, 1, 0)])
    clicked_at = pico.now_ms
    pico.wait(rng.uniform(*_BETWEEN_CLICKS_MS))
    if pico.last_pixel_ms < clicked_at:
        raise RuntimeError("a click drew nothing")
    return pico.last_pixel_ms - clicked_at


def run() -> None:
    image = find_image()
    with Pool(2) as pool:
        both = pool.starmap(latencies, [(image, baseline_files()), (image, compiled_files())])
    print("| Click to last pixel: median (slowest) | Baseline | wishkey |\n|---|---|---|")
    for what, *columns in zip(("Counter", "Next wish"), *both, strict=True):
        cells = " | ".join(f"{median(times):.1f} ms ({max(times):.1f})" for times in columns)
        print(f"| {what}, {len(columns[0])} clicks | {cells} |")
