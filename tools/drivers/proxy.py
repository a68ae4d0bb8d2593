"""A proxy on loopback that can be slow, drop its connections, or go silent as Wi-Fi does."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Proxy:
    def __init__(self, address: str, round_trip_s: float) -> None:
        self._one_way_s = round_trip_s / 2
        self._port = urlsplit(address).port or 80
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        self._sockets: list[socket.socket] = []
        self._living: set[socket.socket] = set()
        self._is_silent = False
        threading.Thread(target=self._accept, daemon=True).start()

    def go_silent(self) -> None:
        """Let nothing pass, and close nothing."""
        self._is_silent = True
        self._living.clear()

    def come_back(self) -> None:
        """Carry new connections. Those that went silent stay so, as after a locked screen."""
        self._is_silent = False

    def drop(self) -> None:
        """Cut every connection, with whatever is on its way. New ones are carried."""
        living, self._living = self._living, set()
        for one in list(living):
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        for one in (self._listener, *self._sockets):
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)
            one.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                page, _ = self._listener.accept()
                self._sockets.append(page)
                if not self._is_silent:
                    laptop = socket.create_connection(("127.0.0.1", self._port))
                    self._sockets.append(laptop)
                    self._living |= {page, laptop}
                    for ends in ((page, laptop), (laptop, page)):
                        threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            while (data := source.recv(65536)) and source in self._living:
                time.sleep(self._one_way_s)
                sink.sendall(data)
            if source in self._living:
                sink.shutdown(socket.SHUT_WR)


@contextmanager
def proxy_to(address: str, round_trip_s: float = 0) -> Iterator[Proxy]:
    proxy = Proxy(address, round_trip_s)
    try:
        yield proxy
    finally:
        proxy.close()
