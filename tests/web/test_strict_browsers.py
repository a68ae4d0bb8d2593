"""Chromium made as strict as other browsers are: about storage, and about sound."""

import pytest
from playwright.sync_api import expect

from tools.drivers.page_player import answer, click, close_options, open_options
from tools.drivers.seeded_table import play_until, seat, step
from wishkey.table.seating import Kind

BLOCKED = """
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}
"""
FULL = 'Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };'
# As in Firefox: the sound never starts, and nothing says so.
NO_SOUND_DEVICE = """
window.AudioContext = class { state = "suspended"; resume = () => new Promise(() => {}); };
"""
# A model of Safari: sound starts only while a gesture is being handled, in the page or a frame.
SAFARI = """
for (const name of ["click", "keydown"]) {
  addEventListener(name, () => {
    top.inGesture = true;
    setTimeout(() => (top.inGesture = false));
  }, true);
}
window.notes = 0;
window.AudioContext = class extends AudioContext {
  #state = top.inGesture ? "running" : "suspended";
  constructor() { super(); window.audio = this; }
  get state() { return this.#state; }
  become(state) { this.#state = state; this.dispatchEvent(new Event("statechange")); }
  async resume() { if (top.inGesture) this.become("running"); }
};
OscillatorNode.prototype.start = () => notes++;
OscillatorNode.prototype.stop = () => {};

window.spoken = [];
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { voiceURI: "com.apple.speech.synthesis.voice.BadNews", lang: "en-US", localService: true },
  { voiceURI: "plain", lang: "en-US", localService: true },
];
speechSynthesis.speak = ({ voice, text }) => {
  window.maySpeak ||= top.inGesture;
  if (maySpeak && text) spoken.push(voice.voiceURI);
};
"""


def open_with(open_page, script, address, **options):
    page = open_page("about:blank", **options)
    page.add_init_script(script)
    page.goto(address)
    return page


@pytest.mark.parametrize("storage", [BLOCKED, FULL], ids=["blocked", "full"])
@pytest.mark.slow
def test_with_no_storage_or_cookies_a_phone_plays_and_the_table_follows(
    app, phones, open_page, storage
):
    laptop = open_with(open_page, storage, app.site.address)
    open_options(laptop)
    click(laptop, "Hide what I type")
    close_options(laptop)
    phone = open_with(open_page, storage, f"{phones.base_url}/?code={app.site.phones.code}")
    phone.get_by_label("Your name").fill("Maja")
    click(phone, "Join")
    phone.locator("#seat").wait_for()
    phone.context.clear_cookies()
    phone.reload()
    expect(laptop.get_by_label("Name of player 1")).to_have_value("Maja")
    expect(laptop.locator("#hide-typing")).to_have_attribute("aria-pressed", "true")
    click(phone, "Start the game")
    click(phone, "Yes, we are all here")
    phone.locator(".choose").wait_for()
    assert answer(phone)
    expect(laptop.locator("#table")).to_have_attribute("data-phase", "rank")


@pytest.mark.parametrize(
    ("switch", "count"), [("Sounds", "notes"), ("Read aloud", "spoken.length")]
)
@pytest.mark.slow
def test_sound_starts_with_its_switch_and_after_a_reload_with_any_click(
    app, open_page, switch, count
):
    table = app.room.table
    app.do(lambda: seat(table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(table, "share", steps=1))
    page = open_with(open_page, SAFARI, app.site.address)

    def show_a_wish():
        told = page.locator("#announcer p").count()
        app.do(lambda: step(table))
        expect(page.locator("#announcer p")).to_have_count(told + 1)
        return page.evaluate(count)

    click(page, "Sounds")  # which are on at first
    assert show_a_wish() == 0
    click(page, switch)
    assert show_a_wish() > 0
    page.reload()
    expect(page.locator("#muted")).to_be_visible()
    assert show_a_wish() == 0
    page.locator("h1").click()
    expect(page.locator("#muted")).to_be_hidden()
    assert show_a_wish() > 0
    assert set(page.evaluate("spoken")) <= {"plain"}


def test_interrupted_sound_is_woken_by_a_click_on_the_key_on_screen(app, open_page):
    app.do(lambda: seat(app.room.table, [Kind.SIMULATED]))
    app.do(app.room.tick)
    app.do(lambda: play_until(app.room.table, "give"))
    page = open_with(open_page, SAFARI, app.site.address)
    page.locator("h1").click()
    page.evaluate("audio.become('interrupted')")
    expect(page.locator("#muted")).to_be_visible()
    page.frame_locator("iframe").get_by_label("Turn right").click()
    expect(page.locator("#muted")).to_be_hidden()
    assert page.evaluate("audio.state") == "running"


def test_a_laptop_with_no_sound_device_stops_asking_once_it_has_had_its_click(app, open_page):
    app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(app.room.table, "give"))
    page = open_with(open_page, NO_SOUND_DEVICE, app.site.address)
    expect(page.locator("#muted")).to_be_visible()
    page.locator("h1").click()
    expect(page.locator("#muted")).to_be_hidden()


def test_a_sound_that_comes_many_times_at_once_is_made_once(app, open_page):
    def notes_when_joining(players):
        page.evaluate("notes = 0")
        app.do(lambda: seat(app.room.table, [Kind.SCREEN] * players))
        expect(page.locator("#seats li:not(.empty)")).to_have_count(players)
        return page.evaluate("notes")

    page = open_with(open_page, SAFARI, app.site.address)
    page.locator("h1").click()
    assert notes_when_joining(1) == notes_when_joining(8) > 0
