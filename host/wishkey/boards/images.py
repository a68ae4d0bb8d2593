"""MicroPython images: which chip a UF2 file is for, and fetching the official one."""

import hashlib
import struct
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from wishkey.refusal import Refusal

RP2040, RP2350 = "RP2040", "RP2350"

_CHIPS = {0xE48BFF56: RP2040, 0xE48BFF59: RP2350}  # by UF2 family
_LARGEST = 32 * 2**20  # twice the most flash that either chip can address
_TIMEOUT_S = 30

# Of a 512-byte block: two magic numbers, flags, the number of blocks, family, a last magic number.
_BLOCK = struct.Struct("<3I12x2I476xI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000


@dataclass(frozen=True)
class Image:
    path: Path
    chip: str


@dataclass(frozen=True)
class Release:
    url: str
    sha256: str


OFFICIAL = {
    RP2040: Release(
        "https://micropython.org/resources/firmware/RPI_PICO-20250415-v1.25.0.uf2",
        "e0c40eacf1afc550a6add74888c48bb981b28788a6d75a62a0e2444e997b9864",
    )
}


def read_image(path: Path) -> Image:
    """Refuse anything but a whole UF2 file for one of the Pico's chips."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError:
        raise Refusal("image_unreadable", file=path) from None
    if not data or len(data) % _BLOCK.size:
        raise Refusal("image_damaged", file=path)
    blocks: Counter[tuple[str, int]] = Counter()
    for first, second, flags, promised, family, last in _BLOCK.iter_unpack(data):
        if (first, second, last) != _MAGIC:
            raise Refusal("image_damaged", file=path)
        if flags & _HAS_FAMILY and family in _CHIPS:  # a chip skips the blocks of other families
            blocks[_CHIPS[family], promised] += 1
    if len(blocks) != 1:
        raise Refusal("image_not_for_pico", file=path)
    [((chip, promised), present)] = blocks.items()
    if present != promised:
        raise Refusal("image_damaged", file=path)
    return Image(path, chip)


def official_image(chip: str, folder: Path) -> Image:
    """Return the official image for a chip from `folder`, downloading it if it is not there."""
    if chip not in OFFICIAL:
        raise Refusal("image_needed", chip=chip)
    release = OFFICIAL[chip]
    path = folder / release.url.rpartition("/")[2]
    try:
        if not (path.exists() and _matches(path.read_bytes(), release)):
            data = _download(release)
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    except OSError as error:
        raise Refusal("home_unusable", folder=folder, why=error.strerror) from None
    return read_image(path)


def _download(release: Release) -> bytes:
    from http.client import HTTPException  # these are slow to import, and seldom needed
    from urllib.request import urlopen

    try:
        with urlopen(release.url, timeout=_TIMEOUT_S) as response:
            data: bytes = response.read(_LARGEST)
    except (OSError, HTTPException):
        raise Refusal("image_not_fetched", url=release.url) from None
    if not _matches(data, release):
        raise Refusal("image_wrong_hash", url=release.url)
    return data


def _matches(data: bytes, release: Release) -> bool:
    return hashlib.sha256(data).hexdigest() == release.sha256
