"""Every paired key's conversation, with no I/O or clock: it is given endpoints and datagrams."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from shared_rules import datagrams
from wishkey.link.switchboard import Switchboard
from wishkey.store.errors import StorageRefusal
from wishkey.wireless.endpoint import Address, Endpoint
from wishkey.wireless.radio_link import CALL_MS, RadioLink

# A key hears the calls to all the others too, and its socket queues only four datagrams.
_CALL_GAP_MS = 100
_CALLS_AT_ONCE = 2


class Carrier:
    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard, self._pairings = switchboard, switchboard.tables.household.pairings
        self.keys: dict[bytes, RadioLink] = {}  # by the name in their datagrams
        self._called_at = -CALL_MS

    @property
    def heard(self) -> set[str]:
        """Return the ids of the keys that are heard by radio, also where a cable wins."""
        return {key.pairing.key_id for key in self.keys.values() if key.is_heard}

    def receive(self, datagram: bytes, sender: Address, endpoint: Endpoint) -> None:
        """Junk costs a look-up, a forgery one signature, and neither is remembered or answered."""
        key = self.keys.get(datagrams.pairing_of(datagram))
        if key and endpoint.reaches(sender):
            key.receive(datagram, sender, endpoint)

    def tick(self, endpoints: Sequence[Endpoint]) -> None:
        self.follow_pairings()
        for key in self.keys.values():
            key.tick()
            self._note_heard(key)
        if endpoints:
            self._call(endpoints)

    def follow_pairings(self) -> None:
        try:
            stored = [*self._pairings.proposed.values(), *self._pairings.by_id.values()]
        except StorageRefusal:
            return  # those that are known play on
        wanted = {(one.key_id, one.secret): one for one in stored}
        for name, key in list(self.keys.items()):
            if pairing := wanted.pop((key.pairing.key_id, key.pairing.secret), None):
                key.pairing = pairing
            else:
                self._switchboard.detach(self.keys.pop(name))
        for pairing in wanted.values():
            key = RadioLink(self._switchboard, pairing)
            self.keys[key.end.pairing] = key

    def close(self) -> None:
        while self.keys:
            self._switchboard.detach(self.keys.popitem()[1])

    def _note_heard(self, key: RadioLink) -> None:
        """Keep the pairing that a key has, and its address, for networks with no broadcasts."""
        peer = key.end.peer
        address = f"{peer[0]}:{peer[1]}" if peer and key.is_heard else None
        if address and address != key.noted_address:
            key.noted_address, pairing = address, replace(key.pairing, address=address)
            with suppress(StorageRefusal):
                if pairing != self._pairings.by_id.get(pairing.key_id):
                    self._pairings.keep(pairing)

    def _call(self, endpoints: Sequence[Endpoint]) -> None:
        now, heard = self._switchboard.now_ms(), self.heard
        silent = [key for key in self.keys.values() if key.pairing.key_id not in heard]
        due = sorted(
            (key for key in silent if now - key.called_at >= CALL_MS), key=lambda key: key.called_at
        )
        for key in due[: min(_CALLS_AT_ONCE, (now - self._called_at) // _CALL_GAP_MS)]:
            self._called_at = now
            key.call(endpoints)
