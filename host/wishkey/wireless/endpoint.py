"""The laptop's UDP endpoint on one network."""

from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

from shared_rules import datagrams

Address = tuple[str, int]


@dataclass(frozen=True)
class Endpoint:
    """`write` must not block, and may lose a datagram."""

    own: Address
    network: IPv4Network
    write: Callable[[bytes, Address], None]

    @property
    def broadcast_address(self) -> Address:
        return str(self.network.broadcast_address), datagrams.PORT

    def reaches(self, address: Address) -> bool:
        """Say whether an address is that of one host on this network."""
        host, network = IPv4Address(address[0]), self.network
        return network.network_address < host < network.broadcast_address

    def send(self, datagram: bytes, to: Address) -> None:
        if self.reaches(to):
            self.write(datagram, to)

    def broadcast(self, datagram: bytes) -> None:
        if not self.network.is_loopback:
            self.write(datagram, self.broadcast_address)


def parse_address(text: str | None) -> Address | None:
    """Read "host:port", or return None."""
    host, _, port = (text or "").rpartition(":")
    try:
        return (str(IPv4Address(host)), int(port)) if 0 < int(port) < 2**16 else None
    except ValueError:
        return None
