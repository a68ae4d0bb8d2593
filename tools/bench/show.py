"""What a phone downloads up to its first hand, and the frames of a reveal and of the finale.

This file also runs on the last release's code, so it uses only what both have.
"""

import os
from statistics import fmean

from playwright.sync_api import Browser

from tools.drivers.page_player import chromium
from tools.drivers.seeded_table import play_until, seat, seeded_table
from tools.drivers.served_app import served
from wishkey.table.seating import Kind

SLOWED = 4
_TWO_FRAMES_MS = 33.5  # at 60 a second, with the clock's rounding

# Resolves to the time between frames, from the next drawing until it has all been played.
_FRAMES = """(phase) => {
  window.frameTimes = new Promise((resolve) => {
    const times = [];
    function note(now) {
      if (document.getElementById("table").dataset.phase !== phase) times.length = 0;
      times.push(now);
      const isPlaying = now - times[0] < 5000 || document.querySelector(".revealing");
      if (isPlaying) requestAnimationFrame(note);
      else resolve(times.slice(1).map((time, index) => time - times[index]));
    }
    requestAnimationFrame(note);
  });
}"""


def _download(browser: Browser) -> int:
    """Return the bytes that a phone with an empty cache receives, from the code to its hand."""
    with served(seeded_table(4)) as app, browser.new_context() as context:
        context.add_init_script("window.settleMs = 0")
        context.request.post(app.site.address + "do/phones", data={"on": True})
        phone, phones, sizes = context.new_page(), app.site.phones, list[int]()
        phone.set_viewport_size({"width": 390, "height": 780})
        network = context.new_cdp_session(phone)
        network.send("Network.enable")
        network.on("Network.loadingFinished", lambda one: sizes.append(one["encodedDataLength"]))
        network.on(
            "Network.webSocketFrameReceived",
            lambda one: sizes.append(len(one["response"]["payloadData"].encode())),
        )
        phone.goto(f"http://{phones.addresses[0]}/?code={phones.code}", wait_until="networkidle")
        phone.fill("[name=name]", "Maja")
        phone.keyboard.press("Enter")
        phone.wait_for_selector("#seat")
        phone.wait_for_timeout(1000)
        context.request.post(app.site.address + "do/start", data={})
        phone.wait_for_selector(".choose")
        phone.wait_for_timeout(2000)
        return sum(sizes)


def _frames(browser: Browser, players: int, size: tuple[int, int]) -> dict[str, list[float]]:
    with served(table := seeded_table(4)) as app, browser.new_context() as context:
        app.room.is_present = lambda holder: True  # type: ignore[method-assign]
        app.do(lambda: seat(table, [Kind.PHONE] * players))
        app.do(lambda: play_until(table, "share", steps=min(players, 5)))
        page = context.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto(app.site.address, wait_until="networkidle")
        page.mouse.click(5, 300)  # which lets it make sound
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})

        def times(phase: str) -> list[float]:
            page.evaluate(_FRAMES, phase)
            app.do(lambda: play_until(table, phase))
            return list(page.evaluate("window.frameTimes"))

        reveal = times("reveal")
        app.do(lambda: play_until(table, "score", 3))
        page.wait_for_selector("[data-phase=score]")
        return {"reveal": reveal, "finale": times("end")}


def measure() -> None:
    os.environ["WISHKEY_LAN_ADDRESS"] = "127.0.0.1"
    with chromium() as browser:
        print(f"A phone downloads {_download(browser) / 1000:.0f} KB.\n")
        print(f"| CPU slowed {SLOWED} times | Frames | Within 33 ms | Slowest |\n|---|---|---|---|")
        for players, size in ((4, (1366, 768)), (8, (1920, 1080))):
            for what, times in _frames(browser, players, size).items():
                share = fmean(one <= _TWO_FRAMES_MS for one in times)
                name = f"The {what}, {players} players, {size[0]} x {size[1]}"
                print(f"| {name} | {len(times)} | {share:.1%} | {max(times):.0f} ms |", flush=True)


def run() -> None:
    from tools.bench.release import run_in_release  # which the release lacks

    measure()
    run_in_release(__file__)


if __name__ == "__main__":
    measure()
