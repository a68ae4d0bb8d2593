"""Precompiling the firmware, so that a key starts quickly and has memory to spare."""

import importlib.util
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from wishkey.boards.files import MAIN, board_files, write_files

MPY_VERSION = 6  # of every MicroPython since 1.19


@cache
def compiled_files() -> dict[str, bytes]:
    """Return a board's files with each module as `.mpy`; as source, if mpy-cross cannot run."""
    sources = board_files()
    if importlib.util.find_spec("mpy_cross") is None:
        return sources
    with tempfile.TemporaryDirectory(prefix="wishkey-") as folder:
        write_files(sources, Path(folder))
        try:
            return dict(_compiled(path, Path(folder)) for path in sources)
        # mpy_cross exits on import if its program is missing.
        except (OSError, SystemExit, _OtherVersion):
            return sources


class _OtherVersion(Exception):
    """mpy-cross is so new that it writes another format."""


def _compiled(path: str, folder: Path) -> tuple[str, bytes]:
    import mpy_cross

    if path == MAIN or not path.endswith(".py"):  # start-up never looks for main.mpy
        return path, (folder / path).read_bytes()
    process = mpy_cross.run(path, cwd=folder)
    if process.wait():
        raise subprocess.CalledProcessError(process.returncode, process.args)
    path = path.removesuffix(".py") + ".mpy"
    data = (folder / path).read_bytes()
    if data[1] != MPY_VERSION:
        raise _OtherVersion
    return path, data
