"""Which MicroPython image the emulated Pico runs."""

import os
from dataclasses import replace
from pathlib import Path

from wishkey.boards.images import BOARDS, RP2040, SITE, Board, fetch_image, read_image
from wishkey.catalogue import catalogue
from wishkey.refusal import Refusal

DOWNLOADS = Path(__file__).parents[2] / ".tools"

# Keys are still in use with this one, whose writes to a sleeping laptop never return.
_OLD = replace(
    BOARDS["pico"],
    version=(1, 25, 0),
    url=f"{SITE}/RPI_PICO-20250415-v1.25.0.uf2",
    sha256="e0c40eacf1afc550a6add74888c48bb981b28788a6d75a62a0e2444e997b9864",
)


class NoImage(Exception):
    """Its text says why there is none, and what to do."""


def find_image() -> Path:
    """Return the file that WISHKEY_UF2 names; without that, the image that a new Pico gets."""
    return _find("WISHKEY_UF2", BOARDS["pico"])


def find_old_image() -> Path:
    """Return the file that WISHKEY_UF2_OLD names; without that, MicroPython 1.25."""
    return _find("WISHKEY_UF2_OLD", _OLD)


def find_w_image() -> Path:
    """Return the file that WISHKEY_UF2_W names; without that, the image that a new Pico W gets."""
    return _find("WISHKEY_UF2_W", BOARDS["pico-w"])


def _find(variable: str, board: Board) -> Path:
    named = os.environ.get(variable)
    try:
        image = read_image(Path(named)) if named else fetch_image(board, DOWNLOADS)
        if image.chip != RP2040:
            raise Refusal("image_other_chip", file=image.path, image=image.chip, chip=RP2040)
    except Refusal as refusal:
        why = catalogue().explain(refusal).partition(". ")[0]
        raise NoImage(
            f"The emulated Pico has no image: {why}. Set {variable} to a copy of {board.url}"
        ) from None
    return image.path
