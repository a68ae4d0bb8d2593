"""Python runs this as a process of the laptop starts: see `laptop_clock.py`."""

import asyncio
import mmap
import os
import time
from pathlib import Path

with Path(os.environ["PICO_CLOCK_FILE"]).open("r+b") as _file:
    _seconds = memoryview(mmap.mmap(_file.fileno(), 0)).cast("d")

# The event loop keeps real time, so that the app starts while the Pico stands still.
asyncio.BaseEventLoop.time = staticmethod(time.monotonic)  # type: ignore[method-assign, assignment]
time.monotonic = staticmethod(lambda: _seconds[0])  # pyserial keeps it in a class
