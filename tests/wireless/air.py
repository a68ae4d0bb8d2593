"""A network that is only memory, with laptops on it, and keys for which the test speaks."""

import secrets
from collections import deque
from ipaddress import IPv4Network

from shared_rules import datagrams, wire
from tests.link.conftest import Line, StillRoom
from tools.drivers.seeded_table import seeded_table
from tools.drivers.wire_tap import Tap
from wishkey.store.pairings import Pairing
from wishkey.table.seating import Holder, Kind
from wishkey.wireless.carrier import Carrier
from wishkey.wireless.endpoint import Endpoint

NETWORK = IPv4Network("192.0.2.0/24")
EVERYONE = ("192.0.2.255", datagrams.PORT)


class Air:
    def __init__(self):
        self.laptops, self.keys = [], []
        self.log = []  # every datagram, as (datagram, sender, to)
        self._in_flight, self._hosts = deque(), iter(NETWORK.hosts())

    def new_address(self, port=datagrams.PORT):
        return str(next(self._hosts)), port

    def send(self, datagram, sender, to):
        self.log.append((datagram, sender, to))
        self._in_flight.append(self.log[-1])

    def settle(self):
        while self._in_flight:
            datagram, sender, to = self._in_flight.popleft()
            for laptop in self.laptops:
                if to == laptop.endpoint.own:
                    laptop.carrier.receive(datagram, sender, laptop.endpoint)
            for key in self.keys:
                if key.is_on and to in (key.address, EVERYONE):
                    key.receive(datagram, sender)

    def wait(self, ms):
        """Let time pass, with each key's heartbeat."""
        for step in range(1, ms // 100 + 1):
            for laptop in self.laptops:
                laptop.skipped_ms += 100
                laptop.carrier.tick([laptop.endpoint])
            self.settle()
            if step % 5 == 0:
                for key in self.keys:
                    key.say()


class Laptop(StillRoom):
    def __init__(self, air, table=None):
        super().__init__(table or seeded_table())
        self.air, self.carrier = air, Carrier(self.switchboard)
        self.move_house()
        air.laptops.append(self)

    def move_house(self):
        own = self.air.new_address(50000)
        self.endpoint = Endpoint(
            own, NETWORK, lambda datagram, to: self.air.send(datagram, own, to)
        )

    def pair(self, key_id):
        key = Key(self.air, key_id, secrets.token_bytes(datagrams.SECRET))
        self.table.household.pairings.keep(Pairing(key_id, key.secret, "Home"))
        return key

    @property
    def seated(self):
        return [seat.holder.id for seat in self.table.seating.seats]


class Key:
    def __init__(self, air, key_id, secret):
        self.air, self.id, self.secret = air, key_id, secret
        self.holder, self.address = Holder(Kind.KEY, key_id), air.new_address()
        self.cable = None
        self.switch_on()
        air.keys.append(self)

    def switch_on(self):
        self.end = datagrams.KeyEnd(self.secret, lambda: secrets.token_bytes(datagrams.NONCE))
        self.tap, self.is_on = Tap(), True

    def plug_into(self, laptop):
        self.cable = Line(laptop, self.id)
        self.cable.tap, self.cable.link._write = self.tap, self.tap.to_key

    def pull_cable(self):
        self.cable.room.switchboard.detach(self.cable.link)
        self.cable = None

    @property
    def view(self):
        return self.tap.views[-1]

    def receive(self, datagram, sender):
        line, reply = self.end.receive(datagram, sender, self.address)
        self.tap.to_key(line or b"")
        if reply:
            self.air.send(reply, self.address, sender)

    def status(self, **fields):
        held = self.view["view"] if self.tap.views else None
        return wire.encode(wire.TO_LAPTOP, {"id": self.id, "view": held, **fields})

    def moving(self, kind, n=1):
        return self.status(move={"do": kind, "turn": self.view["turn"], "n": n})

    def say(self, line=None):
        line = line or self.status()
        if self.cable:
            self.cable.send(line)
        for datagram in self.end.send(line, self.address) if self.is_on else ():
            self.air.send(datagram, self.address, self.end.peer)
        self.air.settle()
