"""From a press on a simulated key to the table page updated, in Chromium and in real time."""

import gc
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page

from scorekey.key import SETTLE_MS, settle_ms
from tools.bench.release import run_in_release
from tools.drivers.page_player import chromium, skip_delays
from tools.drivers.seeded_table import next_move, seat, seeded_table
from tools.drivers.served_app import Served, served
from wishkey.engine.moves import Move
from wishkey.link.key_view import key_view
from wishkey.sim.finger import deliberately, gestures
from wishkey.store.database import Database
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Holder, Kind

PRESSES = 300

# Resolves to the milliseconds from Enter coming up to the next change of the table's page.
_STOPWATCH = """() => {
  window.lap = new Promise((resolve, reject) => {
    setTimeout(reject, 10_000, new Error("the page did not change"));
    let pressedAt;
    document.addEventListener("keyup", (event) => (pressedAt = event.timeStamp), { once: true });
    const watcher = new MutationObserver(() => {
      if (!pressedAt) return;
      watcher.disconnect();
      resolve(performance.now() - pressedAt);
    });
    const everything = { subtree: true, childList: true, characterData: true };
    watcher.observe(document.getElementById("live"), everything);
  });
}"""
_THINKING_MS = SETTLE_MS  # a key takes no press sooner
_ALONE_S = 0.1  # Playwright shares this process with the app, and must not hold it up
# The release's own benchmark, under the same conditions.
_IN_RELEASE = f"""import gc, time, tools.bench.page as page
from playwright.sync_api import Keyboard
page.PRESSES, page._THINKING_MS = {PRESSES}, {_THINKING_MS}
press = Keyboard.press
Keyboard.press = lambda *both: (press(*both), time.sleep({_ALONE_S}))
gc.freeze()
page.run()"""


def _all_but_the_last_press(app: Served, holder: Holder) -> None:
    room, table = app.room, app.room.table
    prompt = prompt_of(table, holder)
    move = Move("rematch", prompt.turn) if "rematch" in prompt.moves else next_move(table)[1]
    key = room.simulated[holder]
    key.wait(settle_ms(key.key.dialogue))
    *before, _ = gestures([key_view(table, holder)], move, room.counter(holder) or 0)
    deliberately(key, before)
    key.wait(SETTLE_MS)


def _press(app: Served, holder: Holder, page: Page) -> float:
    app.do(lambda: _all_but_the_last_press(app, holder))
    page.wait_for_timeout(_THINKING_MS)
    page.evaluate(_STOPWATCH)
    turn = app.do(lambda: prompt_of(app.room.table, holder).turn)
    page.keyboard.press("Enter")
    time.sleep(_ALONE_S)
    lap = float(page.evaluate("window.lap"))
    if app.do(lambda: prompt_of(app.room.table, holder).turn) == turn:
        raise RuntimeError("the page changed, but no move was made")
    return lap


def _commit(db: Database, number: int) -> float:
    began = time.perf_counter()
    with db.transaction():
        db.keep_note("bench", number)
    return 1000 * (time.perf_counter() - began)


def run() -> None:
    gc.freeze()  # as `wishkey play` does
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder) / "games")) as db:
        table = seeded_table(db=db)
        holder, *_ = seat(table, [Kind.SIMULATED, Kind.BOT, Kind.BOT])
        with served(table) as app, chromium() as browser:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            skip_delays(page.context)
            page.goto(app.site.address)
            page.frame_locator("iframe").locator("#words", has_text="Maja").wait_for()
            presses = [_press(app, holder, page) for _ in range(PRESSES)]
        commits = [_commit(db, number) for number in range(PRESSES)]
    print(f"| Of {PRESSES} | Median | 99th percentile |\n|---|---|---|")
    for what, times in (("Baseline: one commit alone", commits), ("Press to page", presses)):
        print(f"| {what} | {median(times):.1f} ms | {quantiles(times, n=100)[-1]:.1f} ms |")
    run_in_release("-c", _IN_RELEASE)
