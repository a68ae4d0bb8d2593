"""Runs on a board: looks at its files, and rearranges them."""

import hashlib
import json
import os
import sys
from binascii import b2a_base64, hexlify

import machine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from wishkey.boards.onboard.reporting import report

_IS_FOLDER = 0x4000


def board_info(folders: list[str], main: str, mark: str, about: str) -> "dict[str, Any]":
    """Describe the board. Only what is in `folders`, or named like `main`, is read."""
    hashes: dict[str, str] = {}
    for name in os.listdir():
        if name in folders or name.startswith(main):
            _add_hashes(name, hashes)
        else:
            hashes[name] = ""
    return {
        "version": list(sys.implementation.version[:3]),
        "machine": getattr(sys.implementation, "_machine", ""),
        "serial": hexlify(machine.unique_id()).decode() if hasattr(machine, "unique_id") else "",
        "mpy_version": getattr(sys.implementation, "_mpy", 0) & 0xFF,
        "hashes": hashes,
        "has_our_main": mark.encode() in _beginning(main),
        "build": _build(about),
    }


def all_hashes() -> dict[str, str]:
    hashes: dict[str, str] = {}
    for name in os.listdir():
        _add_hashes(name, hashes)
    return hashes


def send_files(private: list[str]) -> dict[str, str]:
    """Report every other file, a piece at a time. Return the hashes to check them by."""
    hashes = {path: digest for path, digest in all_hashes().items() if path not in private}
    for path in hashes:
        if not path.endswith("/"):
            with open(path, "rb") as file:
                while data := file.read(1024):
                    report([path, b2a_base64(data).decode()])
    return hashes


def rearrange(renames: list[list[str]], removals: list[str], folders: list[str]) -> None:
    for old, new in renames:
        os.rename(old, new)
    for path in removals:
        (os.rmdir if path.endswith("/") else os.remove)(path.rstrip("/"))
    for folder in folders:
        try:
            os.stat(folder)
        except OSError:
            os.mkdir(folder)


def strip_suffix(ending: str, main: str) -> None:
    """Rename each file that ends so. `main` is last, since it would start without the others."""
    paths = [path[: -len(ending)] for path in all_hashes() if path.endswith(ending)]
    for path in sorted(paths, key=lambda path: path == main):
        os.rename(path + ending, path)


def write_atomically(path: str, text: str) -> None:
    with open(path + ".new", "w") as file:
        file.write(text)
    os.rename(path + ".new", path)


def change_settings(changes: "dict[str, Any]") -> None:
    from scorekey import settings

    settings.save(dict(settings.load(), **changes))


def _add_hashes(path: str, hashes: dict[str, str]) -> None:
    if os.stat(path)[0] & _IS_FOLDER:
        hashes[path + "/"] = ""
        for name in os.listdir(path):
            _add_hashes(path + "/" + name, hashes)
        return
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while data := file.read(1024):
            digest.update(data)
    hashes[path] = hexlify(digest.digest()).decode()


def _beginning(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(1024)
    except OSError:
        return b""


def _build(about: str) -> str:
    try:
        return str(json.loads(_beginning(about))["build"])
    except (ValueError, KeyError, TypeError):
        return ""
