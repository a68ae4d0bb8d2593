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


def board_info(
    folders: list[str], main: str, mark: str, about: str, settings: str
) -> "dict[str, Any]":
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
        "build": _field(about, "build"),
        "model": _field(settings, "model") or _field(about, "model", "name"),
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


def change_model(path: str, model: str, forgotten: list[str]) -> None:
    """This needs no firmware, of which the board may have only a part."""
    stored = {name: value for name, value in _stored(path).items() if name not in forgotten}
    if forgotten or stored.get("model") != model:
        write_atomically(path, json.dumps(dict(stored, model=model)))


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
            return file.read(4096)
    except OSError:
        return b""


def _stored(path: str) -> "dict[str, Any]":
    text = _beginning(path)
    try:
        return dict(json.loads(text[max(0, text.find(b"{")) :]))  # past any byte-order mark
    except (ValueError, TypeError):
        return {}


def _field(path: str, *names: str) -> str:
    value: Any = _stored(path)
    for name in names:
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""
