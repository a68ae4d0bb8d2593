"""Runs on a board: looks for Wi-Fi networks, and reads and erases its pairing."""

import os
from binascii import hexlify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def read_pairing(file: str) -> "dict[str, Any]":
    return {"has_radio": _station() is not None, "id": _key_id(), "pairing": _text(file)}


def scan() -> list[str]:
    """Return the name of each network in hex, since it may be any bytes. The nearest is first."""
    station = _station()
    try:
        station.active(True)
        found = sorted(station.scan(), key=lambda one: -one[3])
    except OSError:
        return []
    return [hexlify(one[0]).decode() for one in found]


def erase(files: list[str]) -> "dict[str, Any]":
    present = [name for name in os.listdir() if name in files]
    for name in present:
        os.remove(name)
    return {"id": _key_id(), "was_paired": bool(present)}


def _station() -> "Any":
    try:
        import network

        return network.WLAN(network.STA_IF)
    except (ImportError, AttributeError):
        return None


def _key_id() -> str:
    try:
        from scorekey import settings
    except ImportError:
        return ""
    return str(settings.load()["id"])


def _text(path: str) -> "str | None":
    try:
        with open(path, "rb") as file:
            return file.read().decode()
    except (OSError, UnicodeError):
        return None
