"""The laptop's end of the radio conversation with one key, which gives way to that key's cable."""

import secrets
from collections.abc import Sequence

from shared_rules import datagrams, wire
from wishkey.link.link import QUIET_MS, Link
from wishkey.link.status import Status
from wishkey.link.switchboard import Switchboard
from wishkey.store.pairings import Pairing
from wishkey.table.seating import Kind
from wishkey.wireless.endpoint import Address, Endpoint, parse_address

CALL_MS = 1000  # between two calls
KEEP_ALIVE_MS = 900  # a key that is awake may count on a line each second
POLL_MS = 4000  # a sleeping key speaks only when spoken to, and misses its laptop after 5 s
POLL_AGAIN_MS = 250  # a dozing radio takes up to 200 ms to hear


class RadioLink(Link):
    """One link outlives outages, since only a new link asks for a seat."""

    is_cable = False

    def __init__(self, switchboard: Switchboard, pairing: Pairing) -> None:
        super().__init__(f"wi-fi {pairing.key_id}", Kind.KEY, self._transmit)
        self.pairing = pairing
        self.end = datagrams.LaptopEnd(pairing.secret, lambda: secrets.token_bytes(datagrams.NONCE))
        self.called_at = switchboard.now_ms() - CALL_MS
        self.noted_address: str | None = None  # that the store was last offered
        self._switchboard, self._now_ms = switchboard, switchboard.now_ms
        self._heard: tuple[int, Endpoint] | None = None  # when and where, last
        self._held_back: bytes | None = None  # the newest line, while a cable wins
        self._transmitted_at = 0
        self._is_asleep = self._is_cabled = False  # as its last datagram said
        self._own_cable_at: int | None = None  # when the key was last on a cable of this laptop's
        switchboard.links.append(self)

    @property
    def is_heard(self) -> bool:
        """Say whether its datagrams arrive, even if a cable wins."""
        return self._was_heard_within(QUIET_MS + self._is_asleep * POLL_MS)

    def is_quiet(self, now_ms: int) -> bool:
        is_silent = super().is_quiet(now_ms - self._is_asleep * POLL_MS)
        # From the cable's very first line, which would otherwise be taken for a copied key's.
        return is_silent or self._cable(now_ms) is not None or self._plays_elsewhere(now_ms)

    def receive(self, datagram: bytes, sender: Address, endpoint: Endpoint) -> None:
        line, reply = self.end.receive(datagram, sender, endpoint.own)
        if reply and not self.is_heard:  # a late or replayed answer must not end a working session
            endpoint.send(reply, sender)
        if line and (status := self.own_status(line)):
            if not self.is_heard and status.view is None and not status.crash:
                self.holder, self.has_had_holder = None, False  # switching on is asking to join
            self._heard, self._held_back = (self._now_ms(), endpoint), line
            self._is_asleep, self._is_cabled = status.is_asleep, status.is_cabled
            self._give_way_or_take_over()

    def own_status(self, line: bytes) -> Status | None:
        """Read a line, if it is this key's and no second line is appended to it."""
        is_one_line = line.find(b"\n") == len(line) - 1
        message = wire.decode(wire.TO_LAPTOP, line) if is_one_line else None
        status = Status.parse(*message) if message else None
        return status if status and status.id == self.pairing.key_id else None

    def tick(self) -> None:
        if not self.is_heard:
            self._held_back = None
        self._give_way_or_take_over()
        if self._now_ms() - self._transmitted_at >= self._keep_alive_ms():
            self._transmit(b"")

    def call(self, endpoints: Sequence[Endpoint]) -> None:
        self.called_at = self._now_ms()
        self.end.note_unanswered()
        known = self.end.peer, parse_address(self.pairing.address)
        for endpoint in endpoints:
            call = self.end.call(endpoint.own)
            for address in dict.fromkeys(filter(None, known)):
                endpoint.send(call, address)
            endpoint.broadcast(call)

    def _was_heard_within(self, ms: int) -> bool:
        return self._heard is not None and self._now_ms() - self._heard[0] <= ms

    def _keep_alive_ms(self) -> int:
        if not (self._is_asleep and self._heard):
            return KEEP_ALIVE_MS
        has_answered = self._heard[0] >= self._transmitted_at
        return POLL_MS if has_answered and self.is_current else POLL_AGAIN_MS

    def _transmit(self, line: bytes) -> None:
        # After a silence its address may be another's, who must not be sent its views.
        if not self._was_heard_within(QUIET_MS):
            line = b""  # a sleeping key answers this, and is then sent the view again
        if self._heard and self.is_heard and self.end.peer:
            self._transmitted_at, endpoint = self._now_ms(), self._heard[1]
            for datagram in self.end.send(line, endpoint.own):
                endpoint.send(datagram, self.end.peer)

    def _give_way_or_take_over(self) -> None:
        if cable := self._cable(self._now_ms()):
            # Pulling the cable asks for no seat, and lets no move count that it has refused.
            self.has_had_holder, self.refusals = True, cable.refusals
            self._own_cable_at = self._now_ms()
        elif line := self._held_back:
            self._held_back = None
            if not self._plays_elsewhere(self._now_ms()):
                self._switchboard.hear(self, line)

    def _plays_elsewhere(self, now_ms: int) -> bool:
        """Say whether it is on another laptop's cable. A key is slow to notice ours pulled."""
        was_ours = self._own_cable_at is not None and now_ms - self._own_cable_at <= QUIET_MS
        return self._is_cabled and not was_ours

    def _cable(self, now_ms: int) -> Link | None:
        for link in self._switchboard.links:
            is_cable = link.kind is Kind.KEY and link.is_cable
            is_same_key = link.status and link.status.id == self.pairing.key_id
            if is_cable and is_same_key and not link.is_quiet(now_ms):
                return link
        return None
