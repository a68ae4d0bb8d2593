"""What the table page and the page of keys say of keys on Wi-Fi."""

# ruff: noqa: F811

import html
import re
import threading

import httpx
import pytest

from shared_rules import wire
from tests.running import eventually
from tests.web.conftest import app, client  # noqa: F401
from tools.drivers.bare_radio import BareRadio
from tools.drivers.seeded_table import play_until
from wishkey.boards.firmware import build
from wishkey.link.status import Radio, Status
from wishkey.store.pairings import Pairing
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import sit
from wishkey.wireless.sockets import Wireless

ID, SECRET = "k0123456789", bytes(range(32))
SOUND = {"build": build(), "radio": {"state": "linked", "network": "Home", "signal": -75}}


@pytest.fixture
def key(app):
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
    app.do(lambda: app.room.household.pairings.keep(Pairing(ID, SECRET, "<b>Home", key.address)))
    eventually(lambda: app.room.table.seating.seats)
    yield key
    ended.set()
    thread.join()
    key.close()


@pytest.fixture
def read(client: httpx.Client):
    return lambda path: html.unescape(client.get(path).text)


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


def test_a_missing_key_is_to_be_switched_on_and_only_then_does_the_carrier_trouble_the_table(
    app,
    key,
    read,
    monkeypatch,
):
    monkeypatch.setattr(Wireless, "trouble", "wifi_forbidden")
    assert "Local Network" in read("/keys") and "Local Network" not in read("/")
    key.fields = {}
    eventually(lambda: app.room.table.absent)
    assert "Switch the key on" in read("/") and "Not heard. Switch it on" in read("/keys")
    assert "Local Network" in read("/")
    for _ in range(2):
        app.do(lambda: sit(app.room.table, Holder.new(Kind.SCREEN)))
    app.do(lambda: play_until(app.room.table, "give"))
    assert "cannot hear your key. Switch it on" in read("/")


@pytest.mark.parametrize(
    ("key_id", "fields", "words"),
    [(ID, {}, "has forgotten its Wi-Fi"), ("k2", SOUND, "not paired with this laptop")],
)
def test_a_cabled_key_that_is_paired_at_one_end_only_can_be_unpaired(
    app,
    read,
    key_id,
    fields,
    words,
):
    app.do(lambda: app.room.household.pairings.keep(Pairing(ID, SECRET, "Home")))
    link = app.do(lambda: app.room.switchboard.attach("a port", lambda line: None))
    line = wire.encode(wire.TO_LAPTOP, {"id": key_id, **fields})
    app.do(lambda: app.room.switchboard.hear(link, line))
    page = read("/keys")
    assert words in page and '{"board": "a port", "task": "unpair"}' in page


def test_forgetting_a_key_asks_first_and_says_that_it_keeps_the_password(app, key, client, read):
    assert "&lt;b&gt;Home" in client.get("/keys").text
    for answer, outcome in (("no", "Nothing was changed"), ("yes", "password is still on it")):
        assert ID in app.room.household.pairings.by_id
        client.post("/keys/start", json={"task": "forget", "board": ID}).raise_for_status()
        ticket = eventually(lambda: re.search(r'"ticket": "(\w+)"', read("/keys")))[1]
        client.post("/keys/answer", json={"ticket": ticket, "answer": answer})
        eventually(lambda: 'data-state="over"' in read("/keys"))
        assert outcome in read("/keys")
    assert app.do(lambda: app.room.household.pairings.by_id) == {}
