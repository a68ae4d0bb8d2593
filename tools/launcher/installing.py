"""Keeps an installed copy of this folder's wishkey in .play/.

It is a copy, and is run by `python -m`, so that nothing depends on where the folder is: it can be
moved with no network. An editable install would also name the folder in a .pth file, which Python
3.11 on Windows reads in the wrong code page.
"""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
FOLDER = ROOT / ".play"
_ENVIRONMENT = FOLDER / "venv"
_INSTALLED = FOLDER / "installed"  # the digest of the source; written last of all
_SOURCE = ("pyproject.toml", "constraints.txt", "firmware", "host", "shared_rules")

PYTHON = [str(_ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")), "-I"]
_CHECK = [*PYTHON, "-c", "import wishkey.cli.play, wishkey.web.laptop"]
_INSTALL = "install --disable-pip-version-check --no-input --no-compile --retries 2"

Say = Callable[[str], None]


class SetUpFailed(Exception):
    """Its text is the name of the message that says what to do."""


def ensure_installed(say: Say) -> None:
    try:
        FOLDER.mkdir(exist_ok=True)
        with _install_lock(say):
            _install_if_needed(say)
    except (OSError, sqlite3.Error) as error:
        print(error, file=sys.stderr)
        raise SetUpFailed("unwritable") from error


def _install_if_needed(say: Say) -> None:
    wanted = _digest()
    # It does not work if the folder came from another computer, or its Python has been removed.
    works = _INSTALLED.exists() and _works()
    if works and _INSTALLED.read_bytes() == wanted:
        return
    _INSTALLED.unlink(missing_ok=True)
    say("updating" if works else "preparing")
    if not works:
        if _ENVIRONMENT.exists():
            shutil.rmtree(_ENVIRONMENT)
        _step(
            [sys.executable, "-I", "-m", "venv", "--without-pip", str(_ENVIRONMENT)],
            "no_environment",
        )
        say("fetching")
    _step([*_pip(), *_INSTALL.split(), "--constraint", "constraints.txt", "."], "not_installed")
    if not works:
        say("checking")
    _step(_CHECK, "not_working")
    _INSTALLED.write_bytes(wanted)


def _pip() -> list[str]:
    """Borrow this Python's pip if it has one: installing another takes long and shows nothing."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "--python", PYTHON[0]]
    _step([*PYTHON, "-m", "ensurepip"], "no_environment")
    return [*PYTHON, "-m", "pip"]


def _works() -> bool:
    try:
        return subprocess.run(_CHECK, capture_output=True).returncode == 0
    except OSError:
        return False


def _step(command: list[str], failure: str) -> None:
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        raise SetUpFailed(failure)


def _digest() -> bytes:
    """Go by what the files hold, since an archive's dates may be older than the last install."""
    digest = hashlib.sha256()
    for top in (ROOT / name for name in _SOURCE):
        for path in sorted(top.rglob("*")) if top.is_dir() else [top]:
            name = path.relative_to(ROOT)
            is_litter = path.name.startswith(".") or "__pycache__" in name.parts
            if path.is_file() and not is_litter:
                digest.update(os.fsencode(name) + b"\0" + path.read_bytes())
    return digest.hexdigest().encode()


@contextmanager
def _install_lock(say: Say) -> Iterator[None]:
    """SQLite's is the standard library's one lock that works everywhere and ends with a crash."""
    with closing(sqlite3.connect(FOLDER / "lock", timeout=0.5)) as lock:
        if not _take(lock):
            say("waiting")
            while not _take(lock):
                pass
        yield


def _take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
