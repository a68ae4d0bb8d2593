"""The laptop's end of the radio conversation with one key."""

import secrets
from collections.abc import Sequence

from shared_rules import datagrams
from wishkey.link.link import QUIET_MS
from wishkey.link.switchboard import Switchboard
from wishkey.store.pairings import Pairing
from wishkey.wireless.endpoint import Address, Endpoint, parse_address
from wishkey.wireless.radio_link import RadioLink

CALL_MS = 1000  # between two calls
KEEP_ALIVE_MS = 900  # a key may count on a line each second


class PairedKey:
    def __init__(self, switchboard: Switchboard, pairing: Pairing) -> None:
        self.pairing = pairing
        self.end = datagrams.LaptopEnd(pairing.secret, lambda: secrets.token_bytes(datagrams.NONCE))
        self.link = RadioLink(switchboard, pairing.key_id, self._send)
        self.called_at = switchboard.now_ms() - CALL_MS
        self._now_ms = switchboard.now_ms
        self._heard: tuple[int, Endpoint] | None = None  # when and where, last
        self._sent_at = 0

    @property
    def is_heard(self) -> bool:
        return self._heard is not None and self._now_ms() - self._heard[0] <= QUIET_MS

    @property
    def address(self) -> str | None:
        """Return where it is being heard."""
        peer = self.end.peer
        return f"{peer[0]}:{peer[1]}" if peer and self.is_heard else None

    def receive(self, datagram: bytes, sender: Address, endpoint: Endpoint) -> None:
        line, reply = self.end.receive(datagram, sender, endpoint.own)
        if reply and not self.is_heard:  # a late or replayed answer must not end a working session
            endpoint.send(reply, sender)
        if line and (status := self.link.own_status(line)):
            after_silence, self._heard = not self.is_heard, (self._now_ms(), endpoint)
            self.link.take(line, status, after_silence)

    def tick(self) -> None:
        if not self.is_heard:
            self.link.fall_silent()
        self.link.give_way_or_take_over()
        if self._now_ms() - self._sent_at >= KEEP_ALIVE_MS:
            self._send(b"")

    def call(self, endpoints: Sequence[Endpoint]) -> None:
        self.called_at = self._now_ms()
        self.end.note_unanswered()
        known = self.end.peer, parse_address(self.pairing.address)
        for endpoint in endpoints:
            call = self.end.call(endpoint.own)
            for address in dict.fromkeys(filter(None, known)):
                endpoint.send(call, address)
            endpoint.broadcast(call)

    def _send(self, line: bytes) -> None:
        # After a silence its address may be another's, who must not be sent its views.
        if self._heard and self.is_heard and self.end.peer:
            self._sent_at, endpoint = self._now_ms(), self._heard[1]
            for datagram in self.end.send(line, endpoint.own):
                endpoint.send(datagram, self.end.peer)
