"""A simulated Wi-Fi network, which loses, delays and repeats datagrams, and changes addresses."""

from collections import deque
from heapq import heappop, heappush
from ipaddress import IPv4Network
from itertools import count

from tools.soak.world import World
from wishkey.wireless.endpoint import Address

NETWORK = IPv4Network("192.0.2.0/28")  # so small that an address soon goes to someone else
LATEST_MS = 500

_EVERYONE = str(NETWORK.broadcast_address)
_RECORDED = 200


class Station:
    """Whatever is on the network: the laptop, or a key."""

    def __init__(self, wifi: "WifiNetwork") -> None:
        self.host: str | None = None  # None while it is off the network
        self.left_at: dict[str, int] = {}  # each address that it has had
        self.noise = 0.0  # the chance that a datagram to or from it is spoilt
        self.upset_at = 0  # when the last that went wrong for it was over
        self.in_flight: list[tuple[int, int, bytes, Address, Address]] = []  # by when each is due
        wifi.stations.append(self)
        wifi.lease(self)

    def arrived(self, port: int, now_ms: int) -> list[tuple[bytes, Address]]:
        found = []
        while self.in_flight and self.in_flight[0][0] <= now_ms:
            _, _, datagram, sender, to = heappop(self.in_flight)
            if self.host and to in ((self.host, port), (_EVERYONE, port)):
                found.append((datagram, sender))
        return found


class WifiNetwork:
    def __init__(self, world: World) -> None:
        self.stations: list[Station] = []
        self.is_up, self.restarts = True, 0
        self._world, self._order = world, count()
        self._recorded: deque[tuple[bytes, Address, Address]] = deque(maxlen=_RECORDED)
        self.laptop = Station(self)

    def lease(self, station: Station) -> None:
        """Give a station another address, if the router is on."""
        taken = {one.host for one in self.stations}
        free = [host for host in map(str, NETWORK.hosts()) if host not in taken]
        if station.host:
            station.left_at[station.host] = self._world.now_ms
        station.host = self._world.rng.choice(free) if self.is_up else None
        station.upset_at = max(station.upset_at, self._world.now_ms)

    def switch_router(self, is_on: bool) -> None:
        if is_on == self.is_up:
            return
        self.is_up, self.restarts = is_on, self.restarts + (not is_on)
        for station in self.stations:
            self.lease(station)

    def send(self, source: Station, datagram: bytes, sender: Address, to: Address) -> None:
        if source.host != sender[0]:
            return
        self._recorded.append((datagram, sender, to))
        for station in self._listeners(to):
            worst = max(source, station, key=lambda one: one.noise)
            is_spoilt = worst.noise and self._world.slips(worst.noise)
            for delay_ms in self._spoil(worst) if is_spoilt else (0,):
                self._carry(station, delay_ms, datagram, sender, to)

    def replay(self) -> None:
        """Play a recording of the last few seconds, under the senders' own addresses."""
        for datagram, sender, to in self._recorded:
            # One that never arrived is only late, and rightly draws a reply to the old address.
            for station in self.stations:
                if sender[0] in station.left_at:
                    station.left_at[sender[0]] = self._world.now_ms
            for station in self._listeners(to):
                self._carry(station, 0, datagram, sender, to)

    def _listeners(self, to: Address) -> list[Station]:
        return [one for one in self.stations if one.host and to[0] in (one.host, _EVERYONE)]

    def _spoil(self, station: Station) -> tuple[int, ...]:
        """Return after how long each copy arrives. Later datagrams overtake a late one."""
        late_ms = self._world.rng.randint(1, LATEST_MS)
        fates = {"lost": (), "late": (late_ms,), "doubled": (0, late_ms)}
        fate = self._world.rng.choices(list(fates), (4, 4, 1))[0]
        self._world.tally[f"datagrams {fate}"] += 1
        station.upset_at = max(station.upset_at, self._world.now_ms + late_ms)
        return fates[fate]

    def _carry(
        self, station: Station, delay_ms: int, datagram: bytes, sender: Address, to: Address
    ) -> None:
        due = self._world.now_ms + delay_ms
        heappush(station.in_flight, (due, next(self._order), datagram, sender, to))
