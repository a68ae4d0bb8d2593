"""MicroPython images: which chip a UF2 file is for, and fetching the official ones."""

import hashlib
import struct
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from wishkey.refusal import Refusal

RP2040, RP2350, ESP32_S3 = "RP2040", "RP2350", "ESP32-S3"
SITE = "https://micropython.org/resources/firmware"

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
class StockImage:
    name: str  # of the board that it is for
    chip: str
    version: tuple[int, ...]
    url: str
    sha256: str


@dataclass(frozen=True)
class Board(StockImage):
    """A kind of Pico, and the MicroPython that wishkey gives it."""

    file_system_kb: int

    @property
    def has_radio(self) -> bool:
        return self.name.endswith(" W")


BOARDS = {
    "pico": Board(
        "Pico",
        RP2040,
        (1, 27, 0),
        f"{SITE}/RPI_PICO-20251209-v1.27.0.uf2",
        "7942ec963839ecd827887393020e73e6355647a79bc8737bbed7a1ed77145ce9",
        1408,
    ),
    "pico-w": Board(
        "Pico W",
        RP2040,
        (1, 27, 0),
        f"{SITE}/RPI_PICO_W-20251209-v1.27.0.uf2",
        "4df75d3f740536322ac4c03c107550c0557dda40008834195ba47e8a89a2d2f7",
        848,
    ),
    "pico2": Board(
        "Pico 2",
        RP2350,
        (1, 28, 0),
        f"{SITE}/RPI_PICO2-20260406-v1.28.0.uf2",
        "e65ad62ae886a4f56da8ef2c07904fe504b92de69e5ae6489acf881bcf30b6ae",
        3072,
    ),
    "pico2-w": Board(
        "Pico 2 W",
        RP2350,
        (1, 28, 0),
        f"{SITE}/RPI_PICO2_W-20260406-v1.28.0.uf2",
        "686f0d0bd427ca68d149016808f95765df7921c5845d22ff8ebaec287300fce4",
        2560,
    ),
}
FOR_ESP32 = StockImage(
    ESP32_S3,
    ESP32_S3,
    (1, 27, 0),
    f"{SITE}/ESP32_GENERIC_S3-20251209-v1.27.0.bin",
    "f533115edca660863b1308445d5c08e3fa108b34c39229a53c2f984a8186a9cd",
)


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


def fetch_image(board: Board, folder: Path) -> Image:
    return read_image(fetch_file(board, folder))


def fetch_file(board: StockImage, folder: Path) -> Path:
    """Return a board's official image from `folder`, downloading it if it is not there."""
    path = folder / board.url.rpartition("/")[2]
    try:
        if not (path.exists() and _matches(path.read_bytes(), board)):
            data = _download(board, folder)
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    except OSError as error:
        raise Refusal("home_unusable", folder=folder, why=error.strerror) from None
    return path


def _download(board: StockImage, folder: Path) -> bytes:
    import ssl  # these are slow to import, and seldom needed
    from http.client import HTTPException
    from urllib.request import urlopen

    import certifi

    # Beside the system's roots, of which python.org's Python for macOS has none.
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())
    try:
        with urlopen(board.url, timeout=_TIMEOUT_S, context=trust) as response:
            data: bytes = response.read(_LARGEST)
    except (OSError, HTTPException):
        raise Refusal("image_not_fetched", url=board.url, folder=folder) from None
    if not _matches(data, board):
        raise Refusal("image_wrong_hash", url=board.url)
    return data


def _matches(data: bytes, board: StockImage) -> bool:
    return hashlib.sha256(data).hexdigest() == board.sha256
