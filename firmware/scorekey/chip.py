"""The way to whatever differs between chips. A key holds only its own package of `chips/`."""

from scorekey import about

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

try:
    NAME: str = about.read()["model"]["chip"]
except OSError:  # the drivers alone, copied to a Pico by hand
    NAME = "rp2"


def part(name: str = "") -> "Any":
    """Import this chip's package, or one of the modules that `chips/__init__.py` lists."""
    return __import__(f"scorekey.chips.{NAME}.{name}".rstrip("."), None, None, ("",))
