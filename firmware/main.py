"""MicroPython runs this file at power-on."""

import gc

# Every allocation searches the heap from its bottom, and passing the modules would take most of a
# millisecond. So the bottom is reserved, and frequent collections pack them as they load.
_FOR_MODULES, _MOST = 140_000, 100_000  # bytes; the first is enough to compile them too
spare = gc.mem_free() - _FOR_MODULES  # type: ignore[attr-defined]
bottom = [None] * (min(spare, _MOST) // 4)
gc.threshold(24_000)  # type: ignore[attr-defined]

from scorekey.board import run  # noqa: E402

gc.threshold(-1)  # type: ignore[attr-defined]
bottom.clear()
gc.collect()
run()
