"""A Wine prefix in place of a Windows laptop, with Python on its PATH and COM ports for keys."""

import os
import subprocess
from pathlib import Path

from tools.conda import TOOLS

RIG = TOOLS / "windows"
PREFIX = RIG / "wine"
PYTHON = RIG / "python"
WHEELS = RIG / "wheels"  # what pip finds in place of the internet
TEST_LIBRARIES = RIG / "test-libraries"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def environment(**more: str) -> dict[str, str]:
    """Return the environment for `wine`. In it pip has no index, and so no network."""
    kept = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    return {
        **kept,
        "LC_ALL": "C.UTF-8",  # how Wine reads the names of files
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=;winemenubuilder.exe=",  # no downloads
        "WINEPATH": ";".join(map(windows_path, (PYTHON, PYTHON / "Library/bin"))),
        "PIP_NO_INDEX": "1",
        "WISHKEY_LAN_ADDRESS": "127.0.0.1",
        **more,
    }


def plug(name: str, terminal: Path) -> None:
    """Make a pseudo-terminal a COM port. Wine hands out the low numbers itself as it starts."""
    port = PREFIX / "dosdevices" / name.lower()
    port.unlink(missing_ok=True)
    port.symlink_to(terminal)


def switch_off() -> None:
    """End every program in the rig's own prefix."""
    subprocess.run(["wineserver", "--kill"], env=environment(), check=False)
    subprocess.run(["wineserver", "--wait"], env=environment(), check=False)
