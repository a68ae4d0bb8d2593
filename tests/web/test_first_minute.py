"""What a newcomer meets: the first screen, a face, and sound."""

from playwright.sync_api import expect

from tests.web.test_games import PHONE
from tools.drivers.page_player import click
from tools.drivers.seeded_table import play_until, seat
from wishkey.pictures.faces import FACES
from wishkey.table.seating import Kind
from wishkey.web.framework.art import emoji_address

CONTROLS = ":is(a[href], button, input, select, textarea, summary):visible"
HAS_LOADED = "all => Promise.all(all.map(one => one.decode().then(() => one.src)))"
COUNT_TONES = """
window.tones = 0;
window.AudioContext = class extends AudioContext {
  constructor() { super(); window.audio = this; }
};
window.OscillatorNode = class extends OscillatorNode { start(at) { tones++; super.start(at); } };
"""


def test_the_first_screen_has_few_controls_and_one_click_deals_a_hand_with_a_tip(app, open_page):
    page = open_page(app.site.address)
    assert 2 <= page.locator(CONTROLS).count() <= 10
    click(page, "Play now")
    frame = page.frame_locator("iframe")
    scenes = frame.locator(".choose .card .scene:visible")
    expect(scenes).to_have_count(5)
    assert len(set(scenes.evaluate_all(HAS_LOADED))) == 5
    assert [one.holder.kind for one in app.room.table.seating.seats[1:]] == [Kind.BOT] * 2
    expect(frame.locator("#tip")).to_contain_text("Each bot has secret loves")

    app.do(lambda: play_until(app.room.table, "give", 2))
    expect(frame.locator("header")).to_contain_text("Round 2")
    expect(scenes).to_have_count(5)
    expect(frame.locator("#tip")).to_have_count(0)


def test_a_tap_on_the_laptop_or_on_a_phone_changes_a_face_on_both(app, phones, open_page):
    table = app.room.table
    holder, *_ = app.do(lambda: seat(table, [Kind.PHONE, Kind.SCREEN, Kind.BOT]))
    pages = open_page(app.site.address), open_page(f"{phones.base_url}/seat/{holder.id}", **PHONE)
    buttons = [page.get_by_role("button", name="Maja is the") for page in pages]
    worn = list(table.faces)
    others = worn[1:]
    for tapped in buttons:
        label = tapped.get_attribute("aria-label")
        tapped.click()
        expect(tapped).not_to_have_attribute("aria-label", label)
        face, *rest = table.faces
        assert face not in worn and rest == others
        worn.append(face)
        for button in buttons:
            expect(button.locator("img")).to_have_attribute("src", emoji_address(FACES[face].emoji))


def test_sound_is_on_from_the_first_click_and_a_mute_is_remembered(app, open_page):
    page = open_page("about:blank")
    page.add_init_script(COUNT_TONES)
    page.goto(app.site.address)
    click(page, "Play together")
    page.wait_for_function("audio.state === 'running'")
    click(page, "+ Bot")
    page.wait_for_function("tones > 0")

    click(page, "Sounds")
    page.reload()
    expect(page.locator("#sounds")).to_have_attribute("aria-pressed", "false")
    click(page, "+ Bot")
    expect(page.locator("#seats .name")).to_have_count(2)
    assert page.evaluate("tones") == 0


def test_bots_alone_are_not_offered_a_start(app, open_page):
    app.do(lambda: seat(app.room.table, [Kind.BOT]))
    page = open_page(app.site.address)
    expect(page.locator("#banner")).to_contain_text("Who wants to play?")
    expect(page.locator("#banner button")).to_have_count(0)
