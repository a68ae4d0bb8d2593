"""The README's animation: one round on the table page, as a person with a key and two bots."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, expect

from tools.drivers.seeded_table import play_until, seat, seeded_table, step
from tools.drivers.served_app import Served, served
from wishkey.table.seating import Kind

_SIZE = (910, 512)
_COLOURS = 64
_SLOW_REVEAL_MS = 12_000  # leaves time for a picture of each giver
_CATCH_UP_MS = 700


def _scenes(app: Served, page: Page) -> Iterator[int]:
    """Yield how many milliseconds each picture is to be shown for."""
    table = app.room.table

    def until(phase: str, steps: int = 0) -> None:
        app.do(lambda: play_until(table, phase, steps=steps))
        page.wait_for_timeout(_CATCH_UP_MS)

    for phase in ("give", "rank"):
        until(phase)
        yield 1800
    until("share", steps=1)
    yield 700
    for _ in range(4):
        until("share", steps=1)
        yield 1300
    app.do(lambda: step(table))
    for givers in range(1, 5):
        expect(page.locator(".giver:visible")).to_have_count(givers)
        yield 800
    expect(page.locator("#banner button")).to_be_visible()
    yield 1500
    page.evaluate("window.revealMs = 0")
    for phase in ("score", "result"):
        until(phase)
        yield 2000


def film_a_round(browser: Browser, file: Path) -> None:
    frames, durations = [], []
    with (
        served(seeded_table(4)) as app,
        browser.new_context(
            reduced_motion="reduce", viewport={"width": 1366, "height": 768}
        ) as context,
    ):
        app.do(lambda: seat(app.room.table, [Kind.SIMULATED, Kind.BOT, Kind.BOT]))
        app.do(app.room.tick)
        page = context.new_page()
        page.goto(app.site.address)
        page.evaluate(f"window.revealMs = {_SLOW_REVEAL_MS}")
        for duration in _scenes(app, page):
            frame = Image.open(BytesIO(page.screenshot())).convert("RGB")
            frames.append(frame.resize(_SIZE, Image.Resampling.LANCZOS))
            durations.append(duration)
    # With one palette for all, a frame holds only what has changed.
    strip = Image.new("RGB", (_SIZE[0], _SIZE[1] * len(frames)))
    for number, frame in enumerate(frames):
        strip.paste(frame, (0, _SIZE[1] * number))
    palette = strip.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(file, save_all=True, append_images=rest, duration=durations, loop=0)
