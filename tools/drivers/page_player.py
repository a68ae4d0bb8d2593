"""Playing in a real browser, as people do: for the browser tests and `make pictures`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, BrowserContext, Error, Frame, Page, expect, sync_playwright

from tools.drivers.patience import PATIENCE_S
from tools.install_chromium import on_path

_QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
_UNHINTED = "--font-render-hinting=none"  # or the headless shell sets wider text than a browser
PATIENCE_MS = 1000 * PATIENCE_S
ONWARD = "#seat :is(button.big, .jump-in, .options button)"  # what takes the game on
# With no guard, a script could click before the page's modules listen. This makes Playwright wait.
_UNTIL_LOADED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { pointer-events: none }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("DOMContentLoaded", () => (document.adoptedStyleSheets = []));
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=on_path(), args=[*_QUIET, _UNHINTED])
        yield browser
        browser.close()


def skip_delays(context: BrowserContext) -> None:
    """Turn off the tap guard's delay and the wait for a reveal, for a scripted player."""
    context.add_init_script("window.settleMs = window.revealMs = 0")
    context.add_init_script(_UNTIL_LOADED)


def click(page: Page, button: str) -> None:
    page.get_by_role("button", name=button, exact=True).click()


def open_options(page: Page) -> None:
    """Open the dialog behind "Rules and more", or behind "Table" in a game."""
    page.locator("#open-menu").click()


def close_options(page: Page) -> None:
    page.locator("#menu .title button").click()


def asked(seat: Page | Frame) -> str:
    """Return what a touch page is asking."""
    return seat.locator("#seat").get_attribute("data-ask") or ""


def choose(seat: Page | Frame) -> None:
    """Label the first wishes in a legal way, without sending."""
    if asked(seat) == "give":
        labels = seat.locator(".choose").evaluate("form => JSON.parse(form.dataset.sets)[0]")
    else:
        labels = seat.locator(".choose").evaluate("form => JSON.parse(form.dataset.sets).at(-1)")
    for wish, label in enumerate(labels):
        button = seat.locator(".choice").nth(wish).locator(f'button[value="{label}"]')
        if button.get_attribute("aria-pressed") != "true":
            button.click()


def turn_dial(seat: Page | Frame) -> None:
    """Turn a touch page's dial as far as the page says."""
    for _ in range(int(re.findall(r"\d", seat.locator("#prompt p").inner_text())[-1])):
        seat.locator('.count [data-clicks="1"]').click()


def answer(seat: Page | Frame) -> bool:
    """Do what a touch page asks, if anything, short of a rematch. Return whether it did."""
    seat.wait_for_load_state()  # the buttons are drawn before their script has come
    ask, turn = seat.locator("#seat").evaluate("main => [main.dataset.ask, main.dataset.turn]")
    if ask in ("give", "rank"):
        choose(seat)
    elif ask == "count":
        turn_dial(seat)
    elif ask not in ("floor", "speak", "choose", "nudge", "reveal", "result"):
        return False
    seat.locator(ONWARD).first.click()
    try:
        seat.locator(f'#seat[data-turn="{turn}"]').wait_for(state="detached")
    except Error:
        if not (isinstance(seat, Frame) and seat.is_detached()):  # a cover closes on a sent secret
            raise
    return True
