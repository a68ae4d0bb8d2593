"""What the table page and the page of keys say of keys on Wi-Fi."""

import html
import re
import threading

import httpx
import pytest

from tests.running import eventually
from tests.web.conftest import app, client  # noqa: F401
from tools.drivers.bare_radio import BareRadio
from tools.drivers.seeded_table import play_until
from wishkey.boards.files import build
from wishkey.link.status import Radio, Status
from wishkey.store.pairings import Pairing
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import sit
from wishkey.wireless.sockets import Wireless

ID, SECRET = "k0123456789", bytes(range(32))
SOUND = {"build": build(), "radio": {"state": "linked", "network": "Home", "signal": -75}}


@pytest.fixture
def key(app):  # noqa: F811
    """A paired key that keeps saying its `fields`, for as long as it has any."""
    key, ended = BareRadio(ID, SECRET), threading.Event()
    key.fields = dict(SOUND)

    def talk():
        while not ended.is_set():
            key.listen(0.05)
            if key.fields:
                key.say(**key.fields)

    thread = threading.Thread(target=talk)
    thread.start()
    app.do(lambda: app.room.table.pairings.keep(Pairing(ID, SECRET, "<b>Home", key.address)))
    eventually(lambda: app.room.table.seating.seats)
    yield key
    ended.set()
    thread.join()
    key.close()


@pytest.fixture
def read(client: httpx.Client):  # noqa: F811
    return lambda path: html.unescape(client.get(path).text)


def fall_silent(app, key):  # noqa: F811
    key.fields = {}
    eventually(lambda: app.room.table.absent)


@pytest.mark.parametrize(
    ("radio", "read_as"),
    [
        (
            {
                "state": "linked",
                "network": "A\x1b[0m\nB",
                "address": "10.0.0.2:8764",
                "signal": -60,
            },
            Radio("linked", "A B", "10.0.0.2:8764", -60),
        ),
        (
            {"state": "new", "network": [], "address": 1, "signal": "-90"},
            Radio("new", "", None, None),
        ),
        ({"state": 3}, None),
        ("linked", None),
    ],
)
def test_what_makes_no_sense_in_a_radios_status_counts_as_absent(radio, read_as):
    assert Status.parse(1, {"radio": radio}).radio == read_as


def test_both_pages_warn_of_signal_battery_and_firmware_and_offer_no_update_by_radio(key, read):
    warnings = ["weak Wi-Fi signal", "low on battery", "Plug in its cable to update it"]
    assert "Heard over Wi-Fi" in read("/keys")
    assert [one for one in warnings if one in read("/") + read("/keys")] == []
    key.fields = {"build": "old", "battery": "low", "radio": SOUND["radio"] | {"signal": -80}}
    for path in ("/", "/keys"):
        eventually(lambda: all(one in read(path) for one in warnings))  # noqa: B023
        assert '"update"' not in read(path)


def test_a_missing_key_is_to_be_switched_on_in_the_lobby_and_in_a_game(app, key, read):  # noqa: F811
    fall_silent(app, key)
    assert "Switch the key on" in read("/") and "Not heard. Switch it on" in read("/keys")
    for _ in range(2):
        app.do(lambda: sit(app.room.table, Holder.new(Kind.SCREEN)))
    app.do(lambda: play_until(app.room.table, "give"))
    assert "cannot hear your key. Switch it on" in read("/")


def test_the_carriers_trouble_is_shown_only_while_a_key_is_missed(app, key, read, monkeypatch):  # noqa: F811
    monkeypatch.setattr(Wireless, "trouble", "wifi_forbidden")
    assert "Local Network" in read("/keys") and "Local Network" not in read("/")
    fall_silent(app, key)
    assert "Local Network" in read("/")


def test_forgetting_a_key_asks_first_and_says_that_it_keeps_the_password(app, key, client, read):  # noqa: F811
    assert "&lt;b&gt;Home" in client.get("/keys").text
    for answer, outcome in (("no", "Nothing was changed"), ("yes", "password is still on it")):
        assert ID in app.room.table.pairings.by_id
        client.post("/keys/start", json={"task": "forget", "board": ID}).raise_for_status()
        ticket = eventually(lambda: re.search(r'"ticket": "(\w+)"', read("/keys")))[1]
        client.post("/keys/answer", json={"ticket": ticket, "answer": answer})
        eventually(lambda: 'data-state="over"' in read("/keys"))
        assert outcome in read("/keys")
    assert app.do(lambda: app.room.table.pairings.by_id) == {}
