"""A paired key's link by radio, which gives way to the same key's cable."""

from shared_rules import wire
from wishkey.link.link import Link, Sink
from wishkey.link.status import Status
from wishkey.link.switchboard import Switchboard
from wishkey.table.seating import Kind

NAME_START = "wi-fi "


class RadioLink(Link):
    """One link outlives outages, since only a new link asks for a seat."""

    def __init__(self, switchboard: Switchboard, key_id: str, write: Sink) -> None:
        super().__init__(NAME_START + key_id, Kind.KEY, write)
        self._switchboard, self._key_id = switchboard, key_id
        self._held_back: bytes | None = None  # the newest line, while a cable wins
        switchboard.links.append(self)

    def is_quiet(self, now_ms: int) -> bool:
        # From the cable's very first line, which would otherwise be taken for a copied key's.
        return super().is_quiet(now_ms) or self._cable(now_ms) is not None

    def own_status(self, line: bytes) -> Status | None:
        """Read a line, if it is this key's and no second line is appended to it."""
        is_one_line = line.find(b"\n") == len(line) - 1
        message = wire.decode(wire.TO_LAPTOP, line) if is_one_line else None
        status = Status.parse(*message) if message else None
        return status if status and status.id == self._key_id else None

    def take(self, line: bytes, status: Status, after_silence: bool) -> None:
        if after_silence and status.view is None and not status.crash:
            self.holder, self.has_had_holder = None, False  # switching on is asking to join
        self._held_back = line
        self.give_way_or_take_over()

    def give_way_or_take_over(self) -> None:
        if cable := self._cable(self._switchboard.now_ms()):
            # Pulling the cable asks for no seat, and lets no move count that it has refused.
            self.has_had_holder, self.refusals = True, cable.refusals
        elif line := self._held_back:
            self._held_back = None
            self._switchboard.hear(self, line)

    def fall_silent(self) -> None:
        self._held_back = None

    def _cable(self, now_ms: int) -> Link | None:
        for link in self._switchboard.links:
            is_same_key = link.status and link.status.id == self._key_id and link.kind is Kind.KEY
            if is_same_key and not isinstance(link, RadioLink) and not link.is_quiet(now_ms):
                return link
        return None
