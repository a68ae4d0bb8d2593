"""Packs, and the wishes that players write themselves."""

import html

import pytest
from playwright.sync_api import expect

from tests.web.test_games import PHONE
from tools.drivers.page_player import click
from tools.drivers.seeded_table import play_until, seat
from tools.drivers.served_app import served
from wishkey.bots.characters import CHARACTERS
from wishkey.decks.deck import Deck
from wishkey.decks.packs import builtin_deck
from wishkey.engine.setup import Rules
from wishkey.household.household import Household
from wishkey.store.database import Database
from wishkey.table import blank_cards
from wishkey.table.seating import Kind
from wishkey.table.table import Table
from wishkey.web.table.game.remarks import confession
from wishkey.wish import Wish


@pytest.fixture
def app():
    with served(Table(Household(Database(None)))) as app:
        yield app


@pytest.mark.slow
def test_wishes_written_in_secret_are_dealt_with_a_pack_and_kept_at_the_ending(app, open_page):
    table = app.room.table
    first, *_ = app.do(lambda: seat(table, [Kind.PHONE, Kind.SCREEN, Kind.BOT], Rules(rounds=1)))
    laptop = open_page(app.site.address)
    for button in (
        "Rules and more",
        "Little ones",
        "The box",
        "Close",
        "Ola writes a wish in secret",
    ):
        click(laptop, button)
    laptop.get_by_label("Everyone else, look away!").fill("A <b>moat</b>")
    click(laptop, "Done: cover it")
    expect(laptop.locator("dialog[open]")).to_contain_text("Written, and kept secret")
    click(laptop, "Close")
    laptop.get_by_role("switch", name="Let phones join").click()
    phone = open_page(f"http://{laptop.locator('.address').inner_text()}/seat/{first.id}", **PHONE)
    phone.get_by_label("Write a wish of your own").fill("A pony that skates")
    assert "moat" not in laptop.content() + phone.content()
    click(phone, "Start the game")
    click(phone, "Yes, we are all here")
    expect(laptop.locator("#table")).to_have_attribute("data-phase", "give")
    confessed = confession(CHARACTERS["Pixel"], table.say)
    assert confessed not in html.unescape(laptop.content())
    app.do(lambda: play_until(table, "end"))

    (round_,) = app.do(table.record)["rounds"]
    dealt = {card["text"] for card in round_["wishes"] + round_["discards"]}
    pack = {wish.text for wish in builtin_deck("en-little").wishes}
    assert dealt - pack == {"A <b>moat</b>", "A pony that skates"}
    expect(laptop.locator("#ending")).to_contain_text(confessed)
    click(laptop, "Keep the wishes that you wrote")
    laptop.locator("#keep li", has_text="A <b>moat</b>").get_by_role("button").click()
    expect(laptop.locator("#keep .fine")).to_have_count(1)
    (deck,) = app.do(table.household.shelf.own.listed)
    assert list(app.do(lambda: table.household.shelf.own.wishes(deck)).values()) == [
        Wish("A <b>moat</b>", language="en")
    ]
    assert (deck.name, blank_cards.written(table.seating)) == ("Our own wishes", [])


def test_only_written_wishes_are_offered_and_they_go_into_one_deck():
    table = Table(Household(Database(None)))
    table.household.shelf.own.keep(Deck("Imported", tuple(Wish(f"Plain {n}") for n in range(40))))
    table.household.shelf.put_builtin_in_play(False)
    for texts in (["A kite", "A moat"], ["A kite", "A yak"]):
        table.reopen_lobby()
        seat(table, [Kind.PHONE] * 3, Rules(rounds=1))
        for number, text in enumerate(texts):
            table.arrange(lambda seating, n=number, t=text: blank_cards.write_own(seating, n, t))
        play_until(table, "end")
        assert (
            set(texts)
            <= set(blank_cards.to_keep(table.household.shelf, table.view))
            <= {"A moat", *texts}
        )
        blank_cards.keep(table.household.shelf, table.view, table.say)
    _, ours = table.household.shelf.own.listed()
    assert sorted(table.household.shelf.own.by_text(ours)) == ["a kite", "a moat", "a yak"]
    assert {wish.language for wish in table.household.shelf.own.wishes(ours).values()} == {"en"}


def test_a_pack_can_be_read_and_saved_like_the_box(client):
    first = builtin_deck("en-little").wishes[0].text
    assert 'href="/decks/little"' in client.get("/decks").text
    page = client.get("/decks/little").text
    assert first in page and "Little ones" in page
    assert len(client.get("/decks/little/export.csv").text.splitlines()) == 101


def test_the_lobby_says_when_a_players_language_keeps_a_pack_out(app, client):
    client.post("/do/language", json={"language": "nb"}).raise_for_status()
    client.post("/do/pack", json={"pack": "norwegian", "on": True}).raise_for_status()
    client.post("/do/add", json={"kind": "screen"}).raise_for_status()
    assert "er ikke med" not in client.get("/").text
    seat = app.room.table.seating.seats[0].id
    client.post("/do/language", json={"seat": seat, "language": "es"}).raise_for_status()
    assert "er ikke med, fordi noen her spiller på et annet språk" in client.get("/").text
