"""Which MicroPython image the emulated Pico runs."""

import os
from pathlib import Path

from wishkey.boards.images import RP2040, official_image, read_image
from wishkey.catalogue import catalogue
from wishkey.refusal import Refusal

DOWNLOADS = Path(__file__).parents[2] / ".tools"


class NoImage(Exception):
    """Its text says why there is none, and what to do."""


def find_image() -> Path:
    """Return the file that WISHKEY_UF2 names; without that, the official image."""
    named = os.environ.get("WISHKEY_UF2")
    try:
        image = read_image(Path(named)) if named else official_image(RP2040, DOWNLOADS)
        if image.chip != RP2040:
            raise Refusal("image_other_chip", file=image.path, image=image.chip, chip=RP2040)
    except Refusal as refusal:
        why = catalogue().explain(refusal).partition(". ")[0]
        source = f" ({refusal.details['url']})" if refusal.name == "image_not_fetched" else ""
        raise NoImage(
            f"The emulated Pico has no image: {why}. "
            f"Set WISHKEY_UF2 to a copy of MicroPython for the Pico{source}."
        ) from None
    return image.path
