"""Finding text that cannot be read, such as clipped or overlapping, and unclickable controls."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Frame, Page

from tools.drivers.seeded_table import seeded_table
from wishkey.engine.setup import Setup
from wishkey.table.table import Table
from wishkey.wish import LONGEST_WISH, Wish

# German has the most letters in its messages, and French in its wishes.
WORDIEST = ("de", "fr")
# The page's socket hears only what a test draws, its timers never fire, and its frames stay empty.
NO_LAPTOP = """window.WebSocket = class {
  constructor() { window.socket = this; } close() {} send() {}
};
window.setTimeout = () => {};
Object.defineProperty(HTMLIFrameElement.prototype, "src", { set() {} });"""
_WORDS = "Sommerferie med mormor og hele familien ombord på verdens morsomste romskip, " * 3
_LENGTHS = (LONGEST_WISH, 80, LONGEST_WISH, 44)  # the most that each size of a card's type takes
_SHOW_AWARD = """(shown) => {
  for (const one of shown.parentElement.children) one.toggleAttribute("data-due", one !== shown);
  document.body.classList.add("revealing", "awarding");
  dispatchEvent(new Event("resize"));
}"""
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def faults(page: Page | Frame, *, one_screen: bool = False) -> list[str]:
    """Return a line for each fault. Scrolling down is one only if all must be on `one_screen`."""
    found: list[str] = page.evaluate(_SCRIPT, one_screen)
    return found


def each_award(page: Page) -> Iterator[str]:
    """Hold a finale at each of its awards, if the page has any."""
    awards = page.locator("#awards li").all()
    for number, award in enumerate(awards):
        award.evaluate(_SHOW_AWARD)
        yield f"award {number}"
    if awards:
        page.locator("#skip").dispatch_event("click")


def table_of_long_wishes(seed: int = 1, language: str = "en") -> Table:
    """Each wish is as long in Spanish, for a speaker whose wording stands beside the table's."""
    lengths = cycle(_LENGTHS)

    def lengthened(wish: Wish) -> Wish:
        length = next(lengths)
        own, other = (f"{wish.text} {_WORDS}"[:length], f"{_WORDS}{wish.text}"[:length])
        return replace(wish, text=own, id=None, wordings=((language, own), ("es", other)))

    def lengthen(setup: Setup) -> Setup:
        deals = (
            replace(deal, hands=tuple(tuple(map(lengthened, hand)) for hand in deal.hands))
            for deal in setup.deals
        )
        return replace(setup, deals=tuple(deals))

    return seeded_table(seed, language, edit=lengthen)
