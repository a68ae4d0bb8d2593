"""The RP2040 and RP2350, in the four Picos. This module lays out the heap, and naps.

Every allocation searches the heap from its bottom, and passing the modules would take most of a
millisecond. So the bottom is reserved, and frequent collections pack them as they load.
"""

import gc

import machine

_FOR_MODULES, _MOST = 140_000, 100_000  # bytes; the first is enough to compile them too
_bottom: "list[None]" = []


def before_imports() -> None:
    global _bottom
    spare = gc.mem_free() - _FOR_MODULES  # type: ignore[attr-defined]
    _bottom = [None] * (min(spare, _MOST) // 4)
    gc.threshold(24_000)  # type: ignore[attr-defined]


def after_imports() -> None:
    gc.threshold(-1)  # type: ignore[attr-defined]
    _bottom.clear()
    gc.collect()


def nap_lightly() -> None:
    machine.idle()  # unlike `sleep_ms`, it ends at an interrupt, such as the dial's
