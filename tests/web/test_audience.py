"""A phone that comes in mid-game."""

import pytest
from playwright.sync_api import expect

from tools.drivers.seeded_table import play_until, seat
from wishkey.engine.setup import Rules
from wishkey.table.seating import Kind


@pytest.mark.slow
def test_a_latecomer_watches_guesses_reacts_and_is_dealt_in_with_no_reload(app, phones, open_page):
    table = app.room.table
    app.do(lambda: seat(table, [Kind.SCREEN] * 3, Rules(guess=True)))
    app.do(lambda: play_until(table, "give"))
    own = phones.post("/join", json={"name": "Grandpa", "code": app.site.phones.code}).json()["go"]
    phone, laptop = open_page(str(phones.base_url.join(own))), open_page(app.site.address)
    phone.evaluate("window.isSameLoad = true")
    expect(phone.locator("h1")).to_have_text("Can you join in?")
    laptop.locator(".notice.claim", has_text="Grandpa").locator("button").first.click()
    expect(phone.locator("h1")).to_have_text("You are in the next round!")

    app.do(lambda: play_until(table, "share", steps=1))
    phone.locator(".options button").first.click()
    phone.locator("#react button").first.click()
    expect(laptop.locator("#reactions > *")).to_have_count(1)
    app.do(lambda: play_until(table, "reveal"))
    expect(phone.locator("#guessed")).to_be_visible()

    app.do(lambda: play_until(table, "give", 2))
    expect(phone.locator(".choose")).to_contain_text(table.seat_view(3).hand[0].text)
    assert phone.evaluate("window.isSameLoad")


def test_the_audience_can_make_no_move_and_holds_nobody_up(app, phones):
    table = app.room.table
    app.do(lambda: seat(table, [Kind.SCREEN] * 3, Rules(guess=True)))
    app.do(lambda: play_until(table, "share"))
    own = phones.post("/join", json={"name": "Grandpa", "code": app.site.phones.code}).json()["go"]
    assert 'data-ask="audience"' in phones.get(own).text
    for turn in (table.view.turn, f"free.{table.seating.revision}"):
        assert (
            "refused" in phones.post(f"{own}/move", json={"do": "take_floor", "turn": turn}).json()
        )
    app.do(lambda: play_until(table, "end"))
    assert table.view.players == 3
    assert 'id="ending"' in phones.get(own).text
