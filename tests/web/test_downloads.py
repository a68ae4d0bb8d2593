"""Links that save a file, in Chromium."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest
from playwright.sync_api import expect

from tools.drivers.seeded_table import play_until, seat, seeded_table
from tools.drivers.served_app import served
from wishkey.decks.deck import Deck
from wishkey.store.database import Database
from wishkey.table.seating import Kind
from wishkey.wish import Wish


@pytest.fixture
def app(tmp_path):
    table = seeded_table(db=Database(tmp_path / "games.sqlite3"))
    seat(table, [Kind.SCREEN] * 3)
    play_until(table, "end")
    table.household.shelf.own.keep(Deck("Våre 100%", (Wish("A pony"),)))
    with closing(table.household.db), served(table) as app:
        yield app


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value


def test_a_backup_that_fails_says_why_and_can_be_tried_again(app, open_page, client, tmp_path):
    (tmp_path / "backups").write_text("a file, where the folder belongs")
    page, saved = open_page(app.site.address + "history"), []
    page.on("download", lambda download: saved.append(download.suggested_filename))
    reason = client.get("/backup", headers={"Accept": "application/json"}).json()["message"]
    page.get_by_role("link", name="Save a backup").click()
    expect(page.locator("#toast")).to_have_text(reason)

    (tmp_path / "backups").unlink()
    with closing(sqlite3.connect(downloaded(page, "Save a backup").path())) as backup:
        assert backup.execute("SELECT count(*) FROM games").fetchall() == [(1,)]
    assert saved == [f"wishkey-backup-{date.today()}.sqlite3"]
    expect(page.locator("#toast")).to_be_empty()


def test_every_export_and_print_of_what_is_gone_says_so(app, open_page, client):
    game = f"history/{app.room.table.view.id}"
    pages = {
        "no_such_deck": open_page(app.site.address + "decks/1"),
        "no_such_game": open_page(app.site.address + game),
    }
    client.post("/decks/do/delete", json={"deck": 1}).raise_for_status()
    client.post(f"/{game}/delete").raise_for_status()
    for refusal, page in pages.items():
        links = page.locator("a[download]").all()
        assert len(links) == 4
        for link in links:
            with page.expect_response(f"**{link.get_attribute('href')}") as answer:
                link.click()
            assert answer.value.json()["refused"] == refusal
            expect(page.locator("#toast")).to_have_text(answer.value.json()["message"])


def test_a_download_that_gets_no_answer_says_so_and_the_next_keeps_its_name(app, open_page):
    page = open_page(app.site.address + "decks/1")
    page.route("**/export.csv", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Save as CSV").click()
    expect(page.locator("#toast")).to_contain_text("The laptop did not answer")
    assert downloaded(page, "Save as CSV").suggested_filename == "Våre 100_.csv"


def test_a_refused_address_that_is_visited_is_still_a_page(client):
    answer = client.get("/decks/9/export.csv")
    assert (answer.status_code, answer.headers["content-type"][:9]) == (404, "text/html")
