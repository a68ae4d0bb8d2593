"""What a key remembers: one versioned JSON file, replaced by rename."""

import json
import os

from scorekey import about
from shared_rules import house_rules
from shared_rules.scoring import RING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

FILE = "wishkey.json"
PAIRING_FILE = "radio.json"  # only on a paired key
VERSION = 1
SCREENS = ("ssd1306", "sh1106", "ssd1309")

# Each field's value on a new key, and the values it may take (None: any of the same type).
_FIELDS: "dict[str, tuple[Any, Any]]" = {
    "version": (VERSION, None),
    "id": ("", None),
    "steps_per_click": (4, (1, 2, 4)),
    "rest_level": (1, (0, 1)),
    "reversed": (False, None),
    "screen": ("ssd1306", SCREENS),
    "upside_down": (False, None),
    "language": ("en", None),
    "large": (False, None),
    "counter": (13, range(RING)),
}
_FIELDS.update({rule.name: (rule.default, rule.values) for rule in house_rules.for_scoring()})
_GPIO = {"rp2": range(30), "esp32": range(49)}


def complete(stored: "Any", model: "Mapping[str, Any]") -> "dict[str, Any]":
    """Return usable settings: missing or invalid fields get defaults, unknown ones stay."""
    own = {name: (default, None) for name, default in model["settings"].items()}
    settings = _completed(stored, dict(_FIELDS, **own))
    pins = {name: (gpio, _GPIO[model["chip"]]) for name, gpio in model["pins"].items()}
    settings["pins"] = _completed(settings.get("pins"), pins)
    return settings


def _completed(stored: "Any", fields: "dict[str, tuple[Any, Any]]") -> "dict[str, Any]":
    values = dict(stored) if isinstance(stored, dict) else {}
    for name, (default, allowed) in fields.items():
        value = values.get(name)
        if type(value) is not type(default) or (allowed and value not in allowed):
            values[name] = default
    return values


def parse(text: bytes, model: "Mapping[str, Any]") -> "dict[str, Any]":
    try:
        # An editor on Windows may have put a byte-order mark before the first brace.
        return complete(json.loads(text[max(0, text.find(b"{")) :]), model)
    except ValueError:
        return complete(None, model)


def load() -> "dict[str, Any]":
    model = about.read()["model"]
    try:
        with open(FILE, "rb") as file:
            return parse(file.read(), model)
    except OSError:
        return complete(None, model)


def save(settings: "dict[str, Any]") -> None:
    """Write the settings so that a power cut leaves either the old file or the new one."""
    if settings == load():  # flash wears, and stops the dial's interrupts
        return
    with open(FILE + ".new", "wb") as file:
        file.write(json.dumps(settings).encode())
    os.rename(FILE + ".new", FILE)
