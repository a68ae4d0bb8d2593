"""A page that cannot reach the laptop says so for as long as that is true, and finds it again."""

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.running import Laptop
from tools.drivers.page_player import click
from tools.drivers.patience import PATIENCE_S
from tools.drivers.proxy import proxy_to
from tools.drivers.seeded_table import play_until, seat
from wishkey.table.seating import Kind

LOOKING = "Looking for the laptop…"
# The page's clock stands still but for `run_for`, so that no test depends on this machine's speed.
HEARD = """
window.heard = 0;
window.WebSocket = class extends WebSocket {
  constructor(address) { super(address); this.addEventListener("message", () => heard++); }
};
"""


def open_stilled(open_page, address):
    page = open_page("about:blank")
    page.add_init_script(HEARD)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(address)
    page.wait_for_function("heard > 0")
    return page


@pytest.fixture
def wifi(app):
    with proxy_to(app.site.address) as wifi:
        yield wifi


@pytest.fixture(params=["table", "phone", "key"])
def watching(request, app, phones, open_page):
    """A page in a game, the proxy that it is behind, and where it shows its question."""
    table = app.room.table
    phone, key, _ = app.do(lambda: seat(table, [Kind.PHONE, Kind.SIMULATED, Kind.BOT]))
    app.do(lambda: play_until(table, "give"))
    app.do(app.room.tick)
    site, path, question = {
        "table": (app.site.address, "", "#banner"),
        "phone": (str(phones.base_url), f"seat/{phone.id}", "#prompt"),
        "key": (app.site.address, f"key/{key.id}", "#words"),
    }[request.param]
    with proxy_to(site) as wifi:
        page = open_stilled(open_page, wifi.address + path)
        yield page, wifi, page.locator(question)


def test_silence_is_noticed_within_5_s_and_the_page_catches_up(app, watching):
    page, wifi, question = watching
    old = question.text_content()
    wifi.go_silent()
    app.do(lambda: play_until(app.room.table, "rank"))
    page.clock.run_for(5000)
    expect(page.locator("#toast")).to_have_text(LOOKING)
    expect(question).to_have_text(old)
    wifi.come_back()
    page.clock.resume()
    expect(page.locator("#toast")).to_be_empty()
    expect(question).not_to_have_text(old)


def test_a_page_that_comes_back_into_view_reconnects_with_no_wait(app, watching):
    page, wifi, question = watching
    old = question.text_content()
    wifi.go_silent()
    app.do(lambda: play_until(app.room.table, "rank"))
    wifi.come_back()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(question).not_to_have_text(old)


def test_a_page_that_wakes_to_silence_says_so_at_once(wifi, open_page):
    page = open_stilled(open_page, wifi.address)
    wifi.go_silent()
    page.clock.set_system_time(7200)  # asleep, with no timer running
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#toast")).to_have_text(LOOKING)


@pytest.mark.slow
def test_beats_keep_a_quiet_table_from_seeming_lost(app, open_page):
    page = open_stilled(open_page, app.site.address)
    for _ in range(3):
        page.wait_for_function(f"heard > {page.evaluate('heard')}")
        page.clock.run_for(2000)
        assert page.locator("#toast").text_content() == ""


def test_a_page_left_open_since_the_first_release_is_sent_no_beats(app):
    with connect(app.site.address.replace("http", "ws") + "live", proxy=None) as stream:
        assert stream.recv(PATIENCE_S)
        with pytest.raises(TimeoutError):
            stream.recv(1.5)


def test_the_notice_outlasts_other_messages_and_dialogs_in_the_pages_language(app, wifi, open_page):
    app.do(lambda: seat(app.room.table, [Kind.SCREEN]))
    page = open_stilled(open_page, wifi.address)
    page.get_by_label("Language", exact=True).select_option("nb")
    expect(page.locator("html")).to_have_attribute("lang", "nb")
    wifi.go_silent()
    page.clock.run_for(5000)
    toast = page.locator("#toast")
    page.route("**/do/add", lambda route: route.fulfill(json={}))
    page.route("**/do/phones", lambda route: route.fulfill(status=409, json={"message": "Nei."}))
    page.locator("#phones button").click()
    expect(toast.locator("p")).to_have_text(["Leter etter PC-en …", "Nei."])
    click(page, "+ Robot")
    expect(toast).to_have_text("Leter etter PC-en …")
    click(page, "Avslutt")
    expect(page.locator("#quit #toast")).to_be_visible()
    page.keyboard.press("Escape")
    page.clock.run_for(60_000)
    expect(page.locator("body > #toast")).to_have_text("Leter etter PC-en …")


def test_a_key_on_screen_follows_the_language(app, open_page):
    (key,) = app.do(lambda: seat(app.room.table, [Kind.SIMULATED]))
    app.do(app.room.tick)
    page = open_page(f"{app.site.address}key/{key.id}")
    app.do(lambda: app.room.table.household.choose(language="nb"))
    expect(page.locator(".page-words")).to_have_attribute("data-offline", "Leter etter PC-en …")


def test_a_send_shows_that_it_is_under_way_and_one_that_hangs_gives_way(app, open_page):
    app.do(lambda: seat(app.room.table, [Kind.SCREEN]))
    page, hung = open_stilled(open_page, app.site.address), []
    page.route("**/do/phones", lambda route: hung.append(route))
    for _ in range(3):
        page.locator("#phones button").click()
    click(page, "+ Bot")
    page.clock.run_for(500)
    expect(page.locator("#toast")).to_have_text("Sending…")
    expect(page.locator("#phones button")).to_have_attribute("aria-busy", "true")
    assert app.room.table.names == ["Maja"]
    page.route("**/do/add", lambda route: hung.append(route), times=1)
    with page.expect_request("**/do/add"):
        page.clock.run_for(7600)
    expect(page.locator("#toast")).to_contain_text("The laptop did not answer. Try again.")
    page.clock.resume()
    hung[1].continue_()
    expect(page.locator("#seats .name")).to_have_count(2)
    expect(page.locator("[aria-busy]")).to_have_count(0)


@pytest.mark.slow
def test_quitting_asks_first_says_how_to_start_again_and_keeps_the_game(open_page):
    with Laptop() as first:
        page = open_page(first.address)
        click(page, "Quit")
        click(page, "No, keep playing")
        click(page, "Play now")
        wishes = page.frame_locator("iframe").locator(".choose .wish")
        expect(wishes).to_have_count(5)
        hand = wishes.all_inner_texts()
        click(page, "Quit")
        expect(page.locator("#quit")).to_contain_text("Your game is kept")
        click(page, "Yes, quit")
        assert first.process.wait(PATIENCE_S) == 0
    with page.expect_event("requestfailed"):
        pass  # it has looked again, in vain
    expect(page.locator("#toast")).to_contain_text("wishkey has stopped")
    expect(page.locator("#toast")).to_contain_text("double-click “play”")
    expect(page.locator("#live")).to_be_hidden()
    with Laptop(http_port=first.http_port):
        click(page, "Carry on")
        expect(wishes).to_have_text(hand)
    expect(page.locator("#toast")).to_have_text(LOOKING)


def test_a_phone_cannot_quit_but_is_told(app, client, phones, open_page):
    (phone,) = app.do(lambda: seat(app.room.table, [Kind.PHONE]))
    page = open_page(f"{phones.base_url}/seat/{phone.id}")
    assert phones.post("/do/quit", json={}).status_code == 404
    origin = {"Origin": str(phones.base_url)}
    assert client.post("/do/quit", json={}, headers=origin).status_code == 403
    assert not app.room.quit_asked.is_set()
    client.post("/do/quit", json={}).raise_for_status()
    expect(page.locator("#toast")).to_contain_text("wishkey has stopped")
