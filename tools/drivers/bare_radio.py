"""A paired key that is only its datagrams, on a real socket: the caller says what it says."""

import secrets
import select
import socket
from typing import Any

from shared_rules import datagrams, wire


class BareRadio:
    """`host` is its address. It listens on `bound`, which takes broadcasts if it is empty."""

    def __init__(
        self,
        key_id: str,
        secret: bytes,
        host: str = "127.0.0.1",
        bound: tuple[str, int] | None = None,
    ) -> None:
        self.id = key_id
        self.view: dict[str, Any] = {}
        self.arrivals = 0
        self.end = datagrams.KeyEnd(secret, lambda: secrets.token_bytes(datagrams.NONCE))
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.bind(bound or (host, 0))
        self.own = host, self._socket.getsockname()[1]

    @property
    def address(self) -> str:
        return f"{self.own[0]}:{self.own[1]}"

    def close(self) -> None:
        self._socket.close()

    def say(self, **fields: object) -> None:
        status = {"id": self.id, "view": self.view.get("view"), **fields}
        for datagram in self.end.send(wire.encode(wire.TO_LAPTOP, status), self.own):
            assert self.end.peer is not None
            self._socket.sendto(datagram, self.end.peer)

    def listen(self, seconds: float = 0) -> None:
        """Wait so long for a datagram, and take all that have come."""
        while select.select([self._socket], [], [], seconds)[0]:
            datagram, sender = self._socket.recvfrom(datagrams.LARGEST)
            line, reply = self.end.receive(datagram, sender, self.own)
            self.arrivals, seconds = self.arrivals + 1, 0
            if reply:
                self._socket.sendto(reply, sender)
            if message := wire.decode(wire.TO_KEY, line or b""):
                self.view = message[1]
