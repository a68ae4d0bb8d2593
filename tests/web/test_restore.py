"""History → Restore a backup, in a browser."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.store.test_files import RELEASED
from tools.drivers.seeded_table import play_until, seat, seeded_table
from tools.drivers.served_app import served
from wishkey.store import backups
from wishkey.store.database import Database
from wishkey.table.seating import Kind


@pytest.fixture
def app(tmp_path):
    """A game has ended and been backed up, and another is under way."""
    with closing(Database(tmp_path / "games.sqlite3")) as db:
        table = seeded_table(db=db)
        seat(table, [Kind.SCREEN] * 3)
        play_until(table, "end")
        table.reopen_lobby()
        backups.make(db.path)
        seat(table, [Kind.SCREEN] * 3, names=["<b>Zoe", "Ola", "Sam"])
        play_until(table, "rank")
        with served(table) as app:
            yield app


@pytest.mark.slow
def test_it_says_what_a_backup_holds_asks_and_keeps_what_was_there(app, open_page):
    table_page, page = open_page(app.site.address), open_page(app.site.address + "history")
    page.click("text=Restore a backup")
    page.click("#backups a")
    expect(page.locator("#chosen li")).to_have_text(
        ["1 game", "3 players (Sam, Ola, Maja)", "0 decks of your own"]
    )
    expect(page.locator("#present")).to_contain_text("4 players (<b>Zoe")
    assert app.room.table.view.phase == "rank"
    page.click("text=Restore it")
    expect(page.locator("#restored")).to_be_visible()
    expect(table_page.locator("input[value=Maja]")).to_be_visible()

    page.click("text=Undo")
    expect(page.locator("#chosen")).to_contain_text("What was set aside")
    page.click("text=Restore it")
    expect(page.locator("#restored")).to_be_visible()
    assert (app.room.table.view.phase, app.room.table.names[0]) == ("rank", "<b>Zoe")


def test_a_file_of_the_first_release_is_restored(app, open_page):
    page = open_page(app.site.address + "restore")
    page.set_input_files("#backup-file", RELEASED)
    page.click("text=Restore it")
    expect(page.locator("h1")).to_have_text("Historikk")


def test_a_file_that_is_no_backup_is_refused_and_changes_nothing(app, open_page, tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    files = [
        (b"", "no games"),
        (b"Dear diary" * 99, "not a wishkey backup"),
        ((tmp_path / "other").read_bytes(), "not a wishkey backup"),
        (RELEASED.read_bytes()[:30_000], "damaged"),
    ]
    for data, words in files:
        page = open_page(app.site.address + "restore")
        page.set_input_files("#backup-file", {"name": "a", "mimeType": "", "buffer": data})
        expect(page.locator("#report")).to_contain_text(words)
    assert (app.room.table.view.phase, list(tmp_path.glob("set-aside/*"))) == ("rank", [])
