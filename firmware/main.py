"""MicroPython runs this file at power-on."""

import gc

# Frequent collections pack the modules together as they load, and leave the free heap whole.
gc.threshold(24_000)  # type: ignore[attr-defined]

from scorekey.board import run  # noqa: E402

gc.threshold(-1)  # type: ignore[attr-defined]
run()
