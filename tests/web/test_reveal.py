"""Sharing on the table page: guesses, and a reveal that plays to its end."""

import pytest
from playwright.sync_api import expect

from shared_rules.asks import REVEAL_MS
from tools.drivers.page_player import click
from tools.drivers.seeded_table import play_until, seat, step
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.table.bot_seats import bot_has_floor
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Kind

# Notes each change in what a reveal shows: its wishes, its givers, the remark, and "Go on".
WATCH = """ms => {
  window.revealMs = ms;
  window.seen = [];
  const count = (selector) => [...document.querySelectorAll(selector)]
    .filter((one) => one.checkVisibility({ visibilityProperty: true })).length;
  new MutationObserver(() => {
    const givers = [1, 2, 3, 4].filter((n) => count(`[id$=giver-${n}]`)).join("");
    const now = [count("#stage .wish"), givers, count(".remark"), count("#banner button")];
    if (table.dataset.reveal && now.join(" ") !== seen.at(-1)) seen.push(now.join(" "));
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""
VOICE = """() => {
  window.said = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
  speechSynthesis.speak = (utterance) => said.push(utterance);
}"""
HOLD_FLIGHTS = """() => {
  window.revealMs = 40;
  window.flights = [];
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...all) {
    flights.push(animate.apply(this, all));
    flights.at(-1).pause();
  };
}"""
LAND_FLIGHTS = """() => document.getAnimations().forEach((one) => {
  if (flights.includes(one)) one.currentTime = one.effect.getComputedTiming().endTime - 1;
  else one.finish();
})"""
GIVERS = ["1", "12", "123", "1234"]


@pytest.fixture
def table(app):
    app.room.is_present = lambda holder: True
    return app.room.table


def before_the_givers(app, table, rules=None):
    app.do(lambda: seat(table, [Kind.PHONE] * 3, rules))
    app.do(lambda: play_until(table, "share"))
    while len(table.view.round.shown[0]) < 4:
        app.do(lambda: step(table))


def press(app, table, move):
    app.do(lambda: play_for_table(table, Move(move, table.view.turn)))


def test_givers_come_from_one_star_to_four_and_only_then_go_on(app, table, open_page):
    before_the_givers(app, table)
    page = open_page(app.site.address, reduced_motion="no-preference")
    page.evaluate(WATCH, None)
    app.do(lambda: step(table))
    expect(page.locator("#table")).to_have_attribute("data-reveal-ms", str(REVEAL_MS))
    expect(page.get_by_role("button", name="Go on")).to_be_visible()
    assert page.evaluate("seen") == [*(f"4 {n} 0 0" for n in GIVERS), "4 1234 0 1"]


@pytest.mark.slow
def test_going_on_early_does_not_cut_the_reveal_short(app, table, open_page):
    before_the_givers(app, table)
    page = open_page(app.site.address)
    page.evaluate(WATCH, 1600)
    app.do(lambda: step(table))
    page.wait_for_selector(".giver", state="attached")
    press(app, table, "go_on")
    expect(page.locator("h1")).to_have_text("Ola is next")
    assert page.evaluate("seen")[:4] == [f"4 {n} 0 0" for n in GIVERS]


def test_a_bots_wishes_turn_one_by_one_before_its_givers(app, table, open_page):
    app.do(lambda: seat(table, [Kind.PHONE, Kind.BOT, Kind.BOT]))
    while not bot_has_floor(table):
        app.do(lambda: step(table))
    page = open_page(app.site.address)
    page.evaluate(WATCH, 400)
    click(page, "Next")
    expect(page.get_by_role("button", name="Go on")).to_be_focused()
    assert page.evaluate("seen") == [
        *(f"{wishes}  0 0" for wishes in (1, 2, 3)),
        *(f"4 {givers} 1 0" for givers in ("", *GIVERS)),
        "4 1234 1 1",
    ]


def test_a_giver_waits_until_the_voice_has_named_the_last(app, table, open_page):
    before_the_givers(app, table)
    page = open_page(app.site.address)
    page.evaluate(VOICE)
    page.evaluate("window.revealMs = 4")
    click(page, "Read aloud")
    app.do(lambda: play_until(table, "reveal"))
    for count, gift in enumerate(table.view.round.gifts, 1):
        expect(page.locator(".giver:visible")).to_have_count(count)
        assert page.evaluate("said.at(-1).text").endswith(f"from {table.names[gift.giver]}")
        page.evaluate("said.at(-1).onend()")
    expect(page.get_by_role("button", name="Go on")).to_be_visible()


def test_guesses_are_shown_only_after_the_givers_and_scored_against_the_best(app, table, open_page):
    app.do(lambda: seat(table, [Kind.PHONE] * 3, Rules(rounds=1, guess=True)))
    app.do(lambda: play_until(table, "end"))
    best = table.view.by_way["guess"].score()
    press(app, table, "rematch")
    app.do(lambda: play_until(table, "share", steps=2))
    page = open_page(app.site.address)
    expect(page.locator("#stage .wish")).to_have_text([w.text for w in table.view.choice.options])
    expect(page.locator("#stage .stars")).to_have_count(0)
    expect(page.locator("#roster .state")).to_have_text(["Sharing", "✓ Guessed", "No guess yet"])

    app.do(lambda: play_until(table, "share", steps=5))
    expect(page.locator("#stage .turned")).to_have_count(4)
    page.evaluate(VOICE)
    page.evaluate("window.revealMs = 4")
    click(page, "Read aloud")  # which holds the reveal at its first giver
    app.do(lambda: play_until(table, "reveal"))
    expect(page.locator(".giver:visible")).to_have_count(1)
    expect(page.locator(".guessers:visible")).to_have_count(0)
    expect(page.locator(".so-far")).to_have_text(["0★"] * 3, use_inner_text=True)
    expect(page.locator("#guess-score")).not_to_contain_text("Right", use_inner_text=True)

    click(page, "Read aloud")
    page.evaluate("said.forEach((utterance) => utterance.onend())")
    for guess in table.view.by_way["guess"].rounds[-1]:
        under = page.locator("#stage li", has_text=guess.wish.text).locator(".guessers:visible")
        expect(under).to_contain_text(table.names[guess.guesser])
        assert ("guessed right" in under.inner_text()) == guess.is_right
    score = page.locator("#guess-score")
    expect(score).to_contain_text(
        "Right guesses: {} of {}".format(*table.view.by_way["guess"].score())
    )
    expect(score).to_contain_text("Best so far: {} of {}".format(*best))


def test_each_gifts_stars_fly_to_its_givers_diary(app, table, open_page):
    before_the_givers(app, table)
    page = open_page(app.site.address, reduced_motion="no-preference")
    page.evaluate(HOLD_FLIGHTS)
    app.do(lambda: step(table))
    expect(page.get_by_role("button", name="Go on")).to_be_visible()
    page.evaluate(LAND_FLIGHTS)
    for gift in table.view.round.gifts:
        stars = page.locator(".giver .stars").nth(gift.stars - 1).bounding_box()
        diary = page.locator(f"#player-{gift.giver} .so-far").bounding_box()
        for start, size in (("x", "width"), ("y", "height")):
            assert 0 < stars[start] + stars[size] / 2 - diary[start] < diary[size]
