"""One run of the app, from start-up until it is killed: the real room, checked by referees."""

from collections.abc import Sequence
from functools import partial

from shared_rules import datagrams
from tools.soak.network import NETWORK, WifiNetwork
from tools.soak.referees import Referees
from tools.soak.wireless_board import WirelessBoard
from tools.soak.world import World
from wishkey.engine.moves import Move
from wishkey.room import Room
from wishkey.table.playing import play
from wishkey.table.seating import Holder
from wishkey.table.table import Table
from wishkey.wireless.carrier import Carrier
from wishkey.wireless.endpoint import Address, Endpoint


class Laptop(Room):
    def __init__(
        self,
        world: World,
        table: Table,
        referees: Referees,
        wifi: WifiNetwork,
        paired: Sequence[WirelessBoard],
    ) -> None:
        self._world, self._referees, self._wifi = world, referees, wifi
        super().__init__(table)
        for one in self.tables.all:
            referees.at(one).sees_restart(one)
        self.tables.on_change.insert(0, lambda one: referees.at(one).sees_announced(one))
        self.switchboard.play = self._play  # type: ignore[method-assign]
        self._carrier = Carrier(self.switchboard)
        self._paired = {board.pairing: board for board in paired}
        self._port = world.rng.randrange(50_000, 50_004)  # now and then that of the last run

    def now_ms(self) -> int:
        return self._world.now_ms

    def tick(self) -> None:
        station, endpoints = self._wifi.laptop, []
        arrived = station.arrived(self._port, self.now_ms())
        if station.host:
            own = station.host, self._port
            endpoints = [Endpoint(own, NETWORK, partial(self._write, own))]
        for datagram, sender in arrived:
            self._carrier.receive(datagram, sender, endpoints[0])
        self._carrier.tick(endpoints)
        super().tick()

    def _write(self, own: Address, datagram: bytes, to: Address) -> None:
        self._wifi.send(self._wifi.laptop, datagram, own, to)
        self._paired[datagrams.pairing_of(datagram)].sees_datagram(self.tables, datagram, to)

    def _play(self, holder: Holder, move: Move) -> None:
        table = self.tables.of(holder)
        with self._referees.at(table).watching(holder.id, move):
            play(table, holder, move)
