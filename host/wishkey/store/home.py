"""The data folder, and the lock that lets one program at a time write to a database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from wishkey.refusal import Refusal

# The Microsoft Store's Python has its new folders in %LOCALAPPDATA% redirected to here.
_STORE_COPY = "Packages/PythonSoftwareFoundation.Python.3*/LocalCache/Local/wishkey"


def home() -> Path:
    if chosen := os.environ.get("WISHKEY_HOME"):
        return Path(chosen).expanduser()
    usual = user_data_path("wishkey", appauthor=False)
    with suppress(OSError):
        if not usual.exists():  # games saved under the Store's Python must not vanish under another
            return max(usual.parent.glob(_STORE_COPY), key=os.path.getmtime, default=usual)
    return usual


def store_python_folder() -> Path | None:
    """Return where the data really is, if Windows will delete it with the Store's Python."""
    real = home().resolve()
    return real if real.match(_STORE_COPY) else None


def games_file() -> Path:
    return home() / "games.sqlite3"


def demo_file() -> Path:
    return home() / "demo.sqlite3"


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Hold the database's lock, which the system releases even if the program is killed."""
    lock = FileLock(database.with_suffix(".lock"), blocking=False)
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise _already_running(database) from None
    except OSError as error:
        raise Refusal("home_unusable", folder=database.parent, why=error.strerror) from error
    try:
        withdraw_address(database)  # a killed program's
        yield
    finally:
        lock.release()


def publish_address(database: Path, address: str) -> None:
    """Write the page's address to a file, so that a second wishkey can open it."""
    with suppress(OSError):  # on a full disk the second program just says less
        _address_file(database).write_text(address, encoding="utf-8")


def withdraw_address(database: Path) -> None:
    with suppress(OSError):
        _address_file(database).unlink(missing_ok=True)


def note_language(language: str | None) -> None:
    """Keep the chosen language outside the database too, for when that does not open."""
    with suppress(OSError):
        (home() / "language").write_text(language or "", encoding="utf-8")


def noted_language() -> str | None:
    with suppress(OSError):
        return (home() / "language").read_text(encoding="utf-8", errors="replace") or None
    return None


def _address_file(database: Path) -> Path:
    return database.with_suffix(".address")


def _already_running(database: Path) -> Refusal:
    try:
        address = _address_file(database).read_text(encoding="utf-8", errors="replace")
    except OSError:
        address = ""
    return Refusal("already_running", address=address) if address else Refusal("already_starting")
