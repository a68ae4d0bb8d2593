"""Keeps an installed copy of this folder's wishkey in .play/.

It is a copy, and is run by `python -m`, so that nothing depends on where the folder is: it can be
moved with no network. An editable install would also name the folder in a .pth file, which Python
3.11 on Windows reads in the wrong code page.

There is room for two copies. An update is installed beside the copy in use, and takes over only
once it works. The older copy stays until the next update, since it may be running.
"""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from tools.launcher.pip_command import Pip, SetUpFailed

ROOT = Path(__file__).parent.parent.parent
FOLDER = ROOT / ".play"
_COPIES = ("venv", "venv2")
_INSTALLED = FOLDER / "installed"  # the digest of the source, and which copy holds it
_SOURCE = ("pyproject.toml", "constraints.txt", "firmware", "host", "shared_rules")
_CHECK = ("-c", "import wishkey.cli.play, wishkey.web.laptop")

Say = Callable[[str], None]


def ensure_installed(say: Say) -> list[str]:
    """Return the command for a Python that has wishkey: an older one, if an update fails."""
    working = None
    try:
        with _file_errors():
            FOLDER.mkdir(exist_ok=True)
            with _install_lock(say):
                wanted = _digest()
                digest, working = _working_copy()
                if working and digest == wanted:
                    return _python(working)
                say("updating" if working else "preparing")
                spare = next(copy for copy in _COPIES if copy != working)
                _install(spare, say)
                draft = _INSTALLED.with_suffix(".new")
                draft.write_text(f"{wanted} {spare}", encoding="ascii")
                draft.replace(_INSTALLED)
                return _python(spare)
    except SetUpFailed as failure:
        if not working:
            raise
        say(str(failure))
        say("not_updated")
        return _python(working)


def _working_copy() -> tuple[str, str | None]:
    """A copy does not work if it came from another computer, or its Python has been removed."""
    with suppress(OSError):
        digest, _, copy = _INSTALLED.read_text(encoding="ascii", errors="replace").partition(" ")
        copy = copy if copy in _COPIES else _COPIES[0]  # older launchers name none
        if subprocess.run([*_python(copy), *_CHECK], capture_output=True).returncode == 0:
            return digest, copy
    _INSTALLED.unlink(missing_ok=True)  # it must not name a copy that is half installed
    return "", None


def _install(copy: str, say: Say) -> None:
    environment = FOLDER / copy
    if environment.exists():
        shutil.rmtree(environment)
    _step([sys.executable, "-I", "-m", "venv", "--without-pip", str(environment)], "no_environment")
    say("fetching")
    pip = Pip(_pip(copy), ROOT)
    pip.install(".")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    try:
        pip.install("--only-binary", ":all:", *project["optional-dependencies"]["mpy"])
    except SetUpFailed:
        say("no_mpy_cross")
    say("checking")
    _step([*_python(copy), *_CHECK], "not_working")


def _python(copy: str) -> list[str]:
    return [str(FOLDER / copy / ("Scripts/python.exe" if os.name == "nt" else "bin/python")), "-I"]


def _pip(copy: str) -> list[str]:
    """Borrow this Python's pip if it has one: installing another takes long and shows nothing."""
    python = _python(copy)
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "--python", python[0]]
    _step([*python, "-m", "ensurepip"], "no_environment")
    return [*python, "-m", "pip"]


def _step(command: list[str], failure: str) -> None:
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        raise SetUpFailed(failure)


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        print(error, file=sys.stderr)
        raise SetUpFailed("unwritable") from error


def _digest() -> str:
    """Go by what the files hold, since an archive's dates may be older than the last install."""
    digest = hashlib.sha256()
    for top in (ROOT / name for name in _SOURCE):
        for path in sorted(top.rglob("*")) if top.is_dir() else [top]:
            name = path.relative_to(ROOT)
            is_litter = path.name.startswith(".") or "__pycache__" in name.parts
            if path.is_file() and not is_litter:
                digest.update(os.fsencode(name) + b"\0" + path.read_bytes())
    return digest.hexdigest()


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
