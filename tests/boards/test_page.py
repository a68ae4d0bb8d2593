"""Setting up a key on the page, in Chromium, while the table runs."""

import json
import re

import pytest
from playwright.sync_api import expect

from scorekey import settings
from tests import patient_http
from tests.boards.stand_in import MAKERS_DEMO, NETWORK, OLDER, PASSWORD
from tests.running import eventually
from tests.web.conftest import browser, open_page  # noqa: F401
from tools.drivers.key_player import ENDINGS, Hand
from tools.drivers.page_player import click, close_options, open_options
from tools.drivers.seeded_table import seeded_table
from tools.drivers.served_app import served
from wishkey.boards import wifi
from wishkey.boards.firmware import MAIN, build, compiled_files
from wishkey.boards.models import PICO
from wishkey.boards.remote import Remote
from wishkey.catalogue import languages, read_messages
from wishkey.sim.gestures import PRESS, Gesture
from wishkey.usb import ports

A, B = PICO["pins"]["dial_a"], PICO["pins"]["dial_b"]


@pytest.fixture
def app():
    with served(seeded_table(), scan=ports.usb_ports) as app:
        yield app


@pytest.fixture
def page(app, open_page):  # noqa: F811
    return open_page(app.site.address)


def says(page, words):
    expect(page.locator("#job-title")).to_contain_text(words)


def go_to_keys(page):
    open_options(page)
    page.get_by_role("link", name="Keys").click()


def set_up_bare(page):
    go_to_keys(page)
    click(page, "Set up")
    page.get_by_role("button", name="Pico, Pico H").click()
    click(page, "It has the small oblong screen")


def turn_and_press(page, key):
    click(page, "I have it in my hand")
    says(page, "exactly 5 clicks")
    expect(page.locator("#input-dial_a")).to_contain_text("No signal yet")
    key.do(Gesture("turn", 5))
    expect(page.locator("#input-dial_a")).to_contain_text("signals")
    expect(page.locator("#input-switch")).not_to_contain_text("signal")
    says(page, "Press the knob")
    key.do(PRESS)


def play_a_game(page, app, key):
    page.locator("#after").get_by_role("link", name="Back to the table").click()
    page.wait_for_url(app.site.address)
    open_options(page)
    page.get_by_label("Rounds").select_option("1")
    close_options(page)
    eventually(lambda: app.room.table.seating.rules.rounds == 1)
    key.hand.play_until(*ENDINGS)
    expect(page.locator("#ending")).to_be_visible()
    assert app.do(app.room.table.record)["finished"]


def stored(key):
    return json.loads(key.files()[settings.FILE])


@pytest.mark.slow
def test_a_bare_board_with_swapped_dial_wires_becomes_a_key_and_plays(page, app, pico):
    key = pico()
    key.wires = {A: B, B: A}
    set_up_bare(page)
    click(page, "Yes, go on")
    turn_and_press(page, key)
    says(page, "SH1106 the right way up")
    assert not any(map(any, key.screen.glass()))  # the stand-in has the other chip
    click(page, "It is dark, or looks wrong")
    says(page, "SSD1306 the right way up")
    assert key.screen.glass()[0] == b"\xff" + b"\x01" * 126 + b"\xff"
    click(page, "I have the big 2.42 inch screen (SSD1309, untried)")
    says(page, "SSD1309 the right way up")
    click(page, "No, try SSD1306 (most 0.96 inch screens)")
    says(page, "SSD1306 the right way up")
    click(page, "It looks right")
    says(page, "The key is ready")
    assert (stored(key)["reversed"], stored(key)["screen"]) == (True, "ssd1306")
    play_a_game(page, app, key)


@pytest.mark.slow
def test_a_dial_is_plugged_in_set_up_and_plays(page, app, esp32, quick_copy):
    dial = esp32()
    click(page, "Set up")
    click(page, "An M5Dial")
    says(page, "Erase it?")
    assert not dial.loader.received and dial.memory == MAKERS_DEMO
    for button in ("Yes, make it a key", "No, just set it up", "I have it in my hand"):
        click(page, button)
    says(page, "Turn the ring")
    dial.do(Gesture("turn", 5))
    says(page, "Press the rim")
    dial.do(PRESS)
    asked = page.locator(".round_screen").get_attribute("id")
    click(page, "The arrow points down")
    expect(page.locator(f'[id="{asked}"]')).to_have_count(0)
    click(page, "It looks right")
    says(page, "The key is ready")
    assert (stored(dial)["model"], stored(dial)["turned"]) == ("m5dial", 2)
    dial.hand = Hand(dial, dial.hand.tap, model="m5dial")
    play_a_game(page, app, dial)


@pytest.mark.slow
def test_a_pulled_cable_and_a_missing_screen_are_named_and_the_key_still_plays(
    page, app, pico, monkeypatch
):
    key, copy = pico(files={"no-screen": b""}), Remote.copy

    def copy_and_pull(remote, files, on_copied):
        def copied(path):
            on_copied(path)
            if path.endswith("key.mpy"):
                key.unplug()

        copy(remote, files, copied)

    with monkeypatch.context() as patch:
        patch.setattr(Remote, "copy", copy_and_pull)
        set_up_bare(page)
        expect(page.locator("#now")).to_contain_text("did not finish")
    assert MAIN not in key.files()
    key.plug_in()
    click(page, "Try again")
    click(page, "Yes, go on")
    expect(page.locator("#now")).to_contain_text("Something will need fixing")
    turn_and_press(page, key)
    says(page, "1 thing needs fixing")
    expect(page.locator("#now")).to_contain_text("SDA to GP4, SCL to GP5")
    assert stored(key)["screen"] == "sh1106"
    play_a_game(page, app, key)
    expect(page.locator("#notices")).to_contain_text("cannot find its screen")


@pytest.mark.slow
def test_other_pins_are_checked_and_then_kept(page, pico):
    key, mine = pico("pico", compiled_files()), {"sda": 0, "scl": 1, "dial_a": 26, "dial_b": 29}
    key.wires = {A: 26, B: 29}
    go_to_keys(page)
    click(page, "Check dial and screen")
    page.get_by_text("No, it uses other pins").click()
    page.get_by_label("Screen SDA").select_option("2")
    click(page, "Use these pins")
    expect(page.locator("#toast")).to_contain_text("The screen needs a pair of pins")
    for name, gpio in mine.items():
        page.locator(f"select[name={name}]").select_option(str(gpio))
    click(page, "Use these pins")
    expect(page.locator("#wiring table")).to_contain_text("GP29")
    turn_and_press(page, key)
    click(page, "It looks right")
    says(page, "The key is ready")
    assert stored(key)["pins"] == PICO["pins"] | mine


@pytest.mark.slow
def test_a_key_is_updated_in_mid_game_and_the_other_is_never_let_go(page, app, pico):
    other, old = pico("pico", compiled_files()), pico("pico", compiled_files() | OLDER)
    for key in (other, old):
        key.hand.make("ready")
    old.hand.make("start")
    seats, links = app.room.table.seating.seats, list(app.room.switchboard.links)
    click(page, "Update")
    says(page, "Looking at the board")
    other.hand.make("give")
    says(page, "The key is ready")
    old.hand.make("give")
    assert old.hand.tap.status["build"] == build()
    assert app.room.table.seating.seats == seats
    assert [link.name for link in links if link in app.room.switchboard.links] == [str(other.port)]


def test_a_job_that_is_stopped_gives_the_key_back_to_the_table(page, app, pico, open_page):  # noqa: F811
    key = pico("pico", compiled_files())
    keys = open_page(app.site.address + "keys")
    click(keys, "Change MicroPython")
    says(keys, "Shall it get MicroPython 1.27.0")
    expect(page.locator("#notices")).to_contain_text("A key is being set up")
    click(keys, "Stop")
    says(keys, "Stopped")
    expect(page.locator("#seats")).to_contain_text("Turn to 0")
    key.hand.make("ready")


@pytest.mark.slow
def test_a_slow_hand_is_asked_and_a_cable_pulled_at_a_question_is_noticed(page, pico):
    key = pico("pico", compiled_files())
    go_to_keys(page)
    for button in ("Check dial and screen", "Yes, go on", "I have it in my hand"):
        click(page, button)
    says(page, "exactly 5 clicks")
    key.wait(18_000)
    click(page, "Not yet")
    says(page, "exactly 5 clicks")
    key.wait(18_000)
    says(page, "Did you turn it?")
    key.unplug()
    expect(page.locator("#now")).to_contain_text("no longer plugged in")
    expect(page.locator("#now .notice")).to_have_count(1)


@pytest.mark.slow
def test_a_key_is_paired_at_the_second_try_and_no_page_ever_holds_the_password(page, app, pico_w):
    key, drawn = pico_w(), []
    page.on("websocket", lambda socket: socket.on("framereceived", drawn.append))
    go_to_keys(page)
    click(page, "Pair for Wi-Fi")
    page.get_by_role("button", name="Blåbær <i>").click()
    page.keyboard.type("hush-hush, mistyped\n")
    expect(page.locator("#reason")).to_contain_text("did not take the password")
    click(page, "Choose the network and password again")
    expect(page.get_by_label("The network's name")).to_have_value(NETWORK)
    page.get_by_label("Its password").fill(PASSWORD)
    click(page, "Pair")
    says(page, "Ready to play over Wi-Fi")
    expect(page.locator("#now")).to_contain_text("You can unplug it")
    expect(page.locator("#paired")).to_contain_text("Heard over Wi-Fi")
    assert json.loads(key.files()[wifi.FILE])["password"] == PASSWORD
    click(page, "Unpair")
    says(page, "The key is unpaired")
    assert wifi.FILE not in key.files() and not app.do(lambda: app.room.household.pairings.by_id)
    assert "Its password" in str(drawn) and "hush-hush" not in str(drawn) + page.content()


def test_only_the_laptops_own_page_starts_it_and_only_on_a_listed_board(app, pico, tmp_path):
    start = {"board": str(pico("pico").port), "task": "update"}
    eventually(lambda: app.room.ports.devices)
    with patient_http.client(app.site.address) as client:
        client.post("/do/phones", json={"on": True})
        phones = f"http://{app.site.phones.addresses[0]}"
        assert client.post(f"{phones}/keys/start", json=start).status_code == 404
        foreign = {"Origin": "http://example.invalid"}
        assert client.post("/keys/start", json=start, headers=foreign).status_code == 403
        unlisted = client.post("/keys/start", json=start | {"board": str(tmp_path / "file")})
        assert unlisted.json()["refused"] == "board_gone"
    assert not app.room.ports.lent


# Said by a command alone, or of a wishkey that was started by one with an option.
FOR_A_TERMINAL = re.compile(
    r"(terminal|command|launcher)\.|decks\.only|history\.id|refusal\.(bad_(players|noise|pace)"
    r"|bad_demo_board"
    r"|demo_stuck|export_needs_file|folder_and_board|image_needed|no_games|no_pseudo_terminals"
    r"|port_taken|board_forbidden)|print\.hidden"
    # The preview asks instead.
    r"|refusal\.deck_(encoding|no_such_choice)|warning\.(unread_|runs_on)|guess\."
)


@pytest.mark.parametrize("language", languages())
def test_no_message_on_a_page_names_a_command(language):
    command = re.compile(r"wishkey (flash|doctor|pair|play|export|deck)\b|--\w|sudo")
    assert [
        name
        for name, text in read_messages(language).items()
        if command.search(str(text)) and not FOR_A_TERMINAL.match(name)
    ] == []
