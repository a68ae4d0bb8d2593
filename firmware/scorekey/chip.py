"""The way to whatever differs between chips. A key holds only its own package of `chips/`."""

from scorekey import about

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

try:
    NAME: str = about.read()["model"]["chip"]
except OSError:  # the drivers alone, copied to a Pico by hand
    NAME = "rp2"


def part(name: str) -> "Any":
    """Import one of the modules that `chips/__init__.py` lists."""
    return __import__("scorekey.chips." + NAME + "." + name, None, None, ("",))
