"""One whole game in one browser engine, as table and as phone. Prints the result as JSON."""

import json
import os
import shutil
import sys
from typing import Any

from tools.browsers.engines import ROOT, window
from tools.browsers.page import Page
from tools.drivers.page_player import ONWARD
from tools.drivers.proxy import Proxy, proxy_to
from tools.drivers.seeded_table import next_move, seeded_table
from tools.drivers.served_app import Served, served
from wishkey.table.playing import Prompt, play, prompt_of

PICTURES = ROOT / "build" / "browsers"
_MUTED = "document.body.classList.contains('muted')"
_COUNT_NOTES = """
const { start } = OscillatorNode.prototype;
window.notes = 0;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
"""


def _gather(app: Served, laptop: Page, phone: Page, wifi: Proxy) -> None:
    """Seat a phone, a key on screen and a bot, and start."""
    phone.open(f"{wifi.address}?code={app.site.phones.code}")
    phone.look("join")
    phone.type('[name="name"]', "Bjørn")
    phone.click("button.big")
    phone.see("#seat")
    phone.look("joined")
    laptop.until("!document.querySelector('.phone-help')")
    laptop.click('#add [data-fields*="simulated"]')
    laptop.see("#here")  # which moves the buttons
    laptop.click('#add [data-fields*="bot"]')
    laptop.see("#seats li:has(.bot)")
    laptop.click("#open-menu")
    laptop.click('[name="rounds"] option')  # the fewest
    laptop.look("options")
    laptop.click("#menu .title button")
    laptop.run(_COUNT_NOTES)
    laptop.click("[data-uncover]")
    laptop.driver.switch_to.frame(0)
    laptop.see("#words", "13")
    for counter in ("14", "15", "press"):
        laptop.click('[data-clicks="1"]')
        laptop.see("#words", counter)
    laptop.click("#knob")
    laptop.driver.switch_to.default_content()
    laptop.look("seated")
    laptop.click("#banner .big:enabled")
    phone.see(".choose")


def _lose_the_wifi(phone: Page, wifi: Proxy) -> None:
    # The proxy never ends a request that it has swallowed, and a browser has only six at a time.
    phone.until("[...document.images].every((one) => one.complete)")
    wifi.go_silent()
    phone.see("#toast", "Looking for the laptop")
    phone.look("offline")
    wifi.come_back()
    phone.until("!document.getElementById('toast').textContent")


def _answer(phone: Page, prompt: Prompt) -> None:
    if prompt.ask.name in ("give", "rank"):
        sets = json.loads(phone.run("return document.querySelector('.choose').dataset.sets"))
        for wish, label in enumerate(sets[0], start=1):
            phone.click(f'.choice:nth-of-type({wish}) [value="{label}"]')
    elif prompt.ask.name == "count":
        for _ in range(int(phone.see("#prompt p").rpartition("+")[2][0])):
            phone.click('.count [data-clicks="1"]')
    phone.click(ONWARD)
    phone.until(f"document.getElementById('seat').dataset.turn != '{prompt.turn}'")


def _play(app: Served, laptop: Page, phone: Page) -> int:
    """Play to the end, and return how many moves the phone made. The key's are made for it."""
    table, seen, moves = app.room.table, set(), 0
    mine = table.seating.seats[0].holder
    while True:
        prompt = app.do(lambda: prompt_of(table, mine))
        assert prompt.view is not None
        phase = prompt.view.table.phase
        phone.see(f'#seat[data-turn="{prompt.turn}"][data-ask="{prompt.ask.name}"]')
        laptop.see(f'#table[data-phase="{phase}"]')
        for page, moment in ((laptop, str(phase)), (phone, prompt.ask.name)):
            if (page, moment) not in seen:
                seen.add((page, moment))
                page.look(moment)
        if phase == "end":
            for page in (laptop, phone):
                page.click("#skip")
                page.see("#podium .first")
                page.look("podium")
            return moves
        if app.do(lambda: next_move(table))[0] == mine:
            _answer(phone, prompt)
            moves += 1
        else:
            app.do(lambda: play(table, *next_move(table)))


def _leave(app: Served, laptop: Page, phone: Page) -> None:
    laptop.click("#open-menu")
    laptop.look("menu")
    record = app.do(app.room.table.record)
    assert record is not None
    game = f"history/{record['id']}"
    for moment, path in (("decks", "decks"), ("history", game), ("reloaded", "")):
        laptop.open(app.site.address + path)
        laptop.look(moment)
    laptop.click("#open-quit")
    laptop.look("quit")
    laptop.click("#quit [data-post]")
    for page in (laptop, phone):
        page.see("#toast", "wishkey has stopped")
        page.look("stopped")


def whole_game(engine: str) -> dict[str, Any]:
    folder = PICTURES / engine
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    os.environ["WISHKEY_LAN_ADDRESS"] = "127.0.0.1"
    with (
        served(seeded_table()) as app,
        window(engine, 1366, 768) as wide,
        window(engine, 360, 640, left=1400) as narrow,
    ):
        laptop, phone = Page(wide, folder / "table"), Page(narrow, folder / "phone")
        laptop.open(app.site.address)
        laptop.look("first")
        laptop.click("#play-now .together")
        laptop.see(".phone-help")
        laptop.look("lobby")
        with proxy_to(f"http://{app.site.phones.addresses[0]}") as wifi:
            _gather(app, laptop, phone, wifi)
            _lose_the_wifi(phone, wifi)
            moves = _play(app, laptop, phone)
            asks_for_click, notes = laptop.run(f"return [{_MUTED}, notes]")
            _leave(app, laptop, phone)
        return {
            "version": wide.capabilities["browserVersion"],
            "record": app.do(app.room.table.record),
            "moves_by_phone": moves,
            "asks_for_click": asks_for_click,
            "notes": notes,
            "faults": laptop.faults + phone.faults,
        }


if __name__ == "__main__":
    print(json.dumps(whole_game(sys.argv[1])))
