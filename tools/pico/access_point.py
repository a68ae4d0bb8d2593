"""A Wi-Fi network that is only memory, for one emulated Pico W. It takes any name and password.

Its addresses are loopback's, since a datagram's signature covers the address that it comes from.
"""

from collections.abc import Callable
from socket import inet_aton, inet_ntoa

from rp2040py.external.cyw43 import net
from rp2040py.external.cyw43.nat import GATEWAY_MAC, ArpResponder, DhcpServer

from shared_rules import datagrams
from tools.drivers.wire_tap import Tap
from wishkey.wireless.endpoint import Address

LAPTOP_HOST = "127.0.0.1"  # which is also the router


class AccessPoint:
    """`on_datagram` gets what the key sends, and where to. `tap` has the lines of both ways."""

    def __init__(self, host: str, to_board: Callable[[bytes], None]) -> None:
        self.key: Address = host, datagrams.PORT
        self.tap = Tap()
        self.on_datagram: Callable[[bytes, Address], None] = lambda datagram, to: None
        self._to_board, self._board_mac = to_board, b""
        router = inet_aton(LAPTOP_HOST)
        self._arp = ArpResponder(gateway_ip=router)
        self._dhcp = DhcpServer(
            guest_ip=inet_aton(host), gateway_ip=router, subnet_mask=inet_aton("255.0.0.0")
        )

    def deliver(self, datagram: bytes, sender: Address) -> None:
        if self._board_mac:
            self.tap.to_key(_payload(datagram))
            hosts = inet_aton(sender[0]), inet_aton(self.key[0])
            udp = net.pack_udp(*hosts, sender[1], self.key[1], datagram)
            packet = net.pack_ipv4(*hosts, net.IP_PROTO_UDP, udp)
            self._to_board(
                net.pack_ethernet(self._board_mac, GATEWAY_MAC, net.ETHERTYPE_IPV4, packet)
            )

    # What rp2040py's model of the chip calls

    def handle_outbound_ethernet_frame(self, data: bytes) -> None:
        frame = net.parse_ethernet(data)
        if frame is None:
            return
        self._board_mac = frame.src_mac
        if answer := self._arp.maybe_handle(frame) or self._dhcp.maybe_handle(frame):
            self._to_board(answer)
        elif frame.ethertype == net.ETHERTYPE_IPV4 and (packet := net.parse_ipv4(frame.payload)):
            udp = net.parse_udp(packet.payload) if packet.proto == net.IP_PROTO_UDP else None
            if udp and udp.src_port == self.key[1]:  # not the board's own mDNS
                self.tap.to_laptop(_payload(udp.payload))
                self.on_datagram(udp.payload, (inet_ntoa(packet.dst_ip), udp.dst_port))

    def reset(self) -> None:
        self._board_mac = b""


def _payload(datagram: bytes) -> bytes:
    return datagram[datagrams._HEAD_SIZE : -datagrams._MAC_SIZE]
