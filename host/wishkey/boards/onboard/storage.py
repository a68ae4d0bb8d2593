"""Runs on a board: looks at its files, and rearranges them."""

import hashlib
import json
import os
import sys
from binascii import hexlify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_IS_FOLDER = 0x4000


def survey(folders: list[str], main: str, mark: str, about: str) -> "dict[str, Any]":
    """Describe the board. Only what is in `folders`, or named like `main`, is read."""
    hashes: dict[str, str] = {}
    for name in os.listdir():
        if name in folders or name.startswith(main):
            _add_hashes(name, hashes)
        else:
            hashes[name] = ""
    return {
        "version": list(sys.implementation.version[:3]),
        "mpy_version": getattr(sys.implementation, "_mpy", 0) & 0xFF,
        "hashes": hashes,
        "has_our_main": mark.encode() in _beginning(main),
        "build": _build(about),
    }


def rearrange(renames: list[list[str]], removals: list[str], folders: list[str]) -> None:
    for old, new in renames:
        os.rename(old, new)
    for path in removals:
        (os.rmdir if path.endswith("/") else os.remove)(path.rstrip("/"))
    for folder in folders:
        if folder not in os.listdir():
            os.mkdir(folder)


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
