"""Slips and accidents, mended on the laptop's page."""

import math
from functools import partial

import pytest
from playwright.sync_api import expect

from shared_rules.scoring import RING
from tests.running import Laptop
from tools.drivers.page_player import click, open_options
from tools.drivers.seeded_table import play_until, seat, seeded_table, step
from tools.drivers.served_app import served
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.table.dealing import deal_from_seed
from wishkey.table.playing import play_for_table, prompt_of
from wishkey.table.seating import Kind


@pytest.mark.slow
def test_the_page_finds_a_restarted_laptop_by_itself_and_offers_the_game(open_page):
    with Laptop() as first:
        page = open_page(first.address)
        click(page, "Play now")
        wishes = page.frame_locator("iframe").locator(".choose .wish")
        expect(wishes).to_have_count(5)
        hand = wishes.all_inner_texts()
    expect(page.locator("#toast")).to_have_text("Looking for the laptop…")
    with Laptop(http_port=first.http_port):
        click(page, "Carry on")
        expect(page.locator("#resumed, #toast:not(:empty)")).to_have_count(0)
        expect(wishes).to_have_text(hand)


def test_the_laptop_shows_a_reveal_again_passes_the_floor_renames_and_abandons(app, open_page):
    table = app.room.table
    app.do(lambda: seat(table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(table, "reveal"))
    page = open_page(app.site.address)
    revealed = page.locator("#stage .wish").all_inner_texts()
    app.do(lambda: play_until(table, "share", 2, steps=2))

    click(page, "Table")
    click(page, "Maja, round 1")
    expect(page.locator("#again .wish")).to_have_text(revealed)
    page.keyboard.press("Escape")

    click(page, "Table")
    page.get_by_label("Name of player 1").fill("Maya")
    click(page, "Let someone else share first")
    expect(page.locator("h1")).to_have_text("Ola is next")
    expect(page.locator("#roster .name").first).to_have_text("Maya")

    for choice, phase in (("No, keep playing", "share"), ("Yes, abandon it", "lobby")):
        click(page, "Table")
        click(page, "Abandon this game")
        click(page, choice)
        expect(page.locator("#table")).to_have_attribute("data-phase", phase)


def test_a_missing_key_is_named_and_a_bot_or_a_key_on_screen_takes_over(app, open_page):
    table = app.room.table
    app.do(lambda: seat(table, [Kind.KEY, Kind.BOT, Kind.BOT]))
    app.do(lambda: play_until(table, "give"))
    page = open_page(app.site.address)
    expect(page.locator("#notices")).to_contain_text("Maja: your key is not connected")
    page.locator("#notices").get_by_role("button", name="Let a bot play").click()
    expect(page.locator("h1")).to_have_text("Maja is sharing")
    page.locator("#notices").get_by_role("button", name="Hand the seat back").click()
    page.locator("#notices").get_by_role("button", name="Key on screen").click()
    expect(page.frame_locator("iframe").locator("#words")).to_contain_text("Your turn!")


def test_the_lobby_changes_language_and_suggests_fewer_rounds_to_eight(app, open_page):
    app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 8))
    page = open_page(app.site.address)
    click(page, "Play 2 rounds")
    expect(page.locator("[name=rounds]")).to_have_value("2")
    page.get_by_label("Language", exact=True).select_option("nb")
    expect(page.locator("html")).to_have_attribute("lang", "nb")
    expect(page.locator("#rules-title")).to_have_text("Husregler")


VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { name: "online", lang: "en-GB", localService: false },
  { name: "device", lang: "en-GB", localService: true },
];
speechSynthesis.speak = ({ voice, text }) => spoken.push([voice.name, text]);
"""


def test_wishes_are_announced_and_read_aloud_by_a_voice_on_the_device(app, open_page):
    table = app.room.table
    holder, *_ = app.do(lambda: seat(table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(table, "give"))
    own = open_page(f"{app.site.address}seat/{holder.id}")
    own.evaluate(VOICES + "undefined")
    click(own, "Read them to me")
    assert own.evaluate("spoken") == [
        ["device", w.text] for w in prompt_of(table, holder).view.hand
    ]

    app.do(lambda: play_until(table, "share", steps=1))
    page = open_page(app.site.address)
    page.evaluate(VOICES + "undefined")
    click(page, "Read aloud")
    app.do(lambda: step(table))
    ((wish, _),) = table.view.round.shown[0]
    expect(page.get_by_role("log")).to_have_text(f"1 star: {wish.text}")
    assert page.evaluate("spoken") == [["device", f"1 star: {wish.text}"]]


def test_a_spare_key_takes_a_seat_from_the_page(open_page, plug_in):
    table = seeded_table()
    seat(table, [Kind.KEY, Kind.BOT, Kind.BOT])
    play_until(table, "give")
    spare = plug_in()
    with served(table, [str(spare.port)]) as app:
        page = open_page(app.site.address)
        page.locator("#notices").get_by_role("button", name="Spare key").click()
        spare.hand.make("give")
        expect(page.locator("#notices")).to_be_empty()
    assert table.view.phase == "rank"


def test_a_shared_win_names_every_winner_and_the_last_gets_an_award_too(app, open_page):
    table = app.room.table

    def play_to_a_shared_win():
        seat(table, [Kind.SCREEN] * 4, Rules(rounds=1))
        for seed in range(200):
            table.dealer = partial(deal_from_seed, seed)
            play_until(table, "end")
            if len(table.view.winners) == 2:
                return
            play_for_table(table, Move("rematch", table.view.turn))

    app.do(play_to_a_shared_win)
    first, second = (table.names[number] for number in table.view.winners)
    page = open_page(app.site.address)
    expect(page.locator("h1")).to_have_text(f"{first} and {second} win together!")
    expect(page.locator(".chart .winner")).to_have_count(2)
    expect(page.locator("#podium .first .name")).to_have_text([first, second])
    for name in table.names:
        expect(page.locator("#awards")).to_contain_text(name)

    discards = [wish.text for _, wish in table.view.round.discards]
    expect(page.get_by_text(discards[0])).to_be_hidden()
    click(page, "The ones that got away")
    expect(page.locator("#discards .wish:visible")).to_have_text(discards)


def test_a_touch_page_takes_gifts_back_and_its_dial_is_dragged(app, open_page):
    table = app.room.table
    holder, *_ = app.do(lambda: seat(table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(table, "give", steps=1))
    page = open_page(f"{app.site.address}seat/{holder.id}")
    click(page, "Change my mind")
    expect(page.locator(".choose .wish")).to_have_count(5)

    app.do(lambda: play_until(table, "score"))
    points, box = table.view.round.points[0], page.get_by_role("slider").bounding_box()
    x, y, reach = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"] / 3
    angle = (points + 0.5) * math.tau / RING
    page.mouse.move(x, y - reach)
    page.mouse.down()
    page.mouse.move(x + reach * math.sin(angle), y - reach * math.cos(angle))
    page.mouse.up()
    click(page, "Done")
    expect(page.locator("h1")).to_have_text("Counted!")
    assert table.view.totals[0] == points


def test_guessing_is_offered_but_not_with_paper_and_the_fine_points_are_folded(app, open_page):
    page = open_page(app.site.address)
    open_options(page)
    switch = page.get_by_role("switch", name="Guess the favourite")
    switch.click()
    expect(switch).to_be_checked()
    expect(page.get_by_label("After a tie")).to_be_hidden()
    page.get_by_text("More rules").click()
    page.get_by_label("After a tie").select_option("competition")
    expect(page.locator("#fine-points summary")).to_contain_text("Next best gets 1")
    page.get_by_label("Cards").select_option("true")
    expect(switch).to_have_count(0)
    assert app.room.table.seating.rules == Rules(guess=True, ties="competition", paper=True)


WAKE_LOCKS = {
    "wake lock": """navigator.wakeLock.request = async () =>
        (window.isAwake = true, { release: () => (window.isAwake = false) })""",
    "plain HTTP": """delete Navigator.prototype.wakeLock;
        Object.defineProperty(window, "isAwake", { get: () => !!window.awake?.videoWidth })""",
}


@pytest.mark.parametrize("way", WAKE_LOCKS)
def test_the_page_fills_the_screen_and_keeps_it_awake_for_the_game(app, open_page, way):
    table = app.room.table
    app.do(lambda: seat(table, [Kind.SCREEN] * 3, Rules(rounds=1)))
    page = open_page(app.site.address)
    page.evaluate(WAKE_LOCKS[way] + "; 0")
    for is_full in ("true", "false"):
        click(page, "Full screen")
        expect(page.locator("#full-screen")).to_have_attribute("aria-pressed", is_full)
    assert not page.evaluate("window.isAwake")
    app.do(lambda: play_until(table, "give"))
    page.wait_for_function("window.isAwake")
    app.do(lambda: play_until(table, "end"))
    page.wait_for_function("!window.isAwake")
