"""Take a picture of every page at three sizes, and film a game: `make pictures`."""

import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page

from tools import company_tours
from tools.drivers.page_player import choose, chromium, skip_delays
from tools.drivers.seeded_table import seeded_table
from tools.drivers.served_app import served
from tools.drivers.tour import Tour
from tools.readme_pictures import film_a_game, spread_cards
from wishkey.engine.setup import Rules
from wishkey.table.seating import Kind

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs" / "pictures"
SIZES = ((360, 640), (1366, 768), (1920, 1080))
IN_THE_DOCS = {
    "lobby-phones-1366": "lobby",
    "lobby-keys-1366": "setup",
    "class-playing-1366": "class",
    "seat-give-360": "phone",
    "library-player-1366": "player",
}
_PASTED = "Treasures:\n- A pony\n- A unicorn 🦄\n- a pony\nFood:\n- Tacos every day\n"


def lobby(tour: Tour) -> Iterator[str]:
    tour.visit()
    yield "empty"
    tour.seat(Kind.SIMULATED, Kind.SCREEN, Kind.SCREEN, Kind.BOT)
    yield "family"
    tour.page.locator("#open-menu").click()
    yield "options"
    tour.page.keyboard.press("Escape")
    tour.seat()
    tour.page.locator(".together").click()
    yield "way-in"
    tour.app.room.is_present = lambda holder: True  # type: ignore[method-assign]
    tour.seat(Kind.KEY, Kind.PHONE, Kind.PHONE, Kind.BOT)
    yield "phones"
    tour.seat(*[Kind.SCREEN] * 5, *[Kind.BOT] * 3)
    yield "eight"
    tour.page.goto(f"http://{tour.app.site.phones.addresses[0]}/")
    yield "join"
    tour.visit("seat/gone")
    yield "refused"
    tour.visit("keys")
    yield "keys"


def newcomer(tour: Tour) -> Iterator[str]:
    tour.visit()
    tour.page.locator("#play-now .big").first.click()
    frame = tour.page.locator("iframe").element_handle().content_frame()
    assert frame is not None
    frame.wait_for_selector(".choose")
    yield "hand"
    choose(frame)
    yield "given"
    tour.until("share")
    yield "floor"
    tour.until("share", steps=3)
    yield "share"
    tour.until("reveal", steps=2)
    yield "bot"
    tour.until("score")
    yield "score"


def solo(tour: Tour) -> Iterator[str]:
    (key, *_) = tour.seat(Kind.SIMULATED, Kind.BOT, Kind.BOT)
    tour.visit()
    yield "lobby"
    tour.until("give")
    yield "give"
    tour.until("reveal", steps=1)
    yield "bot"
    tour.until("reveal")
    yield "reveal"
    tour.until("score", 2)
    yield "score"
    tour.until("end")
    yield "end"
    tour.visit(f"key/{key}")
    yield "key"


def _table_of(tour: Tour, players: int) -> Iterator[str]:
    tour.seat(*[Kind.PHONE] * players, rules=Rules(guess=True))
    tour.until("give", steps=2)
    tour.visit()
    if players == 4:
        yield "absent"
    tour.app.room.is_present = lambda holder: True  # type: ignore[method-assign]
    yield "give"
    tour.until("rank", steps=1)
    yield "rank"
    tour.until("share", 2, steps=3)
    yield "guess"
    tour.until("share", 2, steps=players)
    yield "share"
    tour.until("reveal", 2)
    yield "reveal"
    tour.page.locator("#open-menu").click()
    yield "menu"
    tour.page.locator("#reveals button").first.click()
    yield "again"
    tour.page.keyboard.press("Escape")
    tour.until("score", 2, steps=1)
    yield "score"
    tour.until("result", 2)
    yield "result"
    tour.until("end")
    yield "end"
    tour.page.evaluate("window.revealMs = 60_000")
    tour.page.locator("#encore").click()
    yield "award"
    tour.page.locator("#skip").click()
    tour.page.locator('[data-opens="discards"]').click()
    yield "discards"


def four(tour: Tour) -> Iterator[str]:
    return _table_of(tour, 4)


def eight(tour: Tour) -> Iterator[str]:
    return _table_of(tour, 8)


def passed(tour: Tour) -> Iterator[str]:
    tour.seat(Kind.SCREEN, Kind.SCREEN, Kind.SCREEN)
    tour.until("give")
    tour.visit()
    yield "covered"
    tour.page.locator("#covers button").first.click()
    yield "open"


def crowded(tour: Tour) -> Iterator[str]:
    tour.seat(Kind.SIMULATED, *[Kind.BOT] * 7)
    tour.until("reveal", steps=2)
    tour.visit()
    yield "reveal"


def paper(tour: Tour) -> Iterator[str]:
    (first, *_) = tour.seat(Kind.SCREEN, *[Kind.NOBODY] * 3, rules=Rules(paper=True))
    tour.until("tally")
    tour.visit()
    tour.enter_stars(12, 12, 4, 4)
    yield "impossible"
    tour.visit(f"seat/{first}")
    tour.enter_stars(9, 8, 7, 6)
    yield "seat"


def seat_page(tour: Tour) -> Iterator[str]:
    tour.visit()
    tour.page.locator(".together").click()
    tour.page.wait_for_selector("#way-in")
    (first, *_) = tour.seat(Kind.PHONE, Kind.SCREEN, Kind.SCREEN, Kind.BOT)
    tour.page.goto(f"http://{tour.app.site.phones.addresses[0]}/seat/{first}")
    yield "start"
    for phase in ("give", "rank"):
        tour.until(phase)
        tour.page.wait_for_selector(f'[data-ask="{phase}"]')
        choose(tour.page)
        tour.page.evaluate("scrollTo(0, 0)")
        yield phase
    tour.until("rank", steps=1)
    yield "ranked"
    tour.until("share", steps=3)
    yield "speak"
    tour.until("reveal", steps=4)
    yield "listen"
    tour.until("reveal")
    yield "reveal"
    tour.until("score")
    yield "count"
    tour.until("result", 2)
    yield "result"
    tour.until("end")
    yield "end"


def library(tour: Tour) -> Iterator[str]:
    page = tour.page
    tour.visit("history")
    yield "empty"
    tour.seat(Kind.SCREEN, Kind.SCREEN, Kind.SCREEN, Kind.BOT)
    tour.until("end")
    tour.visit("history")
    yield "games"
    page.locator("#games a").click()
    yield "replay"
    page.locator(".replay button").first.click()
    page.locator('[data-opens="delete"]').click()
    yield "delete"
    tour.visit("history")
    page.locator("#players a").first.click()
    yield "player"
    tour.visit("decks")
    page.locator("#paste textarea").fill(_PASTED)
    page.locator("#paste button").click()
    page.locator("#entries").wait_for()
    yield "preview"
    page.locator("#agree .big").click()
    page.locator("#category-2").click()
    yield "decks"
    page.locator("#decks a").last.click()
    yield "deck"
    tour.visit("decks/builtin")
    yield "builtin"


TOURS: dict[str, Callable[[Tour], Iterator[str]]] = {
    "lobby": lobby,
    "newcomer": newcomer,
    "solo": solo,
    "four": four,
    "eight": eight,
    "passed": passed,
    "crowded": crowded,
    "paper": paper,
    "seat": seat_page,
    "library": library,
    "pair": company_tours.pair,
    "late": company_tours.late,
    "class": company_tours.a_class,
    "full": company_tours.full_room,
}


def moments(browser: Browser, name: str, language: str = "en") -> Iterator[tuple[str, Page]]:
    """Yield the page at each moment of a tour, once it has caught up."""
    with (
        served(seeded_table(4, language)) as app,
        browser.new_context(reduced_motion="reduce") as context,
    ):
        skip_delays(context)
        page = context.new_page()
        for moment in TOURS[name](Tour(app, page)):
            page.wait_for_timeout(400)
            yield f"{name}-{moment}", page


def main(language: str = "en", *names: str) -> None:
    os.environ["WISHKEY_LAN_ADDRESS"] = "127.0.0.1"
    folder = ROOT / "build" / "pictures" / language
    with chromium() as browser:
        for name in names or TOURS:
            for moment, page in moments(browser, name, language):
                for width, height in SIZES:
                    page.set_viewport_size({"width": width, "height": height})
                    page.wait_for_timeout(50)  # for the table page to fit itself
                    page.screenshot(path=folder / f"{moment}-{width}.png", full_page=width > 400)
        if language == "en" and not names:
            for picture, name in IN_THE_DOCS.items():
                Image.open(folder / f"{picture}.png").save(DOCS / f"{name}.webp", quality=88)
            film_a_game(browser, DOCS / "game.webp")
            spread_cards(browser, DOCS / "cards.webp")


if __name__ == "__main__":
    main(*sys.argv[1:])
