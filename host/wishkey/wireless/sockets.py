"""Keeps a socket on each of the laptop's networks, for as long as any key is paired."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Interface

from wishkey.link.switchboard import Switchboard
from wishkey.wireless import networks
from wishkey.wireless.carrier import Carrier
from wishkey.wireless.udp_socket import UdpSocket

log = logging.getLogger(__name__)

TICK_S = 0.05
SCAN_S = 2.0


class Wireless:
    """`only` is the one address to use, by default WISHKEY_LAN_ADDRESS or else every one.

    `add_noise` may put noise on both directions: it returns what becomes of a datagram.
    """

    def __init__(
        self,
        switchboard: Switchboard,
        only: str | None = None,
        add_noise: Callable[[bytes], list[bytes]] = lambda datagram: [datagram],
    ) -> None:
        self.carrier = Carrier(switchboard)
        self._only, self._add_noise = only or os.environ.get("WISHKEY_LAN_ADDRESS"), add_noise
        self._sockets: dict[IPv4Interface, UdpSocket] = {}
        self._scanned_at: float | None = None

    def is_heard(self, key_id: str) -> bool:
        self.carrier.follow_pairings()  # not under a secret that has just been replaced
        return key_id in self.carrier.heard

    @property
    def trouble(self) -> str | None:
        """Name the refusal that says why no key can be called."""
        if self._scanned_at is None or self.carrier.heard:
            return None
        if not self._sockets:
            return "wifi_offline"
        is_forbidden = all(one.is_forbidden for one in self._sockets.values())
        return "wifi_forbidden" if is_forbidden else None

    async def watch(self) -> None:
        try:
            while True:
                self.tick()
                if not self.carrier.keys:
                    self._close()
                elif self._scanned_at is None or time.monotonic() - self._scanned_at >= SCAN_S:
                    with suppress(OSError):  # an adapter came or went meanwhile
                        self._use(await asyncio.to_thread(networks.interfaces, self._only))
                    self._scanned_at = time.monotonic()
                await asyncio.sleep(TICK_S)
        finally:
            self._close()
            self.carrier.close()

    def tick(self) -> None:
        """`watch` does this by itself, but too seldom for a demo's skipping clock."""
        self.carrier.tick([one.endpoint for one in self._sockets.values()])

    def _close(self) -> None:
        self._use(set())
        self._scanned_at = None

    def _use(self, interfaces: set[IPv4Interface]) -> None:
        for interface in self._sockets.keys() - interfaces:
            self._sockets.pop(interface).close()
        for interface in interfaces - self._sockets.keys():
            with suppress(OSError):  # Windows lists the addresses of adapters that are down
                self._sockets[interface] = UdpSocket(
                    interface, self.carrier.receive, self._add_noise
                )
                log.info("calling paired keys on %s", interface)
