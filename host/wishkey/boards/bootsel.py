"""Boards in BOOTSEL mode. Such a board is a drive, not a port, and takes an image as a file."""

import os
import re
import string
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wishkey.boards.images import RP2040, RP2350, Image
from wishkey.boards.listening import RESTART_S, check_port
from wishkey.link import ports
from wishkey.refusal import Refusal

MOUNTS = Path("/proc/mounts")
USB_DEVICES = Path("/sys/bus/usb/devices")

_CHIPS = {"RPI-RP2": RP2040, "RP2350": RP2350}  # by Board-ID
_USB_IDS = {("2e8a", "0003"), ("2e8a", "000f")}


@dataclass(frozen=True)
class Drive:
    folder: Path
    chip: str


def drives() -> list[Drive]:
    return [drive for folder in _mounted() if (drive := drive_at(folder))]


def drive_at(folder: Path) -> Drive | None:
    """Return the Pico that a folder is, if it is one. Other makers' boards have this file too."""
    try:
        info = (folder / "INFO_UF2.TXT").read_text(encoding="ascii", errors="replace")
    except OSError:
        return None
    board = re.search(r"^Board-ID: *(\S+)", info, re.MULTILINE)
    return Drive(folder, _CHIPS[board[1]]) if board and board[1] in _CHIPS else None


def why_no_board() -> Refusal:
    """Explain why neither a port nor a drive was found."""
    if others := ports.other_pico_ports():
        return Refusal("board_no_micropython", port=others[0])
    for device in USB_DEVICES.glob("*"):  # Linux mounts a drive only when asked to
        with suppress(OSError):
            usb_id = tuple(
                (device / name).read_text().strip() for name in ("idVendor", "idProduct")
            )
            if usb_id in _USB_IDS:
                return Refusal("drive_not_mounted")
    return Refusal("no_board")


def install_image(drive: Drive, image: Image) -> str:
    """Install MicroPython, and return the port on which the board then appears."""
    if image.chip != drive.chip:
        raise Refusal("image_other_chip", file=image.path, image=image.chip, chip=drive.chip)
    before = set(ports.pico_ports())
    failure = Refusal("drive_no_port", drive=drive.folder)
    try:
        file = (drive.folder / "micropython.uf2").open("wb")
    except OSError:
        raise Refusal("drive_unwritable", drive=drive.folder) from None
    # The board restarts on the last block, and takes its drive away from under the file.
    with suppress(OSError), file:
        file.write(image.path.read_bytes())
        file.flush()
        os.fsync(file.fileno())
    deadline = time.monotonic() + RESTART_S
    while time.monotonic() < deadline:
        for port in sorted(set(ports.pico_ports()) - before):
            try:
                check_port(port)
            except Refusal as refusal:  # the system may still be setting it up
                failure = refusal
            else:
                return port
        time.sleep(ports.SCAN_S)
    raise failure


def _mounted() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[2:]]
    if sys.platform == "darwin":
        return sorted(Path("/Volumes").glob("*"))
    try:
        mounts = [line.split() for line in os.fsdecode(MOUNTS.read_bytes()).splitlines()]
    except OSError:
        return []
    # Only FAT is looked at, since a look at a network's drive can hang. A space is written \040.
    folders = [folder for _, folder, kind, *_ in mounts if kind in ("vfat", "msdos")]
    return [Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), f)) for f in folders]
