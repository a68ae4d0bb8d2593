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
REPEAT_S = 60


class _RedactingFormatter(logging.Formatter):
    """Logs code locations only: an error's text may quote a wish or a seat's address."""

    def format(self, record: logging.LogRecord) -> str:
        is_ours = record.name.partition(".")[0] == "wishkey"
        message = record.getMessage() if is_ours else f"at {record.filename}:{record.lineno}"
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
        return line + _location(record.exc_info[1] if record.exc_info else None)


class _DuplicateFilter(logging.Filter):
    """Drops repeats, since anyone on the network can flood the log through the web server."""

    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.partition(".")[0] == "wishkey":
            return True
        complaint = record.pathname, record.lineno, record.exc_info and record.exc_info[0]
        if abs(record.created - self._said_at.get(complaint, 0)) < REPEAT_S:
            return False
        self._said_at[complaint] = record.created
        return True


def _location(error: BaseException | None) -> str:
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
    handler.setFormatter(_RedactingFormatter())
    handler.addFilter(_DuplicateFilter())
    root = logging.getLogger()
    for earlier in [one for one in root.handlers if isinstance(one.formatter, _RedactingFormatter)]:
        root.removeHandler(earlier)
        earlier.close()
    root.addHandler(handler)
    sys.excepthook = _log_crash
    log.setLevel(logging.INFO)
    log.info(
        "wishkey %s, Python %s, %s",
        version("wishkey"),
        platform.python_version(),
        platform.system(),
    )
