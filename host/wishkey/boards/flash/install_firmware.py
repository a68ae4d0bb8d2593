"""Putting the firmware on a board that runs MicroPython, or in a folder."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from scorekey import settings
from wishkey.boards.board_info import BoardInfo, read_info
from wishkey.boards.firmware import (
    ABOUT,
    FOLDERS,
    MAIN,
    MAIN_MARK,
    MPY_VERSION,
    board_files,
    compiled_files,
    write_files,
)
from wishkey.boards.models import MODELS, PICO
from wishkey.boards.remote import Remote
from wishkey.boards.ui import SetupUI
from wishkey.refusal import Refusal

# The settings that hold for one model only.
WIRING = ["pins", "steps_per_click", "rest_level", "reversed"]

_NEW_MAIN = f"{MAIN}.new"


def install(remote: Remote, info: BoardInfo, model: str, ui: SetupUI) -> None:
    """Bring a board's files up to date. Someone else's main.py is kept under `unused_main_name`.

    main.py goes first and comes back last, by a rename and only once all else is verified. So a
    board never runs half a firmware, and an install that was cut short can simply be repeated.
    """
    files = compiled_files(model) if info.mpy_version == MPY_VERSION else board_files(model)
    stale = stale_paths(info.hashes, files)
    changed = {path: files[path] for path in differing(info.hashes, files)}
    if not changed and not stale:
        return
    renames = [[MAIN, unused_main_name(info.hashes)]] if info.has_foreign_main else []
    removals = [MAIN, *stale] if info.has_our_main else stale
    remote.call("storage.rearrange", renames, removals, _folders_of(files))
    ui.step("flash.copying")
    copy_with_progress(remote, _with_main_staged(changed | {MAIN: files[MAIN]}), ui)
    if damaged := differing(read_info(remote).hashes, _with_main_staged(files)):
        raise Refusal("board_damaged", port=remote.port, file=damaged[0])
    remote.call("storage.rearrange", [[_NEW_MAIN, MAIN]], [], [])


def copy_with_progress(remote: Remote, files: Mapping[str, bytes], ui: SetupUI) -> None:
    left = {path: len(data) + 1 for path, data in files.items()}  # an empty file counts too
    total = sum(left.values())

    def on_copied(path: str) -> None:
        del left[path]
        ui.progress(total - sum(left.values()), total)

    ui.progress(0, total)
    remote.copy(files, on_copied)


def stale_paths(present: Iterable[str], files: Mapping[str, bytes]) -> list[str]:
    """Return what is in wishkey's folders and should not be, each folder after what it holds.

    These are not only clutter: `dial.py`, or a folder `dial/`, would hide a new `dial.mpy`.
    """
    inside = (path for path in present if path.partition("/")[0] in FOLDERS)
    kept = {*files, *(folder + end for folder in _folders_of(files) for end in ("", "/"))}
    return sorted(set(inside) - kept, reverse=True)


def unused_main_name(taken: Iterable[str]) -> str:
    """Return an unused name for someone else's main.py."""
    names = (f"main_old{number if number > 1 else ''}.py" for number in count(1))
    return next(name for name in names if name not in taken)


def holds_foreign_main(folder: Path) -> bool:
    main = folder / MAIN
    return main.is_file() and MAIN_MARK.encode() not in main.read_bytes()


def write_folder(folder: Path, named: str | None, changes: Mapping[str, object]) -> None:
    """Do to a folder what `install` does to a board, and make these changes to its settings."""
    is_source = any((folder / name / "__init__.py").exists() for name in FOLDERS)
    if is_source and not (folder / ABOUT).exists():
        raise Refusal("folder_has_source", folder=folder)
    before = _model_in(folder)
    model = named or before or PICO["name"]
    files = compiled_files(model)
    if holds_foreign_main(folder):
        (folder / MAIN).rename(folder / unused_main_name([path.name for path in folder.iterdir()]))
    present = [path for name in FOLDERS for path in (folder / name).rglob("*")]
    for name in stale_paths((path.relative_to(folder).as_posix() for path in present), files):
        path = folder / name
        (path.rmdir if path.is_dir() and not path.is_symlink() else path.unlink)()
    write_files({ABOUT: files[ABOUT], **files}, folder)
    file = folder / settings.FILE
    is_changed = before not in (None, model) and file.exists()
    if changes or is_changed:
        stored = settings.parse(file.read_bytes() if file.exists() else b"", MODELS[model])
        if is_changed:
            stored = {name: stored[name] for name in stored if name not in WIRING}
            stored["model"] = model
        file.write_text(json.dumps(stored | dict(changes), ensure_ascii=False), encoding="utf-8")


def _model_in(folder: Path) -> str | None:
    try:
        return MODELS[json.loads((folder / ABOUT).read_bytes()).get("model", PICO)["name"]]["name"]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def differing(hashes: Mapping[str, str], files: Mapping[str, bytes]) -> list[str]:
    return [path for path in files if hashes.get(path) != hashlib.sha256(files[path]).hexdigest()]


def _folders_of(files: Iterable[str]) -> list[str]:
    """Return the folders that files lie in, each before those in it."""
    return sorted({path.rpartition("/")[0] for path in files} - {""})


def _with_main_staged(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {_NEW_MAIN if path == MAIN else path: data for path, data in files.items()}
