"""The emulated Pico's time as the laptop's clock, so that no limit takes a slow Pico for absent."""

import mmap
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

from tools.pico.emulator import Pico

_SITE = Path(__file__).with_name("laptop_site")


@contextmanager
def laptop_clock(pico: Pico) -> Iterator[dict[str, str]]:
    """Yield an environment in which Python's `time.monotonic` is the Pico's time."""
    with NamedTemporaryFile() as file:
        file.truncate(8)
        seconds = memoryview(mmap.mmap(file.fileno(), 0)).cast("d")
        seconds[0], set_at = pico.now_ms / 1000, time.monotonic()

        def set_clock(now_ms: float) -> None:
            nonlocal set_at
            # An idle Pico outruns real time, which would cut the laptop's limits short.
            if (early := now_ms / 1000 - seconds[0] - (time.monotonic() - set_at)) > 0:
                time.sleep(early)
            seconds[0], set_at = now_ms / 1000, time.monotonic()

        path = os.pathsep.join(filter(None, [str(_SITE), os.environ.get("PYTHONPATH")]))
        pico.on_time = set_clock
        try:
            yield os.environ | {"PYTHONPATH": path, "PICO_CLOCK_FILE": file.name}
        finally:
            pico.on_time = lambda now_ms: None
