"""What a paired key knows of its Wi-Fi network and its laptop. The laptop writes the file."""

import json
import os
from binascii import unhexlify

from scorekey.settings import PAIRING_FILE
from shared_rules import datagrams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1


class Pairing:
    """Raises ValueError for fields that no pairing could have written."""

    def __init__(self, stored: "Any") -> None:
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise ValueError("unknown format")
        self.network: str = _field(stored, "network", "")
        self.password: str = _field(stored, "password", "")
        self.secret = unhexlify(_field(stored, "secret", ""))
        self.country: str = _field(stored, "country", "")
        self.is_wpa3 = stored.get("security") == "wpa3"
        self.port: int = _field(stored, "port", datagrams.PORT)
        fits = 0 < len(self.network.encode()) <= 32 and len(self.password.encode()) <= 64
        if not (fits and len(self.secret) == datagrams.SECRET and 0 < self.port < 2**16):
            raise ValueError("senseless field")


def _field(stored: "dict[str, Any]", name: str, default: "Any") -> "Any":
    value = stored.get(name, default)
    if type(value) is not type(default):
        raise ValueError(name)
    return value


def load() -> Pairing:
    with open(PAIRING_FILE, "rb") as file:
        return Pairing(json.load(file))


def erase() -> None:
    for name in os.listdir():
        if name.startswith(PAIRING_FILE):  # also a copy whose writing was cut short
            os.remove(name)
