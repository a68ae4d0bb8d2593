"""The firmware's `WirelessKey` and its carrier on CPython, with real datagrams on loopback."""

import secrets
import select
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from scorekey import pairing
from scorekey.radio.carrier import Carrier
from scorekey.radio.joining import UP
from scorekey.radio.wireless_key import WirelessKey
from shared_rules import datagrams
from wishkey.sim.simulated_key import PolledKey, power_on
from wishkey.wireless.endpoint import Address

if TYPE_CHECKING:
    from scorekey.radio.carrier import Chip

LOOPBACK, NETWORK = "127.0.0.1", "Loopback"


def radio_fields(secret: bytes, port: int = datagrams.PORT) -> dict[str, object]:
    """Return what a paired key has in its flash."""
    return {"format": pairing.FORMAT, "network": NETWORK, "secret": secret.hex(), "port": port}


def new_wireless_key(
    stored: dict[str, object],
    radio: dict[str, object],
    chip: "Chip",
    now_ms: int,
    model: str = "pico",
) -> tuple[WirelessKey, Carrier]:
    """Power on a key that has these settings and this pairing in its flash."""
    key = power_on(WirelessKey, stored, now_ms, model)
    return key, Carrier(key, pairing.Pairing(radio), chip, now_ms)


class FaultlessChip:
    """A radio that never fails. A subclass carries the datagrams."""

    def start(self, pairing: pairing.Pairing) -> None:
        pass

    def join(self, pairing: pairing.Pairing) -> None:
        pass

    def stop(self) -> None:
        pass

    def link(self) -> int:
        return UP

    def signal(self) -> int:
        return -50

    def power_save(self, enabled: bool) -> None:
        pass

    def entropy(self) -> bytes:
        return secrets.token_bytes(datagrams.NONCE)


class LoopbackChip(FaultlessChip):
    def __init__(self) -> None:
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._socket.bind((LOOPBACK, 0))
        self.port: int = self._socket.getsockname()[1]

    def close(self) -> None:
        self._socket.close()

    def host(self) -> str:
        return LOOPBACK

    def has_input(self) -> bool:
        return bool(select.select([self._socket], [], [], 0)[0])

    def receive(self) -> tuple[bytes, Address]:
        with suppress(OSError):  # on Windows, an earlier datagram's "port unreachable"
            return self._socket.recvfrom(datagrams.LARGEST + 1)
        return b"", (LOOPBACK, 0)

    def send(self, datagram: bytes, to: Address) -> None:
        with suppress(OSError):
            self._socket.sendto(datagram, to)


class SimulatedWirelessKey(PolledKey):
    """It knows the laptop only by its datagrams."""

    def __init__(
        self, key_id: str, secret: bytes, chip: LoopbackChip, now_ms: Callable[[], int]
    ) -> None:
        super().__init__(now_ms)
        radio = radio_fields(secret, chip.port)
        self.key, self._carrier = new_wireless_key({"id": key_id}, radio, chip, now_ms())

    def poll(self) -> None:
        now = self._now_ms()
        while self._carrier.has_input():
            self._carrier.receive(now)
        self.key.tick(now)
        while self._carrier.work(now, may_block=True):
            pass
