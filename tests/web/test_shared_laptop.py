"""Where the keyboard goes, and what is covered, when seats are played on the laptop."""

import time

import pytest
from playwright.sync_api import expect

from scorekey.key import SETTLE_MS
from scorekey.questions.alone import LEAVE
from tools.drivers.page_player import click, close_options, open_options
from tools.drivers.seeded_table import play_until, seat
from wishkey.sim.gestures import HOLD
from wishkey.table.seating import Kind


def opened_key(app, open_page, phase=None):
    app.do(lambda: seat(app.room.table, [Kind.SIMULATED] * 3))
    if phase:
        app.do(lambda: play_until(app.room.table, phase))
    app.do(app.room.tick)
    page = open_page(app.site.address)
    page.get_by_role("button", name="I am Maja: open").press("Enter")
    words = page.frame_locator("iframe").locator("#words")
    expect(words).not_to_be_empty()
    return page, words


def test_the_arrows_turn_the_dial_after_a_rule_is_picked_or_a_name_typed(app, open_page):
    page, words = opened_key(app, open_page)
    expect(page.locator(".whose:visible")).to_have_text("Maja's key")
    open_options(page)
    rounds = page.get_by_label("Rounds")
    rounds.click()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(rounds).to_have_value("2")
    close_options(page)
    page.keyboard.press("ArrowRight")
    expect(words).to_contain_text("14")
    page.get_by_label("Name of player 2").fill("Kari")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    expect(words).to_contain_text("15")
    assert app.room.table.seating.rules.rounds == 2


def test_a_rule_that_was_tabbed_to_keeps_the_arrows(app, open_page):
    page, _ = opened_key(app, open_page)
    open_options(page)
    page.get_by_label("Rounds").focus()
    for key in ("Tab", "Shift+Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.get_by_label("Rounds")).to_have_value("4")


def test_enter_presses_the_key_after_it_is_opened_and_after_the_menu_is_closed(app, open_page):
    page, words = opened_key(app, open_page, "give")
    for has_used_the_menu in (False, True):
        if has_used_the_menu:
            page.locator("#open-menu").press("Enter")
            page.keyboard.press("Escape")
        time.sleep(SETTLE_MS / 1000)
        before = words.text_content()
        page.keyboard.press("Enter")
        expect(words).not_to_have_text(before)


@pytest.mark.parametrize(("kind", "secret"), [(Kind.SCREEN, ".choose"), (Kind.SIMULATED, "canvas")])
def test_a_seat_in_its_own_window_covers_itself_and_leaves_the_table_page(
    app, open_page, kind, secret
):
    app.do(lambda: seat(app.room.table, [kind] * 3))
    app.do(lambda: play_until(app.room.table, "give"))
    app.do(app.room.tick)
    page = open_page(app.site.address)
    page.get_by_role("button", name="I am Maja: open").click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open in its own window").click()
    own = opened.value
    expect(page.locator("iframe")).to_have_count(0)
    for cover in (
        lambda: own.evaluate("dispatchEvent(new Event('blur'))"),
        lambda: app.do(lambda: play_until(app.room.table, "rank")),
    ):
        click(own, "I am Maja: open")
        expect(own.locator(secret)).to_be_visible()
        cover()
        expect(own.locator("#cover")).to_be_visible()
        expect(own.locator(secret)).to_be_hidden()


def test_a_key_on_screen_is_not_offered_to_count_with_no_laptop(app):
    holder, *_ = app.do(lambda: seat(app.room.table, [Kind.SIMULATED] * 3))
    app.do(lambda: play_until(app.room.table, "give"))
    app.do(app.room.tick)
    simulated = app.room.simulated[holder]
    app.do(lambda: simulated.do(HOLD))
    menu = simulated.key.on_screen
    assert menu.step.name == "menu"
    assert LEAVE not in menu.answers


def test_an_open_hand_is_covered_when_wishkey_quits(app, client, open_page):
    first, *_ = app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(app.room.table, "give"))
    page = open_page(app.site.address)
    own = open_page(f"{app.site.address}seat/{first.id}?covered")
    for one in (page, own):
        click(one, "I am Maja: open")
    expect(page.frame_locator("iframe").locator(".choose")).to_be_visible()
    client.post("/do/quit", json={}).raise_for_status()
    for one in (page, own):
        expect(one.locator("#toast")).to_contain_text("wishkey has stopped")
    app.do(app.room.quit_asked.clear)
    for one in (page, own):
        expect(one.get_by_role("button", name="I am Maja: open")).to_be_visible()
    expect(page.locator("iframe")).to_have_count(0)
    expect(own.locator(".choose")).to_be_hidden()


def test_a_seats_own_window_shows_no_hand_while_it_loads(app, open_page):
    first, *_ = app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(app.room.table, "give"))
    own = open_page("about:blank")
    own.route("**/cover.js", lambda route: route.abort())
    own.goto(f"{app.site.address}seat/{first.id}?covered")
    expect(own.locator(".choose")).to_be_attached()
    expect(own.locator(".choose")).to_be_hidden()
