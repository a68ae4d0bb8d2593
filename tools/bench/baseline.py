"""The firmware done the usual way: every redraw sends a whole frame, and interrupts are soft."""

from wishkey.boards.compiling import compiled_files
from wishkey.boards.files import board_files

_CHANGES = {
    "scorekey/drivers/dial": (b"hard=True", b"hard=False"),
    "scorekey/drawing/frame": (b"if old is None:", b"if True:"),
}


def baseline_files() -> dict[str, bytes]:
    files, sources = dict(compiled_files()), board_files()
    for module, (old, new) in _CHANGES.items():
        source = sources[f"{module}.py"]
        if old not in source:
            raise RuntimeError(f"{module}.py no longer has {old!r}")
        files.pop(f"{module}.mpy", None)
        files[f"{module}.py"] = source.replace(old, new)
    return files
