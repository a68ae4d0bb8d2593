"""The pictures of a family's own wishes: choosing them, and keeping them."""

import re
from urllib.parse import quote

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools.drivers.seeded_table import play_until, seat
from tools.drivers.served_app import served
from wishkey.decks.deck import Deck
from wishkey.engine.setup import Rules
from wishkey.household.household import Household
from wishkey.store import people
from wishkey.store.database import Database
from wishkey.table import blank_cards
from wishkey.table.seating import Kind
from wishkey.table.table import Table
from wishkey.wish import Wish


@pytest.fixture
def app():
    with served(Table(Household(Database(None)))) as app:
        yield app


def keep(app, *wishes):
    return app.do(lambda: app.room.household.shelf.own.keep(Deck("Ours", wishes))).id


def stored(app):
    """Return the first deck's pictures as the database has them."""
    shelf = app.room.household.shelf
    app.do(shelf.reload)
    return app.do(lambda: {w.text: w.picture for w in shelf.own.wishes(shelf.own.get(1)).values()})


def shows(place, picture):
    expect(place.locator(".picks img")).to_have_attribute(
        "src", re.compile(f"/{quote(picture)}.svg")
    )


def test_a_new_wish_follows_the_suggestion_until_a_picture_is_chosen(app, open_page):
    page = open_page(f"{app.site.address}decks/{keep(app)}")
    box, add, picker = (
        page.get_by_label("A new wish"),
        page.locator("#add"),
        page.locator("#picker"),
    )
    box.fill("A pony")
    shows(add, "🐴")
    add.get_by_role("button", name="Choose a picture").click()
    picker.get_by_role("button", name="Remove: horse").click()
    picker.get_by_role("button", name="unicorn").click()
    picker.get_by_role("button", name="Done").click()
    box.fill("A pony and a cat")
    shows(add, "🦄")
    box.press("Enter")
    expect(box).to_have_value("")
    page.route("**/picker?*", lambda route: route.abort())  # Enter need not wait for a suggestion
    box.fill("Pizza on the moon")
    box.press("Enter")
    expect(page.locator("#wishes li")).to_have_count(2)
    assert stored(app) == {"A pony and a cat": "🦄", "Pizza on the moon": "🍕🌙"}


def test_a_picture_is_chosen_by_keyboard_and_can_be_cancelled_or_taken_off(app, open_page):
    page = open_page(f"{app.site.address}decks/{keep(app, Wish('A kite', 'pink', '🐶🐱🐴'))}")
    line, picker = page.locator("#wish-1"), page.locator("#picker")
    opener, status = line.locator(".picks"), picker.get_by_role("status")
    opener.press("Enter")
    picker.get_by_role("searchbox").fill("whale")
    expect(status).to_contain_text("2 pictures")
    for key in ("ArrowDown", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(status).to_contain_text("dog, cat, blue whale")
    expect(picker.get_by_role("button", name="blue whale", exact=True)).to_be_focused()
    assert quote("🐶🐱🐋") in picker.locator(".card").inner_html()
    assert not re.search("[\U0001f300-\U0001faff]", picker.inner_text())
    assert Axe().run(page).response["violations"] == []
    picker.get_by_role("button", name="Done").press("Enter")
    shows(line, "🐶🐱🐋")
    expect(opener).to_be_focused()
    for button, way_out, picture in (
        ("Remove all", "Cancel", "🐶🐱🐋"),
        ("Use our idea: kite", "Done", "🪁"),
        ("Remove all", "Done", None),
    ):
        opener.click()
        picker.get_by_role("button", name=button).click()
        picker.get_by_role("button", name=way_out).click()
        shows(line, picture or "🗺️🧭")
        assert stored(app) == {"A kite": picture}


def test_the_picker_follows_a_change_of_language(app, open_page):
    page = open_page(f"{app.site.address}decks/{keep(app)}")
    page.locator("#language select").select_option("nb")
    page.get_by_role("button", name="Velg bilde").click()
    page.get_by_label("Søk etter et bilde").fill("kaninene")
    expect(page.locator("#picker-found button").first).to_have_accessible_name("kanin")


def test_a_picture_outlasts_the_preview_rewording_undo_and_export(app, client):
    file = "text,picture\nA pony,🐴🌈\nA kite,kite.png"
    preview = client.post("/decks/preview?file=a.csv", content=file).json()["go"]
    shown = client.get(preview).text
    assert quote("🐴🌈") in shown and "not one to three emoji" in shown
    client.post(f"{preview}/add", json={"name": "Ours"})
    wish = {"deck": 1, "wish": 1, "text": "Two ponies"}
    for action in ("edit_wish", "remove_wish", "restore_wish"):
        client.post(f"/decks/do/{action}", json=wish).raise_for_status()
    refusal = client.post("/decks/do/edit_wish", json=wish | {"picture": "pony.png"})
    assert refusal.json()["refused"] == "bad_picture"
    assert stored(app) == {"Two ponies": "🐴🌈", "A kite": None}
    client.post("/decks/import", content=client.get("/decks/1/export.csv").content)
    cards = client.get("/decks/2/export.json").json()["cards"]
    assert [card["picture"] for card in cards] == ["🐴🌈", None]


def test_past_games_and_players_keep_the_pictures_of_a_deleted_deck(app, client):
    table = app.room.table
    deck = keep(app, *(Wish(f"Wish {number}", None, "🦄") for number in range(15)))
    client.post("/decks/do/play_with", json={"on": False})
    app.do(lambda: seat(table, [Kind.SCREEN] * 3, Rules(rounds=1)))
    app.do(lambda: play_until(table, "end"))
    client.post("/decks/do/delete", json={"deck": deck}).raise_for_status()
    maja = app.do(lambda: people.find(table.household.db, "Maja"))
    for address in (f"/history/{table.view.id}", *[f"/players/{maja.id}"] * 2):  # and as cached
        assert quote("🦄") in client.get(address).text


def test_a_written_wish_is_dealt_with_the_suggestion_and_kept_with_it(app):
    table, written = app.room.table, {"En hest": "🐴", "Mye av alt": None, "Pizza på månen": "🍕🌙"}
    app.do(lambda: table.household.choose(language="nb"))
    app.do(lambda: seat(table, [Kind.SCREEN] * 3, Rules(rounds=1)))
    for at, text in enumerate(written):
        app.do(lambda n=at, t=text: table.arrange(lambda old: blank_cards.write(old, n, t)))
    app.do(lambda: play_until(table, "end"))
    app.do(lambda: blank_cards.keep(table.household.shelf, table.view, table.say))
    assert stored(app) == written
