"""A Wi-Fi network's name and password, and the file in which a paired key keeps them."""

import json
from dataclasses import dataclass, field

from scorekey.pairing import FORMAT
from scorekey.settings import PAIRING_FILE
from wishkey.refusal import Refusal

FILE = PAIRING_FILE
FILES = (FILE, f"{FILE}.new")  # the latter if writing was cut short

_LONGEST_NAME, _LONGEST_PASSWORD = 32, 64  # bytes
_SET_BY_HAND = ("country", "port")


@dataclass(frozen=True)
class Login:
    """Both are exactly as typed, since a space at either end counts."""

    network: str
    password: str = field(repr=False)  # empty for an open network
    is_wpa3: bool = False


def checked_network(name: object) -> str:
    if not isinstance(name, str) or not name or not _fits(name, _LONGEST_NAME):
        raise Refusal("wifi_bad_name", most=_LONGEST_NAME)
    return name


def checked_login(network: object, password: object) -> Login:
    name = checked_network(network)
    if not isinstance(password, str) or not _fits(password, _LONGEST_PASSWORD):
        raise Refusal("wifi_bad_password", most=_LONGEST_PASSWORD)
    return Login(name, password)


def file_text(login: Login, secret: bytes, former: str | None) -> str:
    """Return a key's FILE, keeping what its owner has added to the `former` one."""
    fields = {"format": FORMAT, "network": login.network, "password": login.password}
    fields |= {"secret": secret.hex()} | ({"security": "wpa3"} if login.is_wpa3 else {})
    # MicroPython would read an escaped emoji as two halves.
    return json.dumps(fields | _set_by_hand(former), ensure_ascii=False)


def _set_by_hand(text: str | None) -> dict[str, object]:
    try:
        return {name: one for name, one in json.loads(text or "").items() if name in _SET_BY_HAND}
    except (ValueError, AttributeError):
        return {}


def _fits(text: str, most: int) -> bool:
    try:
        return len(text.encode()) <= most
    except UnicodeEncodeError:  # half a character, or bytes that were not UTF-8
        return False
