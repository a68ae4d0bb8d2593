"""Seeded synthetic traces of a rotary dial's two contacts, each with a known count.

Levels assume pull-ups (0 is a closed contact), and clockwise is A leading B.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

CYCLE = ((1, 1), (0, 1), (0, 0), (1, 0))  # clockwise
FAMILIES = (
    "clean",
    "bouncy",
    "worn",  # long bounce, and closed contacts that lift for a moment
    "flick",
    "reversal",
    "fallback",  # turned halfway to the next detent, and let go
    "wiggle",
    "half_step",
    "rest_00",
    "mid_start",  # powered on between two detents; settling into one is not a click
)

PER_FAMILY = 11  # in the benchmark

_RATED_US = (42_000, 167_000)  # per detent: 60 to 15 rpm at 24 detents a turn
_FLICK_PER_S = (60, 286)  # peak detents a second; 286 is a published best effort by hand
_BOUNCE_US = 2_000  # the Bourns PEC11R's maximum
_WORN_BOUNCE_US = 5_000  # assumed
_DROPOUT_US = 2_000  # the longest opening of a closed, sliding contact


@dataclass(frozen=True)
class Trace:
    """`edges` are (microseconds, A, B); the first gives the levels at power-on."""

    name: str
    steps_per_click: int
    rest_level: int
    edges: list[tuple[int, int, int]]
    clicks: list[int]


class _Knob:
    """A shaft that moves a quarter cycle at a time, and records its contacts."""

    def __init__(self, rng: Random, position: int, bounce_us: int, worn: bool) -> None:
        self._rng, self._position, self._bounce_us, self._worn = rng, position, bounce_us, worn
        self._now = 100_000
        self.edges = [(0, *CYCLE[position % 4])]

    def turn(self, steps: int, per_step_us: float, pause: bool = True) -> None:
        for _ in range(abs(steps)):
            self._step(1 if steps > 0 else -1, per_step_us)
        if pause:
            self._now += self._rng.randint(50_000, 300_000)

    def _step(self, direction: int, mean_us: float) -> None:
        """Cross one contact edge, then dwell. All noise ends before the next edge."""
        rng, now = self._rng, self._now
        dwell = int(mean_us * rng.uniform(0.6, 1.4))  # phase error: 0.25 T +/- 0.1 T
        old = CYCLE[self._position % 4]
        self._position += direction
        new = CYCLE[self._position % 4]
        self.edges.append((now, *new))
        window = int(min(self._bounce_us, 0.6 * dwell) * rng.uniform(0.1, 1))
        count = min(rng.randint(0, 6), window // 20)
        for number, offset in enumerate(sorted(rng.sample(range(1, window), 2 * count))):
            self.edges.append((now + offset, *(new if number % 2 else old)))
        if self._worn and 0 in new:
            end = now + window
            for _ in range(rng.randint(0, 3)):
                start = end + rng.randint(20, dwell // 3)
                end = start + int(10 * (_DROPOUT_US / 10) ** rng.random())
                if end >= now + dwell:
                    break
                lifted = rng.choice([(1, 0), (0, 1)]) if new == (0, 0) else (1, 1)
                self.edges += [(start, *lifted), (end, *new)]
        self._now += dwell


def traces(per_family: int) -> Iterator[Trace]:
    for family in FAMILIES:
        for index in range(per_family):
            yield trace(family, index)


def trace(family: str, index: int) -> Trace:
    rng = Random(f"1/{family}/{index}")
    size = 2 if family == "half_step" else 4
    home = {"rest_00": 2, "half_step": rng.choice((0, 2))}.get(family, 0)
    offset = rng.choice((-2, -1, 1, 2)) if family == "mid_start" else 0
    bounce_us = {"clean": 0, "worn": _WORN_BOUNCE_US}.get(family, _BOUNCE_US)
    knob = _Knob(rng, home + offset, bounce_us, worn=family == "worn")
    way = rng.choice((-1, 1))

    def rated() -> float:
        return rng.uniform(*_RATED_US) / size

    clicks: list[int] = []
    knob.turn(-offset, rated())
    if family == "flick":
        clicks = [way] * rng.randint(8, 20)
        peak = rng.uniform(*_FLICK_PER_S)
        for number in range(len(clicks)):
            speed = peak * (0.25 + 0.75 * math.sin(math.pi * (number + 0.5) / len(clicks)))
            knob.turn(way * size, 1e6 / speed / size, pause=False)
    elif family in ("fallback", "wiggle"):
        for _ in range(rng.randint(3, 10)):
            reach = way if family == "wiggle" else 2 * rng.choice((-1, 1))
            knob.turn(reach, rated(), pause=family == "fallback")
            knob.turn(-reach, rated(), pause=family == "fallback")
    else:
        for _ in range(rng.randint(3, 12)):
            clicks.append(way)
            knob.turn(way * size, rated())
            if family == "reversal" and rng.random() < 0.7:
                way = -way
    return Trace(f"{family}-{index}", size, CYCLE[home][0], knob.edges, clicks)
