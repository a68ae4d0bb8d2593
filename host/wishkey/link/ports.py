"""Finding keys on USB, at start and whenever one is plugged in."""

import asyncio
import errno
import logging
from collections.abc import Callable, Sequence

from wishkey.link.link import Sink
from wishkey.link.serial_port import SerialPort
from wishkey.link.switchboard import Switchboard

log = logging.getLogger(__name__)

# Any Pico-family board that runs MicroPython. Only its status line shows that it is a key.
PICO_USB_ID = (0x2E8A, 0x0005)
SCAN_S = 0.3


def pico_ports() -> list[str]:
    return [device for device, usb_id in _usb_ports() if usb_id == PICO_USB_ID]


def other_pico_ports() -> list[str]:
    """Return the ports of the same maker's boards that run something else."""
    found = _usb_ports()
    return [device for device, ids in found if ids[0] == PICO_USB_ID[0] and ids != PICO_USB_ID]


def _usb_ports() -> list[tuple[str, tuple[int, int]]]:
    # Serial numbers are left out: two boards can share one, so a key goes by its own id.
    try:
        from serial.tools import list_ports

        found = list_ports.comports()
    # On Linux, a board unplugged during the scan; or a system that pyserial does not know, where
    # phones and simulated keys can still play.
    except (TypeError, OSError, ImportError):
        return []
    return sorted((port.device, (port.vid or 0, port.pid or 0)) for port in found)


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
    """Keeps a link open on each of the `named` ports and on each that `scan` finds."""

    def __init__(
        self,
        switchboard: Switchboard,
        named: Sequence[str] = (),
        scan: Callable[[], list[str]] = pico_ports,
        wrap: Callable[[Sink], Sink] = lambda sink: sink,
    ) -> None:
        self.unopened: dict[str, str] = {}  # why, by device
        self._switchboard, self._named, self._scan, self._wrap = switchboard, named, scan, wrap
        self._open: dict[str, SerialPort] = {}

    async def watch(self) -> None:
        try:
            while True:
                devices = {*self._named, *await asyncio.to_thread(self._scan)}
                self.unopened = {
                    device: why
                    for device, why in self.unopened.items()
                    if device in devices
                    and not (device in self._open and self._open[device].opened)
                }
                for device in sorted(devices - set(self._open)):
                    self._connect(device)
                await asyncio.sleep(SCAN_S)
        finally:
            for port in self._open.values():
                port.close()

    def _connect(self, device: str) -> None:
        def on_closed(error: Exception) -> None:
            self._switchboard.detach(link)
            if not self._open.pop(device).opened:
                why = why_unopened(error)
                if self.unopened.get(device) != why:
                    log.warning("%s: cannot open: %s", device, error)
                self.unopened[device] = why

        link = self._switchboard.attach(device, self._wrap(lambda data: port.write(data)))
        hear = self._wrap(lambda data: self._switchboard.hear(link, data))
        port = self._open[device] = SerialPort(device, hear, on_closed)
