"""The Wi-Fi radio, and the key's one UDP socket. Any method may raise."""

import os
import select
import socket
from time import ticks_us  # type: ignore[attr-defined]

import network

from scorekey.radio.joining import BUSY, IDLE
from shared_rules import datagrams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.pairing import Pairing
    from shared_rules.datagrams import Address


class RadioChip:
    """Each chip's `Radio` fills in the last three methods, and adds `has_low_battery`."""

    def __init__(self) -> None:
        self._wlan = network.WLAN(network.STA_IF)
        self._socket: socket.socket | None = None
        self._to_join: Pairing | None = None

    def is_on(self) -> bool:
        """Say whether it runs, as it still does after a soft reset."""
        return bool(self._wlan.active())

    def start(self, pairing: "Pairing") -> None:
        """Start afresh, and listen. This blocks for most of a second."""
        if self._socket:
            self.stop()
        if pairing.country:
            network.country(pairing.country)
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        # After a soft reset, the socket from before may still hold the port.
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._socket.bind(("0.0.0.0", pairing.port))
        readable = select.poll()
        readable.register(self._socket, select.POLLIN)
        self._readable = readable.ipoll  # type: ignore[attr-defined]
        self._wlan.active(True)
        if not self.is_on():  # a failed start raises nothing
            raise OSError

    def join(self, pairing: "Pairing") -> None:
        """Begin to join, in the background."""
        if self._status() != IDLE:
            # The disconnect event comes later, and would cancel a join that had begun by then.
            self._wlan.disconnect()
            self._to_join = pairing
        else:
            self._to_join = None
            self._connect(pairing)

    def stop(self) -> None:
        listener, self._socket = self._socket, None
        if listener:
            listener.close()
        self._reset()

    def link(self) -> int:
        """Return the state of the connection attempt, and advance it."""
        if self._to_join:
            pairing, self._to_join = self._to_join, None
            self._connect(pairing)
            return BUSY
        return self._status()

    def host(self) -> str:
        return str(self._wlan.ifconfig()[0])

    def signal(self) -> int:
        return int(self._wlan.status("rssi"))

    def power_save(self, enabled: bool) -> None:
        """Save most of the radio's current, at the price of up to 200 ms on what comes in."""
        self._wlan.config(pm=self._wlan.PM_PERFORMANCE if enabled else self._wlan.PM_NONE)

    def has_input(self) -> bool:
        return any(self._readable(0))

    def receive(self) -> "tuple[bytes, Address]":
        assert self._socket
        # One byte more than any valid datagram, so that a longer one is not cut to fit.
        return self._socket.recvfrom(datagrams.LARGEST + 1)

    def send(self, datagram: bytes, to: "Address") -> None:
        assert self._socket
        try:
            self._socket.sendto(datagram, to)
        except OSError:  # full buffers, or no route just now: it is only lost
            pass

    def entropy(self) -> bytes:
        """Return bytes for a nonce: they differ between calls, and between power-ons."""
        return os.urandom(32) + int(ticks_us()).to_bytes(4, "big")

    def _status(self) -> int:
        """Return the state of the link, in the codes of `radio/joining.py`."""
        raise NotImplementedError

    def _connect(self, pairing: "Pairing") -> None:
        raise NotImplementedError

    def _reset(self) -> None:
        raise NotImplementedError
