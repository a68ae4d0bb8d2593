"""The tap guard, outside the run of a game."""

import time

import pytest
from playwright.sync_api import expect

from tests.running import eventually
from tests.web.test_games import PHONE
from tools.drivers.fingers import SETTLE_S, Finger, tap_twice
from tools.drivers.page_player import choose, click, open_options
from tools.drivers.seeded_table import play_until, seat, step
from wishkey.table.seating import Kind

PICKED = """all => all.map(one => one.getAttribute("aria-pressed"))"""
# A page hears of a thumb's scrolling before it can draw again, but of a script's only later.
SWIPE_TO = """card => {
  card.scrollIntoView({ inline: "center", block: "nearest" });
  card.dispatchEvent(new Event("scroll"));
}"""


@pytest.mark.parametrize(("guarded", "left"), [(True, 7), (False, 6)])
def test_a_second_tap_does_not_remove_the_seat_that_moves_up(app, open_page, guarded, left):
    app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 8))  # so that the top row stays full
    page = open_page(app.site.address, guarded)
    tap_twice(page.get_by_label("Remove Maja"), page.locator("#seats:not(:has([value=Maja]))"))
    expect(page.locator("#seats .name")).to_have_count(left)


def test_a_second_enter_does_not_remove_the_seat_that_inherits_the_focus(app, open_page):
    app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 3))
    page = open_page(app.site.address, guarded=True)
    time.sleep(SETTLE_S)
    page.get_by_label("Remove Maja").focus()
    keys, first = page.context.new_cdp_session(page), time.time()
    for at, key, text in (
        (first, "Enter", "\r"),
        (first + 0.1, "Enter", "\r"),
        (first + 0.2, " ", " "),
    ):
        time.sleep(max(0, at - time.time()))
        for kind in ("keyDown", "keyUp"):
            keys.send(
                "Input.dispatchKeyEvent", {"type": kind, "key": key, "text": text, "timestamp": at}
            )
        expect(page.get_by_label("Remove Ola")).to_be_focused()
    time.sleep(SETTLE_S)
    assert app.room.table.names == ["Ola", "Sam"]
    page.keyboard.press("Enter")
    expect(page.locator("#seats .name")).to_have_count(1)


def test_the_focus_goes_to_the_seat_before_when_the_last_is_removed(app, open_page):
    app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 3))
    page = open_page(app.site.address)
    page.get_by_label("Remove Sam").press("Enter")
    expect(page.get_by_label("Remove Ola")).to_be_focused()


def test_a_second_tap_opens_no_other_players_screen_and_picks_nothing_in_the_frame(app, open_page):
    app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(app.room.table, "give"))
    page = open_page(app.site.address, guarded=True)
    frame = page.frame_locator("iframe")
    time.sleep(SETTLE_S)
    other = Finger.over(page.locator("#covers button").last)
    first = Finger.over(page.locator("#covers button").first).tap()
    other.tap(first + 0.25)
    Finger.over(frame.locator(".labels button").first).tap(first + 0.25)
    expect(frame.locator("header strong")).to_have_text("Maja")
    assert frame.locator('[aria-pressed="true"]').count() == 0


def test_a_second_tap_does_nothing_on_the_page_that_the_first_opened(app, open_page):
    page = open_page(app.site.address, guarded=True)
    time.sleep(SETTLE_S)
    open_options(page)
    time.sleep(SETTLE_S)
    first = Finger.over(page.get_by_role("link", name="Decks")).tap()
    switch = page.locator("#category-1")
    Finger.over(switch).tap(first + 0.25)
    time.sleep(SETTLE_S)
    expect(switch).to_have_attribute("aria-checked", "true")
    switch.click()
    expect(switch).to_have_attribute("aria-checked", "false")


def test_labels_are_picked_as_fast_as_a_finger_goes_and_a_doubled_one_stays(app, open_page):
    holder, *_ = app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(app.room.table, "rank"))
    page = open_page(f"{app.site.address}seat/{holder.id}", guarded=True, **PHONE)
    time.sleep(SETTLE_S)
    for wish in range(4):
        card = page.locator(".choice").nth(wish)
        card.evaluate(SWIPE_TO)
        finger = Finger.over(card.locator("button").nth(wish))
        finger.tap(finger.tap() + 0.08)
        app.do(app.room.announce)
    picked = page.locator('.labels [aria-pressed="true"]')
    assert picked.evaluate_all("all => all.map(one => one.value)") == ["1", "2", "3", "4"]


def test_an_import_that_takes_long_is_not_started_twice(app, open_page):
    page, held = open_page(f"{app.site.address}decks"), []
    page.route("**/decks/preview*", lambda route: held.append(route))
    page.locator("#paste textarea").fill("A pony\nA kite")
    page.locator("#paste button").click(click_count=2)
    eventually(lambda: page.wait_for_timeout(10) or held)
    page.wait_for_timeout(200)  # for a second request, which must not come
    assert len(held) == 1


@pytest.mark.parametrize("phase", ["give", "rank"])
def test_a_change_of_mind_starts_from_the_earlier_picks(app, open_page, phase):
    table = app.room.table
    _, holder, _ = app.do(lambda: seat(table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(table, phase))
    page = open_page(f"{app.site.address}seat/{holder.id}")
    choose(page)
    picked = page.locator(".labels button").evaluate_all(PICKED)
    page.locator(".send button").click()
    app.do(lambda: step(table))
    click(page, "Change my mind")
    expect(page.locator(".send button")).to_be_visible()
    assert page.locator(".labels button").evaluate_all(PICKED) == picked
    assert picked.count("true") == 4
