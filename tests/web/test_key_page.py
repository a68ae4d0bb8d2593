"""The simulated key in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from scorekey.buzzer import TICK
from scorekey.key import SETTLE_MS
from shared_rules.asks import REVEAL_MS
from tests.running import Laptop, eventually, wishkey
from tools.drivers.page_player import click, open_options
from tools.drivers.seeded_table import seat
from tools.screens import picture
from wishkey.sim.round_screen import image_of, memory_of
from wishkey.table.seating import Kind

LIT = """canvas => [...canvas.getContext("2d").getImageData(0, 0, 128, 64).data]
                   .filter((_, index) => index % 4 === 3)"""
HEAR_PITCH = """() => {
  OscillatorNode.prototype.stop = function () { window.pitch = this.frequency.value; };
}"""
IN_RGB = """canvas => [...canvas.getContext("2d").getImageData(0, 0, 240, 240).data]
    .filter((_, index) => index % 4 < 3).map((one) => one.toString(16).padStart(2, "0")).join("")"""


@pytest.mark.slow
def test_a_newcomer_takes_a_key_on_screen_and_plays_a_game_by_arrows_and_enter(open_page):
    with Laptop() as laptop:
        page = open_page(laptop.address)
        open_options(page)
        page.get_by_label("Rounds").select_option("1")
        click(page, "Play now with a key on screen")
        words = page.frame_locator("iframe").locator("#words")
        expect(words).to_contain_text("Turn right")
        expect(page.locator("#seats .name")).to_have_count(3)

        def seen():
            return words.text_content(), page.locator("#table").text_content()

        counters_followed = 0
        while True:
            page.wait_for_timeout(SETTLE_MS + 30)
            if page.locator("#ending").count():
                break
            if page.locator("[data-reveal]").count():
                page.wait_for_timeout(REVEAL_MS)  # as the key does
            before = seen()
            assert page.locator("#banner p").inner_text()
            is_turning = "Turn right" in before[0] or "Turn +" in before[0]
            page.keyboard.press("ArrowRight" if is_turning else "Enter")
            eventually(lambda before=before: seen() != before)
            if "Turn +" in before[0]:
                count = str(int(before[0].split("\n")[1]) + 1)
                expect(page.locator("#counter-0 .ring text")).to_have_text(count)
                counters_followed += 1

        record = json.loads(wishkey("export", "--format", "json").stdout)
        shown = page.locator(".chart li > b").all_text_contents()
    assert (record["finished"], len(record["rounds"])) == (True, 1)
    assert list(map(int, shown)) == sorted(record["totals"], reverse=True)
    assert counters_followed == record["totals"][0]


@pytest.fixture
def key_page(app, open_page):
    holder, *_ = app.do(lambda: seat(app.room.table, [Kind.SIMULATED]))
    key = eventually(lambda: app.room.simulated.get(holder)).key
    page = open_page(f"{app.site.address}key/{holder.id}", has_touch=True)
    expect(page.locator("#words")).to_contain_text("13")
    return page, key


def test_the_page_shows_the_keys_true_pixels_enlarged(app, key_page):
    page, key = key_page
    expected = picture(app.do(key.frame)).convert("L").tobytes()
    assert bytes(page.locator("canvas").evaluate(LIT)) == expected
    assert page.locator("canvas").bounding_box()["width"] >= 3 * 128


@pytest.mark.parametrize("is_round", [False, True])
def test_the_dial_turns_by_wheel_by_dragging_and_by_touch(key_page, is_round):
    page, _ = key_page
    if is_round:
        page.get_by_role("button", name="Round key").tap()
        expect(page.locator(".key.m5dial")).to_be_visible()
    box, words = page.locator("#knob").bounding_box(), page.locator("#words")
    x, y, reach = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"] / 3
    page.mouse.move(x, y - reach)
    page.mouse.wheel(0, -100)
    expect(words).to_contain_text("12")
    page.mouse.down()
    page.mouse.move(x + reach, y + reach / 8)  # a little over a quarter turn
    page.mouse.up()
    expect(words).to_contain_text("15")
    page.get_by_label("Turn right").tap()
    expect(words).to_contain_text("Now press")
    page.wait_for_timeout(SETTLE_MS)
    page.locator("#knob").tap()
    expect(words).to_contain_text("All are ready")
    page.keyboard.press("Backspace")
    expect(words).to_contain_text("Hello, Maja")


def test_it_can_be_a_dial_with_its_true_pixels_and_the_browser_remembers(app, key_page):
    page, _ = key_page
    (simulated,), words = app.room.simulated.values(), page.locator("#words")
    page.get_by_role("button", name="Round key").click()
    expect(page.locator("canvas")).to_have_attribute("width", "240")
    eventually(lambda: simulated.key.painter.pictures)  # its player's face
    eventually(
        lambda: (
            page.locator("canvas").evaluate(IN_RGB)
            == app.do(lambda: image_of(memory_of(simulated.key.frame()))).tobytes().hex()
        )
    )
    app.do(lambda: simulated.become("pico"))  # as after the laptop's restart
    page.reload()
    expect(page.get_by_role("button", name="Round key", pressed=True)).to_be_visible()
    page.get_by_role("button", name="Round key").click()
    expect(page.locator("canvas")).to_have_attribute("width", "128")
    expect(words).to_contain_text("13")


def test_a_dial_on_screen_ticks(key_page):
    page, _ = key_page
    page.evaluate(HEAR_PITCH)
    page.get_by_role("button", name="Round key").click()
    expect(page.locator(".key.m5dial")).to_be_visible()
    eventually(lambda: page.keyboard.press("ArrowRight") or page.evaluate("window.pitch"))
    assert page.evaluate("pitch") == TICK[0][0]
