"""Finding keys on USB, at start and whenever one is plugged in."""

import asyncio
import errno
import logging
import os
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from wishkey.link.link import Link, Sink
from wishkey.link.switchboard import Switchboard
from wishkey.usb.serial_port import SerialPort

log = logging.getLogger(__name__)

UsbId = tuple[int, int]

# Boards that run MicroPython, to which opening a port does no harm. Only its status line shows
# that one is a key, and nothing is written to it until that has come.
PICO_USB_ID = (0x2E8A, 0x0005)
ESP32_USB_ID = (0x303A, 0x4001)
_BRIDGE_VENDORS = (0x10C4, 0x1A86)  # of the CP210x and the CH34x
_MAC_DIGITS = 12
SCAN_S = 0.3
_STEADY_MS = 3000  # a port that has been open this long works, and its key has sent a line
_BREAKS = 3
# In scans, not by the clock, which may jump in a sleep and make every healthy key look quiet.
DEAD_AFTER_SCANS = 10
_NEW_AFTER_SCANS = 5  # an ESP32 key that is starting looks new for half a second


def usb_ports() -> list[tuple[str, UsbId]]:
    return sorted((port.device, (port.vid or 0, port.pid or 0)) for port in _listed())


def ports_that(test: Callable[[UsbId], bool]) -> list[str]:
    return [device for device, ids in usb_ports() if test(ids)]


def names_of(device: str) -> set[str]:
    """Return how a port may be listed, if it was named by a link, or as com5."""
    return {device, os.path.realpath(device), device.upper()}


def usb_id(device: str) -> UsbId:
    return next((ids for listed, ids in usb_ports() if listed in names_of(device)), (0, 0))


def is_pico(ids: UsbId) -> bool:
    return ids == PICO_USB_ID


def is_other_pico(ids: UsbId) -> bool:
    """Say whether it is the same maker's board, running something else."""
    return ids[0] == PICO_USB_ID[0] and not is_pico(ids)


def is_esp32(ids: UsbId) -> bool:
    return ids[0] == ESP32_USB_ID[0]


def has_micropython(ids: UsbId) -> bool:
    return ids in (PICO_USB_ID, ESP32_USB_ID)


def is_new_esp32(ids: UsbId) -> bool:
    """Say whether it is in its loader, or runs something else. It may be anybody's anything."""
    return is_esp32(ids) and not has_micropython(ids)


def is_bridge(ids: UsbId) -> bool:
    return ids[0] in _BRIDGE_VENDORS


def serial_number(device: str) -> str:
    """Return a board's USB serial number, or "". Two boards can share one, so it names no key."""
    for port in _listed():
        if port.device in names_of(device):
            number: str = (port.serial_number or "").lower()
            # An ESP32's is its MAC address: with colons from the loader, padded by MicroPython.
            return number.replace(":", "")[:_MAC_DIGITS] if is_esp32((port.vid, 0)) else number
    return ""


def _listed() -> list[Any]:
    try:
        from serial.tools import list_ports

        return list(list_ports.comports())
    # On Linux, a board unplugged during the scan; or a system that pyserial does not know, where
    # phones and simulated keys can still play.
    except (TypeError, OSError, ImportError):
        return []


def why_unopened(error: BaseException) -> str:
    """Name the reason that a port did not open: `forbidden`, `busy` or `absent`."""
    code = getattr(error, "errno", None)
    if code in (errno.EACCES, errno.EPERM):
        return "forbidden"
    # Windows gives no errno, and calls a port that is in use "access denied".
    if code in (errno.EBUSY, errno.EAGAIN) or (code is None and "PermissionError" in str(error)):
        return "busy"
    return "absent"


class Ports:
    """Keeps a link open on each `named` port, and on each with MicroPython that `scan` finds.

    `trouble` has what is wrong with a device: a reason from `why_unopened`, `failing` if it opens
    and then breaks again and again, `silent` if no status line comes, or `new` if it is an ESP32
    without MicroPython, which is never opened.
    """

    def __init__(
        self,
        switchboard: Switchboard,
        named: Sequence[str] = (),
        scan: Callable[[], list[tuple[str, UsbId]]] = usb_ports,
        wrap: Callable[[Sink], Sink] = lambda sink: sink,
    ) -> None:
        self.devices: set[str] = set()
        self.usb_ids: dict[str, UsbId] = {}
        self.trouble: dict[str, str] = {}
        self.lent: set[str] = set()  # to the page that sets up a key
        self._switchboard, self._named, self._scan, self._wrap = switchboard, named, scan, wrap
        self._open: dict[str, tuple[SerialPort, Link, int]] = {}  # with when it was opened
        self._breaks: Counter[str] = Counter()  # in a row, each soon after opening
        self._quiet_scans: Counter[str] = Counter()  # in a row
        self._new_scans: Counter[str] = Counter()  # likewise

    async def watch(self) -> None:
        try:
            while True:
                self.update(await asyncio.to_thread(self._scan))
                await asyncio.sleep(SCAN_S)
        finally:
            for port, _, _ in self._open.values():
                port.close()

    def update(self, found: Sequence[tuple[str, UsbId]]) -> None:
        """Act on one scan."""
        self.usb_ids = {device: ids for device, ids in found if is_pico(ids) or is_esp32(ids)}
        self.devices = {*self._named, *self.usb_ids}
        new = {device for device, ids in found if is_new_esp32(ids)} - set(self._named)
        self._new_scans = Counter({device: self._new_scans[device] + 1 for device in new})
        for device in (set(self.trouble) | set(self._breaks)) - self.devices:
            self._forget(device)
        for device in sorted(self.devices - self.lent):
            if device in self._open:
                self._judge(device)
                self._reopen_if_dead(device)
            elif device not in new:
                self._connect(device)
            elif self._new_scans[device] >= _NEW_AFTER_SCANS:
                self.trouble[device] = "new"

    async def lend(self, device: str) -> None:
        """Close a port, and leave it alone until `reclaim`."""
        self.lent.add(device)
        self._forget(device)
        if device in self._open:
            port, link, _ = self._open.pop(device)
            port.begin_close()
            self._switchboard.detach(link)
            await asyncio.to_thread(port.close)

    def reclaim(self) -> None:
        self.lent = set()

    def _connect(self, device: str) -> None:
        def on_closed(error: Exception) -> None:
            self._switchboard.detach(link)
            del self._open[device]
            if not port.opened:
                self._note(device, why_unopened(error), error)
                return
            self._breaks[device] += 1  # once is a pulled cable
            if self._breaks[device] >= _BREAKS:
                self._note(device, "failing", error)

        link = self._switchboard.attach(device, self._wrap(lambda data: port.write(data)))
        hear = self._wrap(lambda data: self._switchboard.hear(link, data))
        port = SerialPort(device, hear, on_closed)
        self._open[device] = port, link, self._switchboard.now_ms()

    def _judge(self, device: str) -> None:
        port, link, since = self._open[device]
        has_lasted = self._switchboard.now_ms() - since >= _STEADY_MS
        if port.opened and has_lasted:
            self._forget(device)
            if link.status is None:
                self.trouble[device] = "silent"
        elif port.opened and self.trouble.get(device) != "failing":
            self.trouble.pop(device, None)

    def _reopen_if_dead(self, device: str) -> None:
        """After a sleep, a port can stay open and carry nothing.

        The link is kept, so a key that was only quiet is not taken for one just plugged in.
        """
        port, link, _ = self._open[device]
        if link.status is None or not link.is_quiet(self._switchboard.now_ms()):
            del self._quiet_scans[device]
            return
        self._quiet_scans[device] += 1
        if self._quiet_scans[device] == DEAD_AFTER_SCANS:
            log.warning("%s: fell silent, and is opened again until it speaks", device)
        if self._quiet_scans[device] % DEAD_AFTER_SCANS == 0:
            port.reopen()

    def _note(self, device: str, why: str, error: Exception) -> None:
        if self.trouble.get(device) != why:
            log.warning("%s: %s: %s", device, why, error)
        self.trouble[device] = why

    def _forget(self, device: str) -> None:
        self.trouble.pop(device, None)
        del self._breaks[device]
