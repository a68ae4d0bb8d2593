"""Finding text that cannot be read: clipped, overlapping, vertical or off the screen."""

from pathlib import Path

from playwright.sync_api import Frame, Page

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def faults(page: Page | Frame, *, one_screen: bool = False) -> list[str]:
    """Return a line for each fault. Scrolling down is one only if all must be on `one_screen`."""
    found: list[str] = page.evaluate(_SCRIPT, one_screen)
    return found
