"""`wishkey pair`, on keys whose firmware joins a stand-in access point on loopback."""

import getpass
import json
import subprocess
import tempfile
import zipfile
from contextlib import closing

import pytest

from scorekey import settings
from tests.boards.stand_in import NETWORK, OLDER, PASSWORD, STOCK
from tests.running import wishkey
from wishkey.boards import wifi
from wishkey.boards.board_info import read_info
from wishkey.boards.firmware import ABOUT, build, compiled_files
from wishkey.boards.flash import file_backup
from wishkey.boards.images import BOARDS
from wishkey.boards.pair import wait_for_wifi
from wishkey.boards.pair.one_key import KeyToPair
from wishkey.boards.remote import Remote
from wishkey.refusal import Refusal
from wishkey.store.database import Database
from wishkey.store.home import games_file
from wishkey.store.pairings import Pairing, Pairings
from wishkey.table import seating
from wishkey.wireless.endpoint import Endpoint

TELLTALE = "hush-hush"  # the part of the password that no escaping changes
EARLIER = {
    "format": 1,
    "network": "Old",
    "password": TELLTALE,
    "secret": "00" * 32,
    "country": "NO",
}
PAIRED = {wifi.FILE: json.dumps(EARLIER).encode(), settings.FILE: b'{"id": "k1"}'}


def pairings():
    with closing(Database(games_file())) as db:
        return Pairings(db).by_id


def known_secrets():
    with closing(Database(games_file())) as db:
        stored = Pairings(db)
        return [one.secret.hex() for one in (*stored.by_id.values(), *stored.proposed.values())]


def remember(*key_ids):
    games_file().parent.mkdir(exist_ok=True)
    with closing(Database(games_file())) as db:
        for key_id in key_ids:
            Pairings(db).keep(Pairing(key_id, bytes(32), "Old"))


def on_key(key, file=wifi.FILE):
    return json.loads(key.files()[file])


@pytest.mark.slow
def test_one_password_pairs_every_key_with_a_radio_and_is_kept_nowhere_else(
    pico_w, command, home, monkeypatch, caplog
):
    keys = [pico_w({settings.FILE: b'{"id": "copied"}'}) for _ in range(2)]
    plain, started, popen = pico_w(image="pico"), [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append((a, k)) or popen(*a, **k)
    )
    monkeypatch.setattr(getpass, "getpass", lambda prompt: PASSWORD)
    monkeypatch.setattr(tempfile, "TemporaryDirectory", None)  # nor in a file on its way
    caplog.set_level("DEBUG")
    succeeded, said = command("pair", typed=["n", "2"], by_hand=True)
    assert succeeded and said.count("You can unplug it") == 2 and "2 keys are paired" in said
    assert "1: Next door\n" in said and "2: Blåbær <i>'{0}'\n" in said and "3:" not in said
    assert f"{plain.port} has no Wi-Fi" in said and wifi.FILE not in plain.files()
    assert {(on_key(key)["network"], on_key(key)["password"]) for key in keys} == {
        (NETWORK, PASSWORD)
    }
    secrets = {on_key(key, settings.FILE)["id"]: on_key(key)["secret"] for key in keys}
    assert {key_id: one.secret.hex() for key_id, one in pairings().items()} == secrets
    assert len(set(secrets.values())) == 2
    mpremotes = [call for call in started if "mpremote" in str(call[0])]
    files = [file.read_bytes() for file in home.iterdir()]
    assert mpremotes and TELLTALE not in repr([mpremotes, caplog.text, said, files])


@pytest.mark.slow
def test_the_real_command_reads_a_pipe_and_seats_nobody(pico_w):
    key = pico_w()
    done = wishkey("pair", "--port", key.port, "--network", NETWORK, input=f"\ufeff{PASSWORD}\r\n")
    assert (done.returncode, done.stderr, on_key(key)["password"]) == (0, "", PASSWORD)
    assert TELLTALE not in done.stdout and list(pairings()) == [on_key(key, settings.FILE)["id"]]
    with closing(Database(games_file())) as db:
        assert seating.load(db, 0).seats == ()


@pytest.mark.slow
def test_an_update_and_two_failed_tries_leave_a_key_its_earlier_pairing(
    pico_w, command, monkeypatch
):
    key = pico_w(PAIRED | OLDER)
    remember("k1")
    before = pairings()
    monkeypatch.setattr(getpass, "getpass", lambda prompt: "a wrong one")
    succeeded, said = command("pair", typed=["y", "Ours 5G", "1", NETWORK, ""], by_hand=True)
    assert not succeeded and said.index("use 5 GHz") < said.index("did not take the password")
    assert "earlier Wi-Fi back" in said and (on_key(key), pairings()) == (EARLIER, before)
    assert on_key(key, ABOUT)["build"] == build() and known_secrets() == [EARLIER["secret"]]


@pytest.mark.slow
def test_wherever_the_cable_is_pulled_the_laptop_knows_the_keys_secret(
    pico_w, command, monkeypatch
):
    key, write = pico_w(PAIRED), KeyToPair._write
    remember("k1")
    for is_written in (False, True, False):

        def pull_cable(self, text, is_written=is_written):
            if is_written:
                write(self, text)
            key.unplug()
            raise Refusal("board_gone")

        with monkeypatch.context() as patched:
            patched.setattr(KeyToPair, "_write", pull_cable)
            assert not command("pair", "--network", NETWORK, typed=[PASSWORD])[0]
        assert on_key(key)["secret"] in known_secrets()
        key.plug_in()
    assert command("pair", "--network", NETWORK, typed=[PASSWORD])[0]
    assert known_secrets() == [on_key(key)["secret"]]


@pytest.mark.slow
def test_a_micropython_too_old_for_the_radio_is_updated_if_the_user_agrees(
    pico_w, command, monkeypatch
):
    key = pico_w(version=(1, 25, 0))
    monkeypatch.setattr(getpass, "getpass", lambda prompt: PASSWORD)
    succeeded, said = command("pair", "--network", NETWORK, typed=["n"], by_hand=True)
    assert not succeeded and "Wi-Fi needs 1.26" in said and wifi.FILE not in key.files()
    assert command("pair", "--network", NETWORK, typed=["y"], by_hand=True)[0]
    assert read_info(Remote(str(key.port))).version == BOARDS["pico-w"].version


@pytest.mark.slow
def test_a_laptop_out_of_reach_is_named_and_the_password_is_erased(pico_w, command, monkeypatch):
    key = pico_w()
    monkeypatch.setattr(Endpoint, "send", lambda *_: None)  # as on a guest network
    monkeypatch.setitem(wait_for_wifi.MAX_HEARTBEATS, "no_laptop", 2)
    succeeded, said = command("pair", "--network", NETWORK, typed=[PASSWORD])
    assert not succeeded and said.count("not a guest network") == 1 and "is erased" in said
    assert wifi.FILE not in key.files() and pairings() == {}


@pytest.mark.slow
def test_a_password_that_cannot_be_erased_is_announced(pico_w, command, monkeypatch):
    key, status_lines = pico_w(), wait_for_wifi.status_lines
    monkeypatch.setattr(
        wait_for_wifi, "status_lines", lambda port: key.unplug() or status_lines(port)
    )
    succeeded, said = command("pair", "--network", NETWORK, typed=[PASSWORD])
    assert not succeeded and "password may still be on the key" in said and len(pairings()) == 1


@pytest.mark.slow
def test_a_board_that_lacks_something_is_told_what_and_is_not_changed_unasked(pico_w, command):
    plain, old = pico_w(image="pico"), pico_w(OLDER)
    before = plain.files(), old.files()
    succeeded, said = command("pair", typed=["y", "y"])
    assert not succeeded and "--board pico-w" in said and f"wishkey flash --port {old.port}" in said
    assert (plain.files(), old.files()) == before


def test_unpairing_erases_a_cabled_keys_password_and_says_that_another_keeps_it(pico_w, command):
    key = pico_w(PAIRED | {f"{wifi.FILE}.new": PAIRED[wifi.FILE]})
    remember("k1", "k2")
    succeeded, said = command("pair", "--unpair")
    assert succeeded and "is erased" in said and list(pairings()) == ["k2"]
    assert not set(wifi.FILES) & set(key.files())
    key.unplug()
    assert "password is still on it" in command("pair", "--unpair", typed=["y"])[1]
    assert pairings() == {}


def test_saved_files_leave_the_password_on_the_key(board):
    key = board(PAIRED | {f"{wifi.FILE}.new": PAIRED[wifi.FILE]})
    file_backup.save(Remote(str(key.port)), "1", BOARDS["pico-w"])
    with zipfile.ZipFile(file_backup.backup_path("1")) as saved:
        assert settings.FILE in saved.namelist()
        assert not any(TELLTALE.encode() in saved.read(name) for name in saved.namelist())
    assert on_key(key) == EARLIER


@pytest.mark.parametrize("is_secret", [False, True])
def test_a_board_that_quotes_a_secret_call_is_not_quoted(board, is_secret):
    with pytest.raises(Refusal) as raised:
        Remote(str(board().port)).call("storage.int", TELLTALE, is_secret=is_secret)
    assert (TELLTALE in str(raised.value.details)) is not is_secret


@pytest.mark.parametrize(
    ("network", "password"), [("", ""), ("ø" * 17, ""), (1, ""), ("a", "x" * 65), ("a", "\ud800")]
)
def test_what_no_network_could_have_is_refused_without_being_quoted(network, password):
    with pytest.raises(Refusal) as raised:
        wifi.checked_login(network, password)
    assert set(raised.value.details) == {"most"}


def test_a_new_file_keeps_the_owners_country_and_nothing_else_of_the_old_one():
    text = wifi.file_text(wifi.Login("New", "", is_wpa3=True), b"\x01", json.dumps(EARLIER))
    new = {"network": "New", "password": "", "secret": "01", "security": "wpa3"}
    assert json.loads(text) == EARLIER | new


@pytest.mark.slow
def test_a_dial_is_found_and_paired(esp32, command, wifi_nearby):
    dial = esp32(compiled_files("m5dial"), runs=STOCK)
    dial.wifi = wifi_nearby()
    succeeded, said = command("pair", typed=[NETWORK, PASSWORD])
    assert succeeded and "The laptop hears the key" in said
    assert json.loads(dial.files()[wifi.FILE])["password"] == PASSWORD
