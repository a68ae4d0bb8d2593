"""The rotating log, for bug reports. It holds seats and kinds of move, never a name or wish."""

import logging
import platform
import sys
import traceback
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

log = logging.getLogger("wishkey")

LARGEST_BYTES = 500_000
OLDER_FILES = 3


class _Discreet(logging.Formatter):
    """An error's text, or a library's, may quote a wish or a seat's address. A place never does."""

    def format(self, record: logging.LogRecord) -> str:
        is_ours = record.name.partition(".")[0] == "wishkey"
        message = record.getMessage() if is_ours else f"at {record.filename}:{record.lineno}"
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
        return line + _whereabouts(record.exc_info[1] if record.exc_info else None)


def _whereabouts(error: BaseException | None) -> str:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return "".join(
        f"\n{''.join(traceback.format_tb(each.__traceback__))}{type(each).__name__}"
        for each in reversed(chain)
    )


def _log_crash(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    log.critical("stopped by an error", exc_info=error)
    sys.__excepthook__(kind, error, trace)


def start_log(path: Path) -> None:
    logging.raiseExceptions = False  # a full disk must not fill the terminal too
    handler: logging.Handler
    try:
        handler = RotatingFileHandler(
            path, maxBytes=LARGEST_BYTES, backupCount=OLDER_FILES, encoding="utf-8"
        )
    except OSError:
        handler = logging.NullHandler()
    handler.setFormatter(_Discreet())
    logging.getLogger().addHandler(handler)
    sys.excepthook = _log_crash
    log.setLevel(logging.INFO)
    log.info(
        "wishkey %s, Python %s, %s",
        version("wishkey"),
        platform.python_version(),
        platform.system(),
    )
