"""Running esptool, which is GPL, as a process of its own, and installing it when first needed."""

import logging
import os
import re
import shutil
import subprocess
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from queue import Empty

from wishkey.boards.remote import queued
from wishkey.boards.ui import SetupUI
from wishkey.refusal import Refusal
from wishkey.store.home import home

log = logging.getLogger(__name__)

VERSION = "5.7.0"  # whose words are read below
SILENCE_S = 180.0  # erasing a large flash says nothing for over a minute

_INSTALL_S = 900
_PIP = "-m pip install --disable-pip-version-check --no-input --retries 2 --prefer-binary"
# pip's exit code is the same for every fault, so only its words can tell.
_OFFLINE = re.compile(r"retrying|connection ?(error|broken|reset)|timed out", re.IGNORECASE)
_PERCENT = re.compile(r"(\d+)\.\d%")
_OTHER_CHIP = re.compile(r"This chip is ([\w-]+)")


class Esptool:
    def __init__(self, ui: SetupUI) -> None:
        """Install it in the data folder, unless it is there or beside wishkey already."""
        self._ui, self._environment = ui, os.environ | {"PYTHONIOENCODING": "utf-8"}
        if _version_beside_wishkey() != VERSION:
            folder = home() / f"esptool-{VERSION}-{sys.implementation.cache_tag}"
            if not folder.exists():
                ui.step("flash.esptool")
                _install(folder)
            self._environment["PYTHONPATH"] = str(folder.absolute())

    def read_all(self, port: str, file: Path) -> None:
        """Copy the whole flash to a file, and leave the board in its loader."""
        said = self._run(port, "no-reset", "read-flash", "0", "ALL", str(file))
        if not re.search(r"^Read \d+ bytes", said, re.MULTILINE):
            raise _failure(said, Refusal("esp32_not_saved", port=port, folder=file.parent))

    def erase_and_write(self, port: str, image: Path, reset: str) -> None:
        """All is erased, since what another program left may keep MicroPython from starting."""
        said = self._run(port, reset, "write-flash", "--erase-all", "0", str(image))
        # Its exit code would not do: the reset takes the port away from under it.
        if "Hash of data verified" not in said:
            raise _failure(said, Refusal("esp32_cut_short", port=port))

    def _run(self, port: str, after: str, *command: str) -> str:
        """Return all that it said. It refuses any other chip before it changes anything."""
        options = ["--chip", "esp32s3", "--port", port, "--after", after]
        process = subprocess.Popen(
            [sys.executable, "-u", "-P", "-m", "esptool", *options, *command],
            env=self._environment | {"COLUMNS": "500", "NO_COLOR": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        assert process.stdout
        lines, said, shown = queued(process.stdout), [], 0
        self._ui.progress(0, 100)
        try:
            while (line := lines.get(timeout=SILENCE_S)) is not None:
                if "Lost connection" in line:  # it would go on with whatever takes the port next
                    break
                if not (percent := _PERCENT.search(line)):
                    said.append(line)
                elif int(percent[1]) > shown:
                    self._ui.progress(shown := int(percent[1]), 100)
        except Empty:
            pass
        finally:
            process.kill()
            process.wait()
        return "".join(said)


def _failure(said: str, otherwise: Refusal) -> Refusal:
    port = otherwise.details["port"]
    log.warning("esptool said: %s", said[-1000:])
    if other := _OTHER_CHIP.search(said):
        return Refusal("esp32_unsupported", chip=other[1])
    if f"esptool v{VERSION}" not in said:
        return Refusal("esptool_broken", folder=home())
    if "Could not open" in said:
        return Refusal("board_gone")
    return otherwise if "Connected to" in said else Refusal("esp32_needs_g0", port=port)


def _version_beside_wishkey() -> str | None:
    try:
        return metadata.version("esptool")
    except metadata.PackageNotFoundError:
        return None


def _install(folder: Path) -> None:
    """It gets its own libraries, so that installing it cannot break the game."""
    unfinished = folder.with_name(folder.name + ".part")
    shutil.rmtree(unfinished, ignore_errors=True)
    try:
        done = subprocess.run(
            [_python_with_pip(), *_PIP.split(), "--target", unfinished, f"esptool=={VERSION}"],
            env=os.environ | {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=_INSTALL_S,
        )
        if not done.returncode:
            unfinished.rename(folder)
            return
        said = done.stdout
    except (OSError, subprocess.TimeoutExpired) as error:
        said = str(error)
    log.warning("installing esptool: %s", said[-1000:])
    shutil.rmtree(unfinished, ignore_errors=True)
    raise Refusal("esptool_offline" if _OFFLINE.search(said) else "esptool_not_installed")


def _python_with_pip() -> str:
    """A launcher's environment has no pip, if the Python that made it has one."""
    return sys.executable if find_spec("pip") else getattr(sys, "_base_executable", sys.executable)
