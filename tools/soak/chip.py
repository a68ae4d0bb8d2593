"""A key's radio chip on the soak's network, with the real driver's quirks."""

from collections import deque

from scorekey.pairing import Pairing
from scorekey.radio.joining import BUSY, IDLE, NOT_FOUND, UP
from shared_rules import datagrams
from tools.soak.network import Station, WifiNetwork
from tools.soak.world import World
from wishkey.sim.wireless_key import FaultlessChip
from wishkey.wireless.endpoint import Address

_JOINING_MS = 800


class Chip(FaultlessChip):
    """It never joins again by itself."""

    def __init__(self, world: World, wifi: WifiNetwork, station: Station) -> None:
        self._world, self._wifi, self._station = world, wifi, station
        self._link, self._asked_at, self._joined_in = IDLE, 0, 0
        self._queue: deque[tuple[bytes, Address]] = deque()

    @property
    def has_joined(self) -> bool:
        return self.link() == UP

    def join(self, pairing: Pairing) -> None:
        self._link, self._asked_at = BUSY, self._world.now_ms

    def link(self) -> int:
        wifi = self._wifi
        if self._link == BUSY and self._world.now_ms - self._asked_at >= _JOINING_MS:
            self._link, self._joined_in = UP if wifi.is_up else NOT_FOUND, wifi.restarts
        elif self._link == UP and self._joined_in != wifi.restarts:
            self._link = IDLE
        return self._link

    def host(self) -> str:
        return self._station.host or "0.0.0.0"

    def has_input(self) -> bool:
        self._queue += self._station.arrived(datagrams.PORT, self._world.now_ms)
        return bool(self._queue)

    def receive(self) -> tuple[bytes, Address]:
        return self._queue.popleft()

    def send(self, datagram: bytes, to: Address) -> None:
        if self.has_joined:
            self._wifi.send(self._station, datagram, (self.host(), datagrams.PORT), to)
