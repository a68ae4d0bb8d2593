"""A UDP socket on one of the laptop's addresses, read on the selector loop."""

import asyncio
import errno
import socket
from collections.abc import Callable
from ipaddress import IPv4Interface

from shared_rules import datagrams
from wishkey.wireless.endpoint import Address, Endpoint

READ_AT_ONCE = 32  # before yielding to the event loop

# macOS says the first until the program is allowed on the Local Network; a firewall, the others.
_FORBIDDEN = (errno.EHOSTUNREACH, errno.EPERM, errno.EACCES)


class UdpSocket:
    """Bound to one address, so that it knows the source that its signatures must cover.

    asyncio's own transport would read one datagram a pass, and queue without limit.
    """

    def __init__(
        self,
        interface: IPv4Interface,
        on_datagram: Callable[[bytes, Address, Endpoint], None],
        add_noise: Callable[[bytes], list[bytes]],
    ) -> None:
        self.is_forbidden = False
        self._on_datagram, self._add_noise = on_datagram, add_noise
        self._loop = asyncio.get_running_loop()
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self._socket.setblocking(False)
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, True)
            self._socket.bind((str(interface.ip), 0))
        except OSError:
            self._socket.close()
            raise
        self.endpoint = Endpoint(self._socket.getsockname(), interface.network, self._write)
        self._loop.add_reader(self._socket, self._read)

    def close(self) -> None:
        self._loop.remove_reader(self._socket)
        self._socket.close()

    def _read(self) -> None:
        for _ in range(READ_AT_ONCE):
            try:
                datagram, sender = self._socket.recvfrom(datagrams.LARGEST + 1)
            except BlockingIOError:
                return
            # Windows reports here that an earlier datagram found nobody (WSAECONNRESET), or that
            # this one is too long (WSAEMSGSIZE). The socket is as good as before.
            except OSError:
                continue
            for one in self._add_noise(datagram):
                self._on_datagram(one, sender, self.endpoint)

    def _write(self, datagram: bytes, to: Address) -> None:
        is_forbidden = False
        try:
            for one in self._add_noise(datagram):
                self._socket.sendto(one, to)
        except OSError as error:  # a full queue, or a network that has gone: it is only lost
            is_forbidden = error.errno in _FORBIDDEN
        # One host is also unreachable when it is switched off.
        if to == self.endpoint.broadcast_address:
            self.is_forbidden = is_forbidden
