"""What listeners send up beside the wish that is being shared. Nothing here is stored or scored."""

from collections import deque
from itertools import count
from typing import NamedTuple

from wishkey.engine.views import TableView
from wishkey.refusal import Refusal

REACTIONS = {"heart": "❤️", "laugh": "😂", "gasp": "😮"}
_APART_MS = 400  # between two of one sender's
_LASTS_MS = 3000
_MOST = 12  # on show at once


class Reaction(NamedTuple):
    number: int
    sender: int | str  # a seat, or a holder in the audience
    kind: str
    at_ms: int


class Reactions:
    def __init__(self) -> None:
        self._latest: deque[Reaction] = deque(maxlen=_MOST)
        self._numbers = count()

    def add(self, view: TableView | None, sender: int | str, kind: str, now_ms: int) -> bool:
        """Return whether it counts. One that comes too soon or too late is dropped in silence."""
        if kind not in REACTIONS:
            raise Refusal("bad_request")
        is_listening = view and view.speaker not in (None, sender)
        is_soon = any(
            one.sender == sender and now_ms - one.at_ms < _APART_MS for one in self._latest
        )
        if not is_listening or is_soon:
            return False
        self._latest.append(Reaction(next(self._numbers), sender, kind, now_ms))
        return True

    def on_show(self, now_ms: int) -> list[Reaction]:
        return [one for one in self._latest if now_ms - one.at_ms < _LASTS_MS]
