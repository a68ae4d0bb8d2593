"""A key's status line, checked: nothing else in the app trusts what comes over a cable."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from shared_rules import wire
from shared_rules.scoring import RING
from wishkey.wish import tidy

_MOVE_NUMBERS = range(2**30)  # a board's small integers
WEAK_DBM = -80  # a signal this faint begins to lose datagrams


@dataclass(frozen=True)
class Radio:
    """A paired key's Wi-Fi status."""

    state: str
    network: str
    address: str | None  # as "host:port", once it has joined
    signal: int | None  # in dBm, likewise

    @property
    def is_weak(self) -> bool:
        return self.signal is not None and self.signal <= WEAK_DBM


@dataclass(frozen=True)
class Status:
    protocol: int
    id: str  # empty on a new key
    build: str
    view: list[int] | None  # the label of the view that the key holds
    counter: int
    gestures: int  # changes whenever the key is touched
    move: dict[str, Any] | None
    crash: str
    has_screen: bool
    knows: tuple[str, ...]  # what came after the first release
    radio: Radio | None = None  # on a paired key
    has_low_battery: bool = False
    is_cabled: bool = False  # a paired key that is playing by cable, with whichever laptop
    is_asleep: bool = False  # a paired key that sends no heartbeats by radio
    wants: tuple[str, int] | None = None  # a picture's id, and how many of its bytes have come

    @classmethod
    def parse(cls, protocol: int, body: dict[str, Any]) -> "Status":
        """Parse a status line. An invalid field counts as absent."""
        field = partial(_field, body)
        return cls(
            protocol=protocol,
            id=wire.usable_id(body.get("id")),
            build=tidy(field("build", "")[:40]),
            view=body["view"] if wire.is_label(body.get("view")) else None,
            counter=field("counter", 0) % RING,
            gestures=field("gestures", 0),
            move=_move(field("move", {})),
            crash=tidy(field("crash", "")[:200]),
            has_screen=field("screen", True),
            knows=tuple(word for word in field("knows", []) if isinstance(word, str)),
            radio=_radio(field("radio", {})),
            has_low_battery=body.get("battery") == "low",
            is_cabled=field("cabled", False),
            is_asleep=field("asleep", False),
            wants=_wants(body.get("wants")),
        )


def _field(fields: dict[str, Any], name: str, default: Any) -> Any:
    value = fields.get(name)
    return value if type(value) is type(default) else default


def _radio(fields: dict[str, Any]) -> Radio | None:
    if not (state := tidy(_field(fields, "state", "")[:20])):
        return None
    return Radio(
        state=state,
        network=tidy(_field(fields, "network", "")[:32]),
        address=tidy(_field(fields, "address", "")[:21]) or None,
        signal=_field(fields, "signal", 0) or None,
    )


def _wants(value: object) -> tuple[str, int] | None:
    match value:
        case [str(picture), int(at)] if at >= 0:
            return picture, at
    return None


def _move(fields: dict[str, Any]) -> dict[str, Any] | None:
    """Return a move that can be answered, without anything nested deeper than a move's facts."""
    if type(fields.get("n")) is not int or fields["n"] not in _MOVE_NUMBERS:
        return None
    return {name: value for name, value in fields.items() if _is_flat(value)}


def _is_flat(value: object) -> bool:
    parts = value if isinstance(value, list) else [value]
    return not any(isinstance(part, list | dict) for part in parts)
