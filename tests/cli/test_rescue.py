"""`play` on data that does not open."""

import re
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress

import httpx
import pytest

from tests import patient_http
from tests.cli.test_serving import after, double_click
from tests.running import Laptop, eventually, wishkey
from tools.drivers.patience import PATIENCE_S
from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.startup import opened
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
        return patient_http.get(address).text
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
            patient_http.post(address + "mend")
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


def make_newer():
    with closing(sqlite3.connect(games_file())) as connection:
        connection.execute("PRAGMA user_version=99")


@pytest.mark.parametrize(
    ("accident", "reason"),
    [(lambda: games_file().unlink(), "is missing"), (make_newer, "a newer wishkey")],
)
@pytest.mark.slow
def test_any_reason_gets_the_same_offer(game, accident, reason):
    accident()
    assert reason in wishkey("export").stderr  # which must not make an empty file
    said = wishkey("play", "--no-browser").stderr
    assert all(words in said for words in (reason, "1 game", "Maja", "--restore", "--afresh"))
    with Laptop("--restore") as laptop:
        assert game in get(laptop.address + "history")


def test_a_fresh_start_is_on_offer_beside_a_backup_and_throws_nothing_away(game):
    games_file().write_bytes(DAMAGE)
    with double_click() as laptop:
        try:
            address = re.search(r"http://\S+", laptop.stdout.readline())[0]
            assert "Start afresh" in eventually(lambda: get(address))
            patient_http.post(address + "afresh")
            eventually(lambda: "No game has been played" in get(address + "history"))
            assert "1 game" in get(address + "restore")
        finally:
            laptop.kill()
    assert set_aside() == [DAMAGE]


FULL_DISK = """
import errno, shutil
def copy(source, to, **_):
    open(to, "wb").close()
    raise OSError(errno.ENOSPC, "No space left on device")
shutil.copyfile = copy
"""


def test_on_a_full_disk_the_backup_is_still_good_and_nothing_changes(game):
    games_file().write_bytes(DAMAGE)
    command = [*after(FULL_DISK), "play", "--no-browser", "--restore"]
    said = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE_S).stderr
    assert "There is a good backup" in said
    assert "Nothing was changed. The disk is full." in said
    assert (games_file().read_bytes(), set_aside()) == (DAMAGE, [])


@pytest.mark.slow
def test_the_offer_is_in_the_households_language_even_with_no_backup(home):
    with Laptop() as laptop:
        patient_http.post(laptop.address + "do/language", json={"language": "nb"})
    games_file().write_bytes(DAMAGE)
    assert "ingen brukbar sikkerhetskopi" in wishkey("play", "--no-browser").stderr
    with Laptop("--afresh") as laptop:
        assert "Play now" in get(laptop.address)


def test_a_released_folder_has_its_language_in_the_backup_alone(game):
    with opened(games_file()) as table:
        table.household.choose(language="nb")
        backups.make(games_file())
    games_file().write_bytes(DAMAGE)
    assert "en brukbar sikkerhetskopi" in wishkey("play", "--no-browser").stderr


def test_the_file_alone_has_a_move_soon_after_it_was_answered(home, tmp_path):
    with Laptop() as laptop:
        patient_http.post(laptop.address + "do/language", json={"language": "nb"})
        eventually(lambda: not files.size(files.beside(games_file(), files.LOG)))
        with opened(shutil.copy(games_file(), tmp_path / "copy")) as table:
            assert table.household.settings.language == "nb"


@pytest.mark.linux  # Windows lets nobody delete an open file
@pytest.mark.slow
def test_a_data_folder_that_is_written_again_is_locked_again(game, home):
    with Laptop(stderr=subprocess.DEVNULL) as laptop:
        eventually(lambda: game in get(laptop.address + "history"))
        shutil.rmtree(home, ignore_errors=True)
        patient_http.post(laptop.address + "do/language", json={"language": "nb"})
        assert laptop.address in wishkey("play", "--no-browser").stderr
    assert game in wishkey("export").stdout
