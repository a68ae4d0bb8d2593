"""The README's animation of a game on the table page, and its spread of cards."""

import time
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

from PIL import Image
from playwright.sync_api import Browser, Page

from tools.drivers.seeded_table import NAMES, play_until, seeded_table, step
from tools.drivers.served_app import Served, served
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import sit

_SIZE = (960, 540)
_SLOWED = 3  # the page plays this much slower than the film, which leaves time for its frames
_SPREAD = [f"box-{number:03}" for number in (13, 83, 166, 152, 249, 230, 202)]
_SPREAD_STYLE = """#top, .pitch, #how { display: none !important; } #home { display: block; }
#home .fan { padding: 2em 0 0; font-size: 19px; } #home .fan > * { margin-inline: .15em;
transform: rotate(calc(var(--out) * 4deg)) translateY(calc(var(--out) * var(--out) * .3em)); }"""


def _scenes(app: Served, page: Page) -> Iterator[float]:
    """Yield for how many seconds to film what has just begun."""
    table = app.room.table
    for name in NAMES[:3]:
        app.do(lambda name=name: sit(table, Holder.new(Kind.PHONE), name))  # type: ignore[misc]
        yield 0.6
    for seconds in (1.2, 0.7, 0.7, 1.5):  # the deal, and each player's gifts
        app.do(lambda: step(table))
        yield seconds
    app.do(lambda: play_until(table, "share", steps=3))
    for _ in range(2):
        app.do(lambda: step(table))
        yield 0.5
        app.do(lambda: table.reactions.add(table.view, 1, "heart", app.room.now_ms()))
        app.do(app.room.announce)
        yield 1.4
    page.evaluate(f"window.revealMs = {4000 * _SLOWED}")
    app.do(lambda: step(table))
    yield 5
    app.do(lambda: play_until(table, "result", 2))
    yield 2.4
    page.evaluate(f"window.revealMs = {1700 * _SLOWED}")
    app.do(lambda: play_until(table, "end"))
    yield 1.6
    page.locator("#skip").click()
    yield 3.5


def film_a_game(browser: Browser, file: Path) -> None:
    frames, durations = list[Image.Image](), list[int]()
    with served(seeded_table(4)) as app, browser.new_context() as context:
        app.room.is_present = lambda holder: True  # type: ignore[method-assign]
        context.add_init_script("window.settleMs = 0")
        page = context.new_page()
        page.set_viewport_size({"width": 1366, "height": 768})
        page.goto(app.site.address)
        page.mouse.click(5, 300)
        page.add_style_tag(content="#reactions .reaction { animation-duration: 1s; }")
        context.new_cdp_session(page).send(
            "Animation.setPlaybackRate", {"playbackRate": 1 / _SLOWED}
        )
        for seconds in _scenes(app, page):
            page.wait_for_timeout(150)
            ends = time.monotonic() + seconds * _SLOWED
            while (began := time.monotonic()) < ends:
                frame = Image.open(BytesIO(page.screenshot()))
                frames.append(frame.convert("RGB").resize(_SIZE, Image.Resampling.LANCZOS))
                durations.append(round(1000 * (time.monotonic() - began) / _SLOWED))
    frames[0].save(file, save_all=True, append_images=frames[1:], duration=durations, quality=70)


def spread_cards(browser: Browser, file: Path) -> None:
    with (
        served(seeded_table()) as app,
        browser.new_context(reduced_motion="reduce") as context,
        patch("wishkey.web.table.page._SHOWCASE", _SPREAD),
    ):
        page = context.new_page()
        page.set_viewport_size({"width": 1560, "height": 430})
        page.goto(app.site.address, wait_until="networkidle")
        page.add_style_tag(content=_SPREAD_STYLE)
        Image.open(BytesIO(page.screenshot())).save(file, quality=88)
