"""Someone who cannot see the laptop follows the game on a phone, and reacts."""

import pytest
from playwright.sync_api import expect

from tests.web.test_games import PHONE
from tools.drivers.page_player import click
from tools.drivers.seeded_table import play_until, seat, step
from wishkey.engine.setup import Rules
from wishkey.table.reactions import REACTIONS
from wishkey.table.seating import Kind
from wishkey.web.framework.art import emoji_address


@pytest.fixture
def table(app):
    app.room.is_present = lambda holder: True
    app.do(lambda: seat(app.room.table, [Kind.PHONE] * 3, Rules(rounds=2)))
    return app.room.table


def address(phones, table, number):
    return f"{phones.base_url}/seat/{table.seating.seats[number].holder.id}"


def test_a_phone_shows_every_moment_of_the_game(app, table, phones, open_page):
    names = table.names
    app.do(lambda: play_until(table, "give", steps=1))
    phone = open_page(address(phones, table, 0), **PHONE)

    def shows(selector, texts):
        expect(phone.locator(f"{selector}:visible")).to_have_text(texts)

    shows("#waiting .name", names[1:])
    app.do(lambda: step(table))
    shows("#waiting .name", names[2:])
    app.do(lambda: play_until(table, "reveal", steps=1))
    shows("#waiting .name", names[1:])
    while table.view.phase == "share":
        for wish, stars in table.view.round.shown[1][-1:]:
            shows(".spoken .wish", [wish.text])
            expect(phone.locator(".spoken .stars")).to_have_accessible_name(
                table.say("count.stars", count=stars)
            )
            expect(phone.locator(".spoken .card")).to_be_in_viewport(ratio=0.99)
        app.do(lambda: step(table))
    gifts = [gift for gift in table.view.round.gifts if gift.receiver == 1]
    shows(".rank-side .wish", [gift.wish.text for gift in gifts])
    shows(".rank-side .giver .name", [names[gift.giver] for gift in gifts])
    for giver in phone.locator(".giver").all():
        expect(giver).to_be_in_viewport(ratio=0.99)
    app.do(lambda: play_until(table, "result"))
    standings = sorted(zip(table.view.totals, names, strict=True), key=lambda one: -one[0])
    shows("#standings .name", [name for _, name in standings])
    shows("#standings li > b", [str(total) for total, _ in standings])
    app.do(lambda: play_until(table, "result", 2))
    for page in (phone, open_page(app.site.address)):  # the standings would give the podium away
        expect(page.locator("h1")).to_have_text("Who has won?")
        expect(page.locator("#standings")).to_have_count(0)
    app.do(lambda: step(table))
    shows("#podium .first .name", [names[seat] for seat in table.view.winners])
    expect(phone.locator("#awards .card").first).to_be_visible()


def test_the_fan_leads_to_each_card_with_no_dragging(app, table, phones, open_page):
    app.do(lambda: play_until(table, "give"))
    phone = open_page(address(phones, table, 0), **PHONE)
    for number in (4, 0, 3, 1, 2):
        thumb = phone.locator(".fan button").nth(number)
        thumb.tap()
        expect(phone.locator(".choice").nth(number)).to_be_in_viewport(ratio=0.99)
        expect(thumb).to_have_attribute("aria-current", "true")
        expect(phone.locator('.fan [aria-current="true"]')).to_have_count(1)


def test_pictures_that_failed_to_come_are_asked_for_again(app, table, phones, open_page):
    phone = open_page(address(phones, table, 0), **PHONE)
    phone.route("**/art/*/*", lambda route: route.abort())
    app.do(lambda: play_until(table, "give"))
    phone.locator(".choose").wait_for()
    scenes = "[...document.querySelectorAll('.scene')]"
    phone.wait_for_function(f"{scenes}.every((one) => one.complete && !one.naturalWidth)")
    phone.unroute("**/art/*/*")
    phone.evaluate("dispatchEvent(new Event('online'))")
    phone.wait_for_function(f"{scenes}.every((one) => one.naturalWidth)")


def test_a_listeners_reaction_floats_up_on_the_table(app, table, phones, open_page):
    app.do(lambda: play_until(table, "share", steps=2))
    app.room.now_ms = lambda: 0
    laptop = open_page(app.site.address, reduced_motion="no-preference")
    speaker, listener = (open_page(address(phones, table, n), **PHONE) for n in (0, 1))
    expect(speaker.locator("#react")).to_have_count(0)
    laptop.add_style_tag(content=".reaction { animation-play-state: paused }")
    click(listener, table.say("seat.react.laugh"))
    sign = f'.reaction > img[src="{emoji_address(REACTIONS["laugh"])}"]'
    expect(speaker.locator(sign)).to_have_count(1)
    (low, _), (high, opacity) = laptop.locator(f"{sign} >> ..").evaluate(
        """one => [400, 2000].map((ms) => {
          one.getAnimations()[0].currentTime = ms;
          return [one.getBoundingClientRect().y, Number(getComputedStyle(one).opacity)];
        })"""
    )
    assert 0 < high < low and opacity == 1


def test_reactions_come_only_from_listeners_at_a_bounded_rate_and_are_not_stored(
    app, table, phones, client
):
    db, clock = table.household.db, [0]
    app.room.now_ms = lambda: clock[0]

    def on_show_after(number, at_ms, kind="heart"):
        clock[0] = at_ms
        phones.post(f"{address(phones, table, number)}/react", json={"kind": kind})
        return client.get("/").text.count('class="reaction')

    for phase in ("give", "share"):  # where nobody is speaking yet
        app.do(lambda phase=phase: play_until(table, phase))
        assert on_show_after(1, 0) == 0
    app.do(lambda: step(table))
    before = app.do(lambda: (table.view, db.connection.total_changes))
    assert on_show_after(table.view.speaker, 0) == on_show_after(1, 0, "<b>") == 0
    assert [on_show_after(1, ms) for ms in (0, 1, 399, 400)] == [1, 1, 1, 2]
    assert max(on_show_after(n, ms) for ms in range(800, 4000, 400) for n in (1, 2)) == 12
    assert on_show_after(table.view.speaker, 10_000) == 0
    assert app.do(lambda: (table.view, db.connection.total_changes)) == before
