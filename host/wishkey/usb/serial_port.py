"""Carries a link's bytes over pyserial, on a thread of its own so that no port holds up another."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from wishkey.link.link import Sink

if TYPE_CHECKING:
    from serial import Serial

_POLL_S = 0.005
_WRITE_TIMEOUT_S = 0.5
_READ_AT_ONCE = 4096


def open_port(device: str) -> "Serial":
    """Open a port the way a key needs it: DTR on, locked, and never blocking for long.

    RTS stays off. Windows closes a port by dropping DTR first, and RTS alone resets an ESP32.
    """
    from serial import Serial  # only now: a game with no real key needs no serial ports

    port = Serial(None, 115200, timeout=_POLL_S, write_timeout=_WRITE_TIMEOUT_S, exclusive=True)
    port.port, port.rts = device, False
    port.open()
    return port


class SerialPort:
    """Opens `device`, then calls `on_bytes` and at last `on_closed` on the event loop.

    `on_closed` gets the error that ended it; after `begin_close` or `close`, neither is called.
    """

    def __init__(self, device: str, on_bytes: Sink, on_closed: Callable[[Exception], None]) -> None:
        self.device = device
        self.opened = False
        self._on_bytes, self._on_closed = on_bytes, on_closed
        self._loop = asyncio.get_running_loop()
        # Each view replaces the last, so a key that never reads costs no memory.
        self._outbox: deque[bytes] = deque(maxlen=1)
        self._handled = threading.Event()
        self._closing = threading.Event()
        self._reopening = threading.Event()
        self._thread = threading.Thread(target=self._run, name=device, daemon=True)
        self._thread.start()

    def write(self, data: bytes) -> None:
        self._outbox.append(data)

    def reopen(self) -> None:
        """Close the device and open it again, without waiting for it. A key does not restart."""
        self._reopening.set()

    def begin_close(self) -> None:
        """Begin to close, without waiting for it."""
        self._closing.set()
        self._handled.set()

    def close(self) -> None:
        self.begin_close()
        self._thread.join(2 * _WRITE_TIMEOUT_S)

    def _run(self) -> None:
        try:
            while not self._closing.is_set():
                self._reopening.clear()
                with open_port(self.device) as port:
                    self.opened = True
                    while not self._closing.is_set():
                        if self._reopening.is_set():
                            port.reset_output_buffer()  # or closing would wait for it to drain
                            break
                        self._exchange(port)
        # An unplugged port raises OSError, or termios.error, which is no OSError and cannot be
        # named on Windows.
        except Exception as error:
            if not self._closing.is_set():
                self._loop.call_soon_threadsafe(self._report, error)

    def _exchange(self, port: "Serial") -> None:
        from serial import SerialTimeoutException

        if self._outbox:
            try:
                port.write(self._outbox.popleft())
            except SerialTimeoutException:
                port.reset_output_buffer()  # the key will ask again if it ever reads
        data = port.read(1)
        if data:
            data += port.read(min(port.in_waiting, _READ_AT_ONCE))
            # Waiting for each chunk to be handled, and then a moment, rate-limits a flood.
            self._handled.clear()
            if not self._closing.is_set():
                self._loop.call_soon_threadsafe(self._deliver, data)
                self._handled.wait()
                time.sleep(_POLL_S if len(data) > 1024 else 0)

    def _report(self, error: Exception) -> None:
        if not self._closing.is_set():
            self._on_closed(error)

    def _deliver(self, data: bytes) -> None:
        try:
            if not self._closing.is_set():
                self._on_bytes(data)
        finally:
            self._handled.set()
