"""The firmware done the usual way: every redraw sends a whole frame, and interrupts are soft."""

from wishkey.boards.firmware import board_files, compiled_files

Change = tuple[str, bytes, bytes]  # a module, and what to replace in it with what

WHOLE_FRAMES: Change = ("scorekey/drawing/oled/frame", b"if old is None:", b"if True:")
SOFT_INTERRUPTS: Change = ("scorekey/chips/rp2/dial", b"hard=True", b"hard=False")


def baseline_files(*changes: Change, model: str = "pico") -> dict[str, bytes]:
    files, sources = dict(compiled_files(model)), board_files(model)
    for module, old, new in changes:
        source = sources[f"{module}.py"]
        if old not in source:
            raise RuntimeError(f"{module}.py no longer has {old!r}")
        files.pop(f"{module}.mpy", None)
        files[f"{module}.py"] = source.replace(old, new)
    return files
