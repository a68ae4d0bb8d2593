"""Gestures as a real dial and switch make them: levels on pins, with contact bounce."""

from collections.abc import Iterator
from random import Random

from scorekey.drivers.controls import HOLD_MS
from wishkey.boards.models import PICO, Model
from wishkey.sim.gestures import Gesture

Edge = tuple[int, int, int]  # a pin, its new level, and the microseconds until the next edge

_QUARTER_US = 6_000
_PRESS_US = 60_000
_REST_US = 130_000  # after a gesture: longer than the key takes for a nudge


def edges(gesture: Gesture, rng: Random, model: Model = PICO) -> Iterator[Edge]:
    """Yield a gesture's edges on a full-step dial that rests with both pins high."""
    if gesture.kind == "turn":
        first, second = model["pins"]["dial_a"], model["pins"]["dial_b"]
        if gesture.clicks < 0:
            first, second = second, first
        quarters = [(first, 0), (second, 0), (first, 1), (second, 1)] * abs(gesture.clicks)
        for left, (pin, level) in zip(range(len(quarters), 0, -1), quarters, strict=True):
            yield from _bouncing(pin, level, _REST_US if left == 1 else _QUARTER_US, rng)
    else:
        down_us = _PRESS_US + (1000 * HOLD_MS if gesture.kind == "hold" else 0)
        yield from _bouncing(model["pins"]["switch"], 0, down_us, rng)
        yield from _bouncing(model["pins"]["switch"], 1, _REST_US, rng)


def _bouncing(pin: int, level: int, then_us: int, rng: Random) -> Iterator[Edge]:
    for _ in range(rng.randrange(3)):
        yield pin, level, rng.randrange(100, 400)
        yield pin, 1 - level, rng.randrange(100, 400)
    yield pin, level, then_us
