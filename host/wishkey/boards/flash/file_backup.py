"""Backing up a board's files while it gets another MicroPython, which may wipe them."""

import base64
import zipfile
from collections import defaultdict
from itertools import count
from pathlib import Path

from wishkey.boards import wifi
from wishkey.boards.firmware import MAIN
from wishkey.boards.flash.install_firmware import copy_with_progress, differing
from wishkey.boards.images import Board
from wishkey.boards.remote import Remote
from wishkey.boards.ui import SetupUI
from wishkey.refusal import Refusal
from wishkey.store.files import flush
from wishkey.store.home import home

_BLOCK = 4096  # the least that a file takes; a folder takes two
_FIRMWARE_KB = 250
_UNCHECKED = ".wishkey-part"


def backup_path(serial: str) -> Path:
    return home() / f"board-{serial}.zip"


def save(remote: Remote, serial: str, board: Board) -> None:
    """Keep every file and folder, or refuse if they would not fit once the board is a `board`.

    The Wi-Fi password stays on the key. Only another kind of board's image would wipe it there.
    """
    pieces: defaultdict[str, bytes] = defaultdict(bytes)

    def keep(news: list[str]) -> None:
        pieces[news[0]] += base64.b64decode(news[1])

    hashes = remote.call("storage.send_files", wifi.FILES, on_report=keep)
    files = {path: pieces[path] for path in hashes}
    if damaged := differing(hashes, _without_folders(files)):
        raise Refusal("board_damaged", port=remote.port, file=damaged[0])
    blocks = sum(2 if path.endswith("/") else -(-len(files[path]) // _BLOCK) for path in files)
    if blocks * _BLOCK > (board.file_system_kb - _FIRMWARE_KB) * 1024:
        raise Refusal("files_too_large", port=remote.port, board=board.name)
    try:
        _write(backup_path(serial), files)
    except OSError:
        raise Refusal("files_unsaved", folder=home()) from None


def restore(remote: Remote, serial: str, ui: SetupUI) -> None:
    """Give a board what it lacks of its saved files. One that it has again is never replaced."""
    archive = backup_path(serial)
    try:
        with zipfile.ZipFile(archive) as saved:
            entries = {name: saved.read(name) for name in saved.namelist()}
    except (OSError, zipfile.BadZipFile):
        raise Refusal("files_unreadable", file=archive) from None
    ui.step("flash.putting_back")
    files, present = _without_folders(entries), remote.call("storage.all_hashes")
    missing = sorted(set(files) - set(present))
    if folders := sorted(set(entries) - set(files) - set(present)):
        remote.call("storage.rearrange", [], [], [folder.rstrip("/") for folder in folders])
    if missing:
        unchecked = {path + _UNCHECKED: files[path] for path in missing}
        copy_with_progress(remote, unchecked, ui)
        if damaged := differing(remote.call("storage.all_hashes"), unchecked):
            raise Refusal("board_damaged", port=remote.port, file=damaged[0])
        remote.call("storage.strip_suffix", _UNCHECKED, MAIN)
    if set(differing(present, files)) - set(missing):
        names = (archive.with_stem(f"{archive.stem}-{number}") for number in count(1))
        kept = archive.rename(next(name for name in names if not name.exists()))
        ui.step("flash.files_kept", file=kept)
    else:
        archive.unlink()
        ui.success("flash.files_back")


def _write(archive: Path, files: dict[str, bytes]) -> None:
    archive.parent.mkdir(parents=True, exist_ok=True)
    unfinished = archive.with_suffix(".part")
    with zipfile.ZipFile(unfinished, "w") as saved:
        for path, data in files.items():
            saved.writestr(path, data)
    flush(unfinished)
    unfinished.replace(archive)


def _without_folders(entries: dict[str, bytes]) -> dict[str, bytes]:
    return {path: data for path, data in entries.items() if not path.endswith("/")}
