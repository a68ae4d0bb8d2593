"""Boards in BOOTSEL mode. Such a board is a drive, not a port, and takes an image as a file."""

import errno
import os
import re
import string
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wishkey.boards.images import RP2040, RP2350, Image
from wishkey.refusal import Refusal

MOUNTS = Path("/proc/mounts")
USB_DEVICES = Path("/sys/bus/usb/devices")

_INFO = "INFO_UF2.TXT"
_CHIPS = {"RPI-RP2": RP2040, "RP2350": RP2350}  # by Board-ID, which is also the drive's name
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
        info = (folder / _INFO).read_text(encoding="ascii", errors="replace")
    except PermissionError:  # macOS shows a program the drives that it may not read
        chip = _CHIPS.get(re.sub(r" \d+$", "", folder.name))  # a second one is "RPI-RP2 1"
        return Drive(folder, chip) if chip else None
    except OSError:
        return None
    board = re.search(r"^Board-ID: *(\S+)", info, re.MULTILINE)
    return Drive(folder, _CHIPS[board[1]]) if board and board[1] in _CHIPS else None


def has_unmounted_drive() -> bool:
    for device in USB_DEVICES.glob("*"):  # Linux mounts a drive only when asked to
        with suppress(OSError):
            usb_id = tuple(
                (device / name).read_text().strip() for name in ("idVendor", "idProduct")
            )
            if usb_id in _USB_IDS:
                return True
    return False


def write_image(drive: Drive, image: Image) -> None:
    if image.chip != drive.chip:
        raise Refusal("image_other_chip", file=image.path, image=image.chip, chip=drive.chip)
    try:
        file = (drive.folder / "micropython.uf2").open("wb")
    except OSError as error:
        raise _why_closed(drive, error) from None
    # The board restarts on the last block, and takes its drive away from under the file.
    with suppress(OSError), file:
        file.write(image.path.read_bytes())
        file.flush()
        os.fsync(file.fileno())


def check_drive(drive: Drive) -> None:
    """Refuse a drive that the system keeps from this program, or that has gone."""
    try:
        (drive.folder / _INFO).read_bytes()
    except OSError as error:
        raise _why_closed(drive, error) from None


def _why_closed(drive: Drive, error: OSError) -> Refusal:
    # A file's own permissions give EACCES. EPERM is macOS's privacy setting.
    name = "drive_denied" if error.errno == errno.EPERM else "drive_unwritable"
    return Refusal(name, drive=drive.folder)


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
