"""The decks and the history, in Chromium."""

import json

import pypdfium2
import pytest
from playwright.sync_api import expect

from tools.drivers.page_player import answer, open_options
from tools.drivers.seeded_table import play_until, seat
from tools.drivers.served_app import served
from wishkey.decks.importing.reading import read_deck
from wishkey.engine.setup import Rules
from wishkey.household.household import Household
from wishkey.store.database import Database
from wishkey.table.seating import Kind
from wishkey.table.table import Table

MARKUP = '<img src=x id="bad">'
OURS = [f"{MARKUP} ønske {number}" for number in range(12)]
AS_SAVED = "\r\n".join(["Våre ønsker;", "", "ØNSKE;Farge", *(f"{text};Grønn" for text in OURS)])


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def visit(table_page, name):
    open_options(table_page)
    click(table_page, name, "link")


def downloaded(page, name):
    with page.expect_download() as download:
        click(page, name, "link")
    return download.value.suggested_filename, download.value.path().read_bytes()


@pytest.mark.slow
def test_a_deck_is_imported_played_with_and_the_game_is_found_in_the_history(open_page):
    table = Table(Household(Database(None)))
    with served(table) as app:
        page = open_page(app.site.address)
        visit(page, "Decks")
        page.wait_for_url("**/decks")  # and for its scripts
        file = {"name": "Våre.csv", "mimeType": "text/csv", "buffer": AS_SAVED.encode("cp1252")}
        page.get_by_label("Import a file").set_input_files(file)
        click(page, "Add 12 wishes")
        expect(page.locator("#added-1")).to_contain_text("“Våre” is imported, with 12 wishes")
        click(page, "The box", "switch")
        expect(page.locator("#in-play-title")).to_have_text("In the next game: 12 wishes")

        click(page, "Back to the table", "link")
        app.do(lambda: seat(table, [Kind.SCREEN, Kind.BOT, Kind.BOT], Rules(rounds=1)))
        page.get_by_label("Name of player 1").fill("Åse")
        expect(page.locator("#topped-up")).to_contain_text("3 wishes from the box")
        click(page, "Start")
        frame = page.locator("iframe").element_handle().content_frame()
        while table.view.phase != "end":
            assert frame.locator("#bad").count() == page.locator("#bad").count() == 0
            assert answer(frame)
        expect(page.locator("#podium")).to_be_visible()
        record = table.record()
        (played,) = record["rounds"]
        assert {wish["text"] for wish in played["wishes"] + played["discards"]} > set(OURS)

        visit(page, "Decks")
        click(page, "Edit 12 wishes", "link")
        click(page, "Delete the deck")
        click(page, "Yes, delete it for good")
        expect(page.locator("#decks li[id^=row-]")).to_have_count(0)

        click(page, "History", "link")
        page.locator("#games a").click()
        expect(page.locator(".replay .wish")).to_have_text([w["text"] for w in played["wishes"]])
        assert json.loads(downloaded(page, "Save as JSON")[1]) == record
        assert len(pypdfium2.PdfDocument(downloaded(page, "Keepsake on A4")[1])) == 1

        click(page, "History", "link")
        click(page, "Åse", "link")
        expect(page.locator("#favourites .wish")).to_have_text([played["wishes"][3]["text"]])
        assert page.locator("#bad").count() == 0
        click(page, "Delete this name")
        click(page, "Yes, delete it for good")
        expect(page.locator("#games")).to_contain_text("Player 1")
        page.locator("#games a").click()
        click(page, "Delete the game")
        click(page, "Yes, delete it for good")
        expect(page.locator("main")).to_contain_text("No game has been played")


@pytest.mark.slow
def test_wishes_are_pasted_added_edited_hidden_removed_exported_and_printed(app, open_page):
    page = open_page(app.site.address + "decks")
    pasted = page.get_by_label("Or paste a list")
    pasted.fill('["A pony",\n"A kite" "Spinach"]')
    page.locator("#paste button").click()
    expect(page.locator("#report")).to_contain_text("row 2")
    expect(page.locator("#decks li[id^=row-]")).to_have_count(0)
    pasted.fill("1. A pony\n2. A kite, a red one\n3. a PONY\n4. Spinach")
    page.locator("#paste button").click()
    expect(page.locator("#entries .out")).to_contain_text("a PONY already in the deck")
    click(page, "Add 3 wishes")

    click(page, "Edit 3 wishes", "link")
    page.locator("#add select").select_option("pink")
    page.get_by_label("A new wish").fill("=1+1 猫")
    page.keyboard.press("Enter")
    expect(page.locator("#wishes li").first).to_contain_text("a key has no 猫")
    expect(page.get_by_label("A new wish")).to_have_value("")
    page.locator('input[value="A pony"]').fill("Two ponies")
    page.keyboard.press("Enter")
    click(page, "Hide from games: Two ponies")
    expect(page.locator("#wishes")).to_contain_text("Bring back")
    click(page, "Remove: Spinach")
    expect(page.locator("#wishes")).to_contain_text("“Spinach” is removed.")

    for button in ("Save as CSV", "Save as JSON"):
        name, data = downloaded(page, button)
        cards = [(wish.text, wish.category) for wish in read_deck(data, name).wishes]
        assert cards == [("Two ponies", None), ("A kite, a red one", None), ("=1+1 猫", "pink")]
    sheet = pypdfium2.PdfDocument(downloaded(page, "Print on Letter")[1])[1]
    printed = sheet.get_textpage().get_text_bounded()
    assert ("kite" in printed, "ponies" in printed, sheet.get_size()) == (True, False, (612, 792))


@pytest.mark.slow
def test_a_wish_of_the_built_in_deck_is_found_hidden_and_brought_back(app, open_page):
    page = open_page(app.site.address + "decks/builtin?page=999")
    expect(page.locator("#pager")).to_contain_text("Page 7 of 7")
    page.get_by_role("searchbox").fill("DODO")
    click(page, "Find")
    click(page, "Hide from games: Bring the dodo back")
    expect(page.locator("#wishes")).to_contain_text("Hidden from the next game on")
    click(page, "Decks", "link")
    expect(page.locator("#in-play-title")).to_contain_text("299")
    click(page, "Family", "switch")
    click(page, "Bring back")
    expect(page.locator("#in-play-title")).to_contain_text("225")


def test_the_history_never_opens_the_game_being_played_and_outlasts_a_damaged_one(app, client):
    table = app.room.table
    app.do(lambda: seat(table, [Kind.SCREEN] * 3))
    for _ in range(2):
        app.do(lambda: play_until(table, "end"))
        client.post("/do/move", json={"do": "rematch", "turn": table.view.turn})
    app.do(lambda: play_until(table, "give", 2))
    app.do(lambda: table.household.db.rows("DELETE FROM events WHERE game = 1 AND number = 3"))
    listing = client.get("/history").text
    assert (listing.count('href="/history/'), listing.count("cannot be read")) == (1, 1)
    assert "of 1 game<" in client.get("/players/1").text
    for path in ("", "/export.json"):
        assert client.get(f"/history/{table.view.id}{path}").status_code == 409
