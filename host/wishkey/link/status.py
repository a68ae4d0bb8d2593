"""A key's status line, checked: nothing else in the app trusts what comes over a cable."""

import re
from dataclasses import dataclass
from typing import Any

from shared_rules.scoring import RING
from wishkey.wish import tidy

_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")


@dataclass(frozen=True)
class Status:
    protocol: int
    id: str  # empty on a new key
    build: str
    view: object  # the label of the view that the key holds
    counter: int
    gestures: int  # changes whenever the key is touched
    move: dict[str, Any] | None
    crash: str
    has_screen: bool

    @classmethod
    def parse(cls, protocol: int, body: dict[str, Any]) -> "Status":
        """Read what makes sense in a line. A field that does not counts as absent."""

        def field(name: str, default: Any) -> Any:
            value = body.get(name)
            return value if type(value) is type(default) else default

        return cls(
            protocol=protocol,
            id=field("id", "") if _ID.fullmatch(field("id", "")) else "",
            build=tidy(field("build", "")[:40]),
            view=body.get("view"),
            counter=field("counter", 0) % RING,
            gestures=field("gestures", 0),
            move=field("move", {}) or None,
            crash=tidy(field("crash", "")[:200]),
            has_screen=field("screen", True),
        )
