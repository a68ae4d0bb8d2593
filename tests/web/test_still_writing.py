"""Whoever goes on is told that somebody is still writing, and text that came too late is kept."""

import pytest
from playwright.sync_api import expect

from tests.running import eventually
from tests.web.test_games import PHONE
from tools.drivers.page_player import click, open_options
from tools.drivers.seeded_table import enter_stars, play_until, seat, step
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.refusal import Refusal
from wishkey.sim.gestures import PRESS
from wishkey.table import blank_cards, seats
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Holder, Kind

WRITING = "Somebody is still writing."
OWN_WISH = "Write a wish of your own"
SOMEONE_ELSE = Holder.new(Kind.PHONE)


def is_heard_writing(app):
    try:
        app.do(lambda: app.room.table.writing.check(None, False))
        app.do(lambda: app.room.table.writing.check(SOMEONE_ELSE, False))
    except Refusal:
        return True
    return False


def type_into(app, box, text):
    """Type, and stay in the box."""
    box.select_text()
    box.press_sequentially(text)
    eventually(lambda: is_heard_writing(app))


def abandon(app):
    table = app.room.table
    app.do(lambda: play_for_table(table, Move("abandon", table.view.turn)))


@pytest.fixture
def lobby(app, phones, open_page):
    """The laptop's page, and a phone's."""
    first, *_ = app.do(lambda: seat(app.room.table, [Kind.PHONE, Kind.SCREEN, Kind.SCREEN]))
    return open_page(app.site.address), open_page(f"{phones.base_url}/seat/{first.id}", **PHONE)


def test_the_laptop_can_wait_for_a_phones_wish(app, lobby):
    (laptop, phone), table = lobby, app.room.table
    type_into(app, phone.get_by_label(OWN_WISH), "Ride a")
    for _ in range(2):
        click(laptop, "Start")
        expect(laptop.get_by_role("dialog")).to_contain_text(WRITING)
        click(laptop, "Wait for them")
    phone.keyboard.type(" yak\n")
    eventually(lambda: not is_heard_writing(app))
    click(laptop, "Start")
    eventually(lambda: table.view)
    assert blank_cards.written(table.seating) == ["Ride a yak"]


def test_half_a_wish_is_not_dealt_until_its_writer_finishes_it(app, lobby):
    (laptop, phone), table = lobby, app.room.table
    box = phone.get_by_label(OWN_WISH)
    type_into(app, box, "Ride a")
    box.blur()
    click(laptop, "Start")
    click(laptop, "Go ahead anyway")
    expect(phone.locator(".late")).to_contain_text("It is kept")
    phone.reload()
    abandon(app)
    expect(box).to_have_value("Ride a")
    click(phone, "Start the game")
    click(phone, "Yes, we are all here")
    eventually(lambda: table.view)
    assert blank_cards.written(table.seating) == []
    abandon(app)
    box.press("End")
    phone.keyboard.type(" yak\n")
    eventually(lambda: blank_cards.written(table.seating) == ["Ride a yak"])


@pytest.mark.parametrize(
    ("label", "opener"),
    [
        ("Name of player 2", None),
        ("Blank card 1", "Rules and more"),
        ("Everyone else, look away!", "Ola writes a wish in secret"),
    ],
)
def test_what_is_typed_on_the_laptop_is_kept_when_a_phone_goes_ahead(app, lobby, label, opener):
    (laptop, phone), table = lobby, app.room.table
    box = laptop.get_by_label(label).first

    def open_box():
        if opener:
            click(laptop, opener)

    open_box()
    type_into(app, box, "Zq")
    for button in ("Start the game", "Yes, we are all here", "Go ahead anyway"):
        click(phone, button)
    expect(laptop.locator(".late")).to_contain_text("It is kept")
    expect(laptop.locator("dialog[open]")).to_have_count(0)
    assert "Zq" not in laptop.content()
    assert (table.names[1], blank_cards.written(table.seating)) == ("Ola", [])
    click(laptop, "OK")
    abandon(app)
    expect(box).to_have_value("Zq")
    open_box()
    box.press("Enter")
    eventually(lambda: "Zq" in (*table.names, *blank_cards.written(table.seating)))
    expect(laptop.locator(".late")).to_have_count(0)


def test_a_page_that_is_closed_holds_nobody_up(app, lobby):
    laptop, _ = lobby
    open_options(laptop)
    type_into(app, laptop.get_by_label("Blank card 1"), "Zq")
    laptop.close()
    eventually(lambda: not is_heard_writing(app))


@pytest.mark.parametrize("writes", ["laptop", "seat"])
def test_stars_that_come_too_late_are_quoted_to_their_writer(app, open_page, writes):
    table = app.room.table
    first, *_ = app.do(lambda: seat(table, [Kind.SCREEN, *[Kind.NOBODY] * 3], Rules(paper=True)))
    app.do(lambda: (play_until(table, "tally"), enter_stars(table, 10, 7, 7, 6)))
    pages = [open_page(app.site.address + path) for path in ("", f"seat/{first.id}")]
    writer, other = pages if writes == "laptop" else reversed(pages)
    type_into(app, writer.locator("#stars-0"), "12")
    other.locator("#banner .big, #moves .big").click()
    expect(other.get_by_role("dialog")).to_contain_text(WRITING)
    assert table.view.phase == "tally"
    click(other, "Go ahead anyway")
    expect(writer.locator(".late")).to_contain_text("Maja 12★")
    assert list(table.view.round.stars) == [10, 7, 7, 6]


def test_a_key_is_told_once_and_then_goes_ahead(app, open_page):
    table = app.room.table
    holder, *_ = app.do(lambda: seat(table, [Kind.SIMULATED, Kind.SCREEN, Kind.SCREEN]))
    app.do(lambda: (step(table), app.room.tick()))
    laptop, key = open_page(app.site.address), app.room.simulated[holder]
    open_options(laptop)
    type_into(app, laptop.get_by_label("Blank card 1"), "Zq")

    def press():
        app.do(lambda: (key.wait(1000), key.do(PRESS)))

    press()
    assert app.do(lambda: key.key.on_screen.step.name) == "refused_still_writing"
    expect(laptop.locator("#notices")).to_contain_text(WRITING)
    assert table.view is None
    press()
    press()
    assert table.view.phase == "give"
    expect(laptop.locator("#notices")).not_to_contain_text(WRITING)


def test_the_notice_of_late_text_follows_the_language_and_goes_when_the_text_is_back(app, lobby):
    (laptop, phone), table = lobby, app.room.table
    type_into(app, phone.get_by_label(OWN_WISH), "Ride a")
    click(laptop, "Start")
    click(laptop, "Go ahead anyway")
    expect(phone.locator(".late")).to_contain_text("It is kept")
    app.do(lambda: seats.choose_language(table, table.seating.seats[0].holder, "de"))
    expect(phone.locator(".late")).to_contain_text("Das Spiel war schon weiter")
    abandon(app)
    expect(phone.locator("#blank input")).to_have_value("Ride a")
    expect(phone.locator(".late")).to_have_count(0)
