"""Importing this makes the unix port as awkward as the esp32 one: its pins, console and radio."""

import io
import select
import sys
import time

import esp32_machine  # type: ignore[import-not-found]
import network

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_POLL, _EINVAL = 3, 22
_ROOM, _STALL_MS = 256, 500
_IDLE, _JOINING, _UP, _NOT_FOUND, _REFUSED = 1000, 1001, 1010, 201, 202
_PicoWLAN = network.WLAN


class _Output(io.IOBase):
    """A poll always promises room. A write that finds none stalls, and then claims success."""

    def __init__(self) -> None:
        self.buffer, self._waiting, self._is_full = self, b"", False
        self._has_room = select.poll()
        self._has_room.register(sys.stdout, select.POLLOUT)

    def ioctl(self, request: int, flags: int) -> int:
        return flags & select.POLLOUT if request == _POLL else -_EINVAL

    def write(self, data: bytes) -> int:
        # The terminal itself fills up if nobody reads it. One real wait is enough to know that.
        self._is_full = not self._has_room.poll(0 if self._is_full else _STALL_MS)
        if time.is_usb_read and not self._is_full:  # type: ignore[attr-defined]
            sys.stdout.buffer.write(self._waiting + data)
            self._waiting = b""
        else:
            if len(self._waiting) + len(data) > _ROOM:
                time.stall(_STALL_MS)  # type: ignore[attr-defined]
            self._waiting = (self._waiting + data)[:_ROOM]
        return len(data)


class _Sys:
    platform, stdout = "esp32", _Output()

    def __getattr__(self, name: str) -> "Any":
        return getattr(sys, name)


class WLAN:
    """The other stand-in's radio, with this port's codes, and with no `deinit` or `security`.

    It retries for ever, and the reason for one disconnection is its status until it has joined.
    """

    PM_NONE, PM_PERFORMANCE = _PicoWLAN.PM_NONE, _PicoWLAN.PM_PERFORMANCE

    def __init__(self, interface: int) -> None:
        self._radio = radio = _PicoWLAN(interface)
        self.config, self.ifconfig = radio.config, radio.ifconfig
        self._wanted: tuple[str, str | None] | None = None
        self._reason = 0

    def active(self, is_on: "bool | None" = None) -> "Any":
        if is_on is False:
            self._wanted = None
            self._radio.deinit()
        return self._radio.active(True) if is_on else self._radio.active()

    def connect(self, name: str, password: "str | None") -> None:
        if self._wanted:
            raise OSError("Wifi Internal Error")
        self._wanted = name, password
        self._radio.connect(name, password)

    def disconnect(self) -> None:
        self._radio.disconnect()
        if self._wanted:
            self._wanted, self._reason = None, self._reason or _IDLE

    def status(self, of: str = "") -> "Any":
        if of:
            return self._radio.status(of)
        link = self._radio.status()
        if link == 3:
            self._reason = 0
            return _UP
        if self._wanted and link <= 0:
            self._reason = {-2: _NOT_FOUND, -3: _REFUSED}.get(link, 0)
            self._radio.connect(*self._wanted)
        return self._reason or (_JOINING if self._wanted else _IDLE)


network.WLAN = WLAN
sys.modules["machine"] = esp32_machine
sys.modules["sys"] = _Sys()  # type: ignore[assignment]
