"""`play` on a damaged database."""

import re
import shutil
import subprocess
from contextlib import closing, suppress

import httpx
import pytest

from tests.cli.test_serving import double_click
from tests.running import Laptop, eventually, wishkey
from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.store import backups, files
from wishkey.store.database import Database
from wishkey.store.home import games_file
from wishkey.table.seating import Kind

DAMAGE = b"Dear diary\n" * 100


@pytest.fixture
def game(home):
    """The id of a game that is in a backup."""
    home.mkdir()
    with closing(Database(games_file())) as db:
        table = seeded_table(db=db)
        seat(table, [Kind.SCREEN] * 3)
        play_until(table, "end")
        backups.make(db.path)
    return table.view.id


def get(address):
    with suppress(httpx.TransportError):
        return httpx.get(address, trust_env=False).text
    return ""


def set_aside():
    return [file.read_bytes() for file in files.aside_folder(games_file()).glob("*/*.sqlite3")]


def test_after_a_double_click_one_button_brings_the_backup_back_and_keeps_the_damaged_file(game):
    games_file().write_bytes(DAMAGE)
    with double_click() as laptop:
        try:
            address = re.search(r"http://\S+", laptop.stdout.readline())[0]
            assert "Use the backup" in eventually(lambda: get(address))
            assert games_file().read_bytes() == DAMAGE
            httpx.post(address + "mend", trust_env=False)
            eventually(lambda: game in get(address + "history"))
        finally:
            laptop.kill()
    assert set_aside() == [DAMAGE]


def test_with_no_browser_the_offer_is_a_flag(game):
    games_file().write_bytes(b"")
    refused = wishkey("play", "--no-browser")
    assert (refused.returncode, "--restore" in refused.stderr, set_aside()) == (1, True, [])
    with Laptop("--restore") as laptop:
        assert game in get(laptop.address + "history")


@pytest.mark.linux  # Windows lets nobody delete an open file
def test_a_data_folder_that_is_written_again_is_locked_again(game, home):
    with Laptop(stderr=subprocess.DEVNULL) as laptop:
        eventually(lambda: game in get(laptop.address + "history"))
        shutil.rmtree(home, ignore_errors=True)
        httpx.post(laptop.address + "do/language", json={"language": "nb"}, trust_env=False)
        assert laptop.address in wishkey("play", "--no-browser").stderr
    assert game in wishkey("export").stdout
