"""The table page from across the room: all of it on one screen, whoever plays."""

from itertools import chain, cycle, islice
from types import SimpleNamespace

import pytest

from tests import patient_http
from tests.slow import slow_except
from tools.drivers.layout import NO_LAPTOP, WORDIEST, each_award, faults, table_of_long_wishes
from tools.drivers.page_player import choose, click, skip_delays
from tools.drivers.seeded_table import NAMES, enter_stars, play_until, seat, seeded_table, step
from tools.drivers.served_app import served
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.room import Room
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Kind
from wishkey.table.seats import choose_language
from wishkey.web.framework.pages import render
from wishkey.web.table import page as table_page

SCREENS = ((1366, 768), (1920, 1080))
WIDEST = ["W" * 19 + letter for letter in "WMÆØOQGH"]
# Seats on the laptop take a part of its page, so each kind of them has a layout of its own.
MIXES = {
    "keys on screen": [Kind.SIMULATED],
    "this laptop": [Kind.SCREEN],
    "keys, phones and bots": [Kind.KEY, Kind.PHONE, Kind.BOT],
}
DRAW = """([html, isOpen]) => {
  socket.onmessage({ data: html });
  document.querySelector(isOpen ? "#covers button" : ".under button")?.click();
}"""
FIT = "Number(document.documentElement.style.getPropertyValue('--fit'))"


@pytest.fixture(scope="module")
def laptop():
    with served(seeded_table()) as app:
        with patient_http.client(app.site.address) as client:
            client.post("/do/phones", json={"on": True}).raise_for_status()
        yield app


@pytest.fixture(scope="module")
def page(browser, laptop):
    with browser.new_context(reduced_motion="reduce") as context:
        skip_delays(context)
        context.add_init_script(NO_LAPTOP)
        page = context.new_page()
        page.goto(laptop.site.address)
        yield page


def moments(table, kinds, names):
    yield "first screen"
    yield "way in"
    seat(table, [Kind.NOBODY if k is Kind.BOT else k for k in kinds], Rules(paper=True), names)
    play_until(table, "tally")
    enter_stars(table, *[7 if len(kinds) == 4 else 10] * len(kinds))
    play_for_table(table, Move("confirm", table.view.turn))
    play_until(table, "tally", 2)
    enter_stars(table, *[12] * len(kinds))
    yield "tally"
    play_for_table(table, Move("abandon", table.view.turn))
    seat(table, kinds, Rules(rounds=2, guess=True), names)
    choose_language(table, table.seating.seats[0].holder, "es")  # who shares first
    yield "lobby"
    yield "lobby, way in"
    for phase in ("give", "rank", "share"):
        play_until(table, phase, 2)
        yield phase
    while len(table.view.by_way["guess"].guessed) < len(kinds) - 1:
        step(table)
    yield "guess"
    while not table.view.round.shown[table.view.speaker]:
        step(table)
    yield "wish"
    yield "wish, notices"
    while len({gift.receiver for gift in table.view.round.gifts}) < len(kinds):
        step(table)
    yield "reveal"  # the last, which is a bot's if one plays
    yield "reveal, notices"
    for phase in ("score", "result", "end"):
        play_until(table, phase, 2)
        yield phase


def drawings(laptop, language, kinds, names, watch_only=False):
    """The longest names come with the longest wishes."""
    room = Room(table := (table_of_long_wishes if names is WIDEST else seeded_table)(4, language))
    room.is_present = lambda holder: True
    state = SimpleNamespace(room=room, phones=laptop.site.phones, watch_only=watch_only)
    connection = SimpleNamespace(app=SimpleNamespace(state=state))
    drawn = {}
    for moment in moments(table, kinds, names):
        fields = table_page.context(connection, table)
        if "way in" not in moment:
            fields["phones"] = {"addresses": [], "far_address": None, "claims": {"pending": {}}}
        if "notices" in moment:
            fields |= {"resumed": True, "trouble": table.say("refusal.not_saved")}
        drawn[moment] = render("table/body.html", table.say, **fields)
    return drawn


def survey(page, drawn, screens=SCREENS):
    """Return every fault, and the smallest share of its size that the type took to fit."""
    found, sizes = [], []
    for width, height in screens:
        page.set_viewport_size({"width": width, "height": height})
        for moment, html in drawn.items():
            # Covers leave the rest more room than an open seat does, so once is enough for them.
            for is_open in (True, False) if moment == "give" else (True,):
                page.evaluate(DRAW, [html, is_open])
                for name in chain([moment], each_award(page)):
                    found += [(name, width, fault) for fault in faults(page, one_screen=True)]
                    if "notices" not in moment:
                        sizes.append(page.evaluate(FIT))
    return found, min(sizes)


@pytest.mark.parametrize("language", slow_except(WORDIEST, WORDIEST[0]))
@pytest.mark.parametrize("mix", slow_except(MIXES, "keys, phones and bots"))
@pytest.mark.parametrize("seats", slow_except([3, 4, 8], 8))
@pytest.mark.parametrize(("width", "height"), slow_except(SCREENS, SCREENS[0]))
def test_every_word_can_be_read_with_the_longest_names(
    page, laptop, width, height, seats, mix, language
):
    kinds = list(islice(cycle(MIXES[mix]), seats))
    found, size = survey(page, drawings(laptop, language, kinds, WIDEST), [(width, height)])
    assert (found, size >= 0.8) == ([], True)


@pytest.mark.slow
def test_two_keys_and_six_bots_fit_in_full_size_type(page, laptop):
    kinds = [Kind.SIMULATED] * 2 + [Kind.BOT] * 6
    assert survey(page, drawings(laptop, WORDIEST[0], kinds, NAMES)) == ([], 1)


@pytest.mark.slow
def test_every_word_can_be_read_on_a_tv(page, laptop):
    drawn = drawings(laptop, WORDIEST[0], [Kind.PHONE] * 8, WIDEST, watch_only=True)
    assert survey(page, drawn)[0] == []


def test_a_newcomers_lobby_can_be_read_with_everything_unfolded(app, open_page):
    page = open_page(app.site.address)
    assert faults(page, one_screen=True) == []
    click(page, "Play together")
    page.locator("#way-in summary").click()
    assert faults(page, one_screen=True) == []
    click(page, "Rules and more")
    page.locator("#fine-points summary").click()
    assert faults(page) == []


@pytest.mark.parametrize("names", [NAMES, WIDEST])
def test_the_laptops_frame_shows_a_whole_hand(app, open_page, names):
    app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 8, names=names))
    app.do(lambda: play_until(app.room.table, "give"))
    page = open_page(app.site.address, viewport={"width": 1280, "height": 800})
    page.locator("#covers button").first.click()
    frame = page.wait_for_selector("iframe").content_frame()
    frame.wait_for_selector(".choose")
    frame.wait_for_load_state()
    choose(frame)
    assert frame.locator(".choose .wish").count() == 5
    assert faults(frame, one_screen=True) + faults(page, one_screen=True) == []
