"""The ESP32-S3. This module keeps the power on, and shares memory between the heap and Wi-Fi.

The heap starts at 64 KB and doubles when it is full, until it has taken all that Wi-Fi would need.
One large allocation makes it grow once, by a chosen size, instead. Frequent collections pack the
modules as they load, since the gaps between them would be too small to use.
"""

import gc
import time

from machine import Pin

from scorekey import settings

_MORE_HEAP = 120_000  # bytes
_anchor: "list[None]" = []  # an area with nothing in it would be given back


def before_imports() -> None:
    global _anchor
    hold = settings.load()["pins"].get("hold")
    if hold is not None:  # on a battery, the power lasts only while the button is down until this
        Pin(hold, Pin.OUT, value=1)
    gc.threshold(24_000)  # type: ignore[attr-defined]
    try:
        _anchor = [None] * (_MORE_HEAP // 4)
    except MemoryError:  # no free block is that large, so it must grow in pieces
        return
    _anchor.clear()


def after_imports() -> None:
    gc.threshold(-1)  # type: ignore[attr-defined]
    gc.collect()


def nap_lightly() -> None:
    # `machine.idle` would return at once.
    time.sleep_ms(1)  # type: ignore[attr-defined]
