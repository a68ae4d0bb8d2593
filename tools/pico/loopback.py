"""An emulated Pico W's place on its network as a socket on loopback, for the real laptop app."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address

from shared_rules import datagrams
from tools.pico.pico_w import PicoW
from wishkey.wireless.endpoint import Address


@contextmanager
def on_loopback(pico: PicoW) -> Iterator[None]:
    """Carry datagrams whenever the Pico's time passes."""
    access_point = pico.access_point
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as bridge:
        bridge.bind(_confined(access_point.key))
        bridge.setblocking(False)

        def send(datagram: bytes, to: Address) -> None:
            bridge.sendto(datagram, _confined(to))

        def receive() -> None:
            with suppress(BlockingIOError):
                access_point.deliver(*bridge.recvfrom(datagrams.LARGEST))

        access_point.on_datagram, pico.on_air = send, receive
        try:
            yield
        finally:
            access_point.on_datagram, pico.on_air = lambda datagram, to: None, lambda: None


def _confined(address: Address) -> Address:
    if not IPv4Address(address[0]).is_loopback:
        raise ValueError(f"{address[0]} is not loopback")
    return address
