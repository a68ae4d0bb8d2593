"""The laptop's real table, link and radio carrier, on an emulated Pico W's network and clock."""

from collections.abc import Mapping
from ipaddress import IPv4Network
from pathlib import Path

from scorekey import settings
from shared_rules import datagrams
from tools.drivers.seeded_table import seeded_table
from tools.pico.access_point import LAPTOP_HOST
from tools.pico.pico_w import PicoW, pairing_file
from wishkey.link.switchboard import Switchboard
from wishkey.store.pairings import Pairing
from wishkey.table.tables import Tables
from wishkey.wireless.carrier import Carrier
from wishkey.wireless.endpoint import Address, Endpoint
from wishkey.wireless.radio_link import KEEP_ALIVE_MS
from wishkey.wireless.sockets import TICK_S

KEY_ID, SECRET, OWN = "k0123456789", bytes(range(datagrams.SECRET)), (LAPTOP_HOST, 50_000)


def paired(image: Path, files: Mapping[str, bytes], laptop: bool = False) -> PicoW:
    """Power on a paired key. Unless there is a `laptop` on its cable, it runs on cells."""
    named = {settings.FILE: f'{{"id": "{KEY_ID}"}}'.encode()}
    return PicoW(image, {**files, **named, **pairing_file(SECRET)}, laptop)


class RadioLaptop:
    """It answers at once, and the network has no latency."""

    def __init__(self, pico: PicoW) -> None:
        air, table = pico.access_point, seeded_table()
        self.tap = air.tap
        table.household.pairings.keep(Pairing(KEY_ID, SECRET, "Home", "{}:{}".format(*air.key)))
        self._pico, self._ticked_at = pico, 0.0
        self._carrier = Carrier(Switchboard(Tables(table), lambda: int(pico.now_ms)))
        self._endpoint = Endpoint(OWN, IPv4Network("127.0.0.0/8"), self._write)
        air.on_datagram = lambda datagram, _: self._carrier.receive(
            datagram, air.key, self._endpoint
        )
        pico.on_air = self._tick

    def _write(self, datagram: bytes, _: Address) -> None:
        self._pico.access_point.deliver(datagram, OWN)

    def _tick(self) -> None:
        if self._pico.now_ms - self._ticked_at >= 1000 * TICK_S:
            self._ticked_at = self._pico.now_ms
            self._carrier.tick([self._endpoint])


class RadioLine:
    """A session with the key and no table behind it, for a benchmark that makes its own views."""

    def __init__(self, pico: PicoW) -> None:
        self._pico, self._air, self._sent_at = pico, pico.access_point, 0.0
        self._end = datagrams.LaptopEnd(SECRET, lambda: int(pico.now_ms).to_bytes(datagrams.NONCE))
        self._air.on_datagram, pico.on_air = self._receive, self._keep_alive
        pico.wait_until(lambda: self._end.peer)

    def send(self, line: bytes) -> None:
        self._sent_at = self._pico.now_ms
        for datagram in self._end.send(line, OWN) or [self._end.call(OWN)]:
            self._air.deliver(datagram, OWN)

    def _keep_alive(self) -> None:
        if self._pico.now_ms - self._sent_at >= KEEP_ALIVE_MS:
            self.send(b"")

    def _receive(self, datagram: bytes, _: Address) -> None:
        if reply := self._end.receive(datagram, self._air.key, OWN)[1]:
            self._air.deliver(reply, OWN)
