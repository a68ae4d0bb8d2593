"""A phone at 200% is 180 pixels wide."""

from itertools import chain, product

import pytest
from playwright.sync_api import expect

from tests.slow import slow_except
from tools.drivers.layout import NO_LAPTOP, WORDIEST, each_award, faults, table_of_long_wishes
from tools.drivers.page_player import skip_delays
from tools.drivers.seeded_table import enter_stars, play_until, seat, step
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.room import Room
from wishkey.table.playing import play_for_table, prompt_of
from wishkey.table.seating import Kind
from wishkey.web.framework.pages import render
from wishkey.web.seat.page import context

LONGEST = [f"{'W' * 19}{letter}" for letter in "ABCDEFGH"]
SCREENS = {
    "zoomed": {"width": 180, "height": 320},
    "upright": {"width": 360, "height": 640},
    "on its side": {"width": 740, "height": 340},
    "tablet": {"width": 820, "height": 1100},
}


def moments(players, language, names=LONGEST):
    """Yield a name and the HTML of each kind of screen that two of the phones come to."""
    seen = set()
    for rules in (Rules(rounds=1, guess=True), Rules(rounds=1, paper=True)):
        room = Room(table := table_of_long_wishes(language=language))
        table.reveal.wait_ms = 0  # or the givers would be held back
        kinds = [Kind.PHONE] * (players - 1) + [Kind.PHONE if rules.paper else Kind.BOT]
        holders = seat(table, kinds, rules, names)
        while True:
            for holder in holders[:2]:
                prompt, view = prompt_of(table, holder), table.view
                about = view and (view.phase, prompt.next_speaker == prompt.seat, rules.paper)
                shown = view and view.speaker is not None and len(view.round.shown[view.speaker])
                if (moment := (prompt.ask.name, about, min(shown or 0, 2))) not in seen:
                    seen.add(moment)
                    yield moment, render("seat/body.html", table.say, **context(room, holder))
            if table.view and table.view.phase == "end":
                break
            if table.view and table.view.phase == "tally":
                enter_stars(table, *{4: (9, 8, 7, 6)}.get(players, [10] * players))
                play_for_table(table, Move("confirm", table.view.turn))
            else:
                step(table)


@pytest.mark.parametrize(
    ("screen", "players", "language"),
    slow_except(
        [
            *product(SCREENS, (3, 4, 8), WORDIEST[:1]),
            ("zoomed", 8, WORDIEST[1]),
            ("upright", 4, WORDIEST[1]),
        ],
        ("zoomed", 8, WORDIEST[0]),
    ),
)
def test_every_word_can_be_read_on_a_phone(app, browser, screen, players, language):
    (holder,) = app.do(lambda: seat(app.room.table, [Kind.SCREEN]))
    found, asks = [], set()
    with browser.new_context(viewport=SCREENS[screen], reduced_motion="reduce") as phone:
        skip_delays(phone)
        phone.add_init_script(NO_LAPTOP)
        page = phone.new_page()
        page.goto(f"{app.site.address}seat/{holder.id}")
        for moment, drawn in moments(players, language):
            page.evaluate("data => socket.onmessage({ data })", drawn)
            for name in chain([moment], each_award(page)):
                found += [(name, fault) for fault in faults(page)]
            asks.add(moment[0])
            if moment[0] == "count":
                assert page.locator(".dial").bounding_box()["width"] > 120
    assert found == []
    assert asks >= {
        "give",
        "rank",
        "floor",
        "choose",
        "speak",
        "listen",
        "reveal",
        "tally",
        "placed",
    }


def test_a_phone_shows_the_wishes_being_shared_and_what_its_gift_earned(app, phones, open_page):
    table = app.room.table
    _, second, _ = app.do(lambda: seat(table, [Kind.PHONE] * 3, Rules(guess=True)))
    app.do(lambda: play_until(table, "share", steps=1))
    page = open_page(f"{phones.base_url}/seat/{second.id}")
    view = app.do(lambda: table.seat_view(0))
    favourite = view.received[view.ranking.index(4)]
    page.get_by_role("button", name=favourite.text).click()
    expect(page.locator("h1")).to_have_text("Listen!")
    app.do(lambda: play_until(table, "share", steps=3))  # a guess, and two wishes
    for wish, _ in table.view.round.shown[0]:
        expect(page.locator("#seat")).to_contain_text(wish.text)
    expect(page.locator("#seat")).not_to_contain_text(favourite.text)
    app.do(lambda: play_until(table, "reveal"))
    earned = [gift.stars for gift in reversed(table.view.round.gifts) if gift.giver == 1]
    expect(page.locator(".news h2")).to_contain_text([f"Maja gave your gift {n}" for n in earned])
    expect(page.locator("#guessed")).to_have_text("You guessed right!")
    expect(page.get_by_role("button", name="Go on")).to_have_count(0)


def test_the_speaker_is_offered_a_way_on_only_once_the_givers_have_appeared(app, open_page):
    table = app.room.table
    first, *_ = app.do(lambda: seat(table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(table, "share"))
    page = open_page(f"{app.site.address}seat/{first.id}", guarded=True)
    page.clock.install()
    app.do(lambda: play_until(table, "reveal"))
    expect(page.locator("[data-after] button")).to_be_attached()
    expect(page.locator("[data-after] button")).to_be_hidden()
    page.clock.fast_forward(4000)
    expect(page.locator("[data-after] button")).to_be_visible()


def test_a_paper_game_sends_nobody_to_look_for_a_gift(app, phones, open_page):
    table = app.room.table
    *_, last = app.do(lambda: seat(table, [Kind.PHONE] * 4, Rules(rounds=1, paper=True)))
    app.do(lambda: play_until(table, "tally"))
    app.do(lambda: enter_stars(table, 12, 9, 5, 4))
    app.do(lambda: play_for_table(table, Move("confirm", table.view.turn)))
    app.do(lambda: play_until(table, "end"))
    page = open_page(f"{phones.base_url}/seat/{last.id}")
    expect(page.locator("h1")).to_have_text("Well played!")
    expect(page.locator("#seat")).not_to_contain_text("gift")
