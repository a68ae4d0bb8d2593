"""Stands in for the Pico W's `socket` on the unix port, whose own has raw addresses.

It is real UDP, bound to the address that the stand-in `network` gives, and never off loopback.
"""

import io
import select

import network
import usocket  # type: ignore[import-not-found]  # the built-in module's other name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

AF_INET, SOCK_DGRAM = usocket.AF_INET, usocket.SOCK_DGRAM
SOL_SOCKET, SO_REUSEADDR = usocket.SOL_SOCKET, usocket.SO_REUSEADDR

_POLL, _EINVAL, _EHOSTUNREACH = 3, 22, 113


class socket(io.IOBase):
    def __init__(self, family: int, kind: int) -> None:
        self._port = 0
        self._host: str | None = None
        self._real: Any = None

    def setblocking(self, blocks: bool) -> None:
        assert not blocks

    def setsockopt(self, level: int, option: int, value: int) -> None:
        pass

    def bind(self, address: tuple[str, int]) -> None:
        self._port = address[1]

    def close(self) -> None:
        if self._real:
            self._real.close()
        self._real = self._host = None

    def ioctl(self, request: int, _flags: int) -> int:
        """Answer `select.poll`."""
        if request != _POLL:
            return -_EINVAL
        return select.POLLIN if self._follow_network() and self._poller.poll(0) else 0

    def recvfrom(self, most: int) -> tuple[bytes, tuple[str, int]]:
        datagram, raw = self._real.recvfrom(most)
        _, host, port = usocket.sockaddr(raw)
        return datagram, (usocket.inet_ntop(AF_INET, host), port)

    def sendto(self, datagram: bytes, to: tuple[str, int]) -> None:
        if not self._follow_network():
            raise OSError(_EHOSTUNREACH)
        self._real.sendto(datagram, _raw(*to))

    def _follow_network(self) -> bool:
        host = network.reachable_host()
        if host != self._host:
            self.close()
            if host:
                self._real = usocket.socket(AF_INET, SOCK_DGRAM)
                self._real.bind(_raw(host, self._port))
                self._real.setblocking(False)
                self._poller = select.poll()
                self._poller.register(self._real, select.POLLIN)
            self._host = host
        return host is not None


def _raw(host: str, port: int) -> "Any":
    if not host.startswith("127."):
        raise OSError(_EHOSTUNREACH)
    return usocket.getaddrinfo(host, port, AF_INET, SOCK_DGRAM)[0][-1]
