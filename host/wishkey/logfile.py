"""The rotating log, for bug reports. It holds seats and kinds of move, never a name or wish."""

import logging
import platform
import traceback
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

LARGEST_BYTES = 500_000
OLDER_FILES = 3


class _Discreet(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        # An exception's own text may quote a wish; its kind and place never do.
        kind, _, trace = ei
        return f"{''.join(traceback.format_tb(trace))}{kind.__name__}"


def start_log(path: Path) -> None:
    logging.raiseExceptions = False  # a full disk must not fill the terminal too
    handler: logging.Handler
    try:
        handler = RotatingFileHandler(
            path, maxBytes=LARGEST_BYTES, backupCount=OLDER_FILES, encoding="utf-8"
        )
    except OSError:
        handler = logging.NullHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.getLogger().addHandler(handler)
    log = logging.getLogger("wishkey")
    log.setLevel(logging.INFO)
    log.info(
        "wishkey %s, Python %s, %s",
        version("wishkey"),
        platform.python_version(),
        platform.system(),
    )
