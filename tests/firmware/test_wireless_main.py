"""A paired key's unmodified main.py under real MicroPython, with real datagrams on loopback."""

import json
import socket
from pathlib import Path

import pytest

from scorekey import settings
from scorekey.drawing.oled.size import NORMAL
from scorekey.radio.joining import SILENCE_MS
from scorekey.radio.wireless_key import WAKING_MS
from tests.running import eventually
from tools.drivers.patience import PATIENCE_S
from tools.drivers.plugged_key import PluggedKey
from tools.drivers.seeded_table import seeded_table
from tools.drivers.served_app import served
from tools.screens import key_showing
from wishkey.boards.firmware import MAIN, key_words
from wishkey.sim.finger import deliberately
from wishkey.sim.gestures import HOLD, PRESS, Gesture
from wishkey.sim.micropython_key import new_flash
from wishkey.store.pairings import Pairing

SECRET = bytes(range(32))
RELEASED = Path(__file__).parent / "released" / "settings-1.json"
SOONER_MS = 7000
# Run in place of main.py: the same, but quicker to doubt its network and to fall asleep.
IMPATIENT = f"""
from scorekey import board, key
from scorekey.radio import joining
key.DIM_AFTER_MS = joining.STALE_MS = {SOONER_MS}
board.run()
"""
# Likewise: one pass of the loop, and then the modules that it took.
LIST_MODULES = """
import json, sys
from scorekey import board, settings
stored = settings.load()
board.Board(stored, "", board.find_wireless(stored)).poll()
with open("modules.json", "w") as file:
    json.dump(list(sys.modules), file)
"""


@pytest.fixture
def port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
def switch_on(micropython, tmp_path, port):
    """Its cable only lets the test read its status, unless a table is told of the port."""
    keys = []

    def switch_on(files=(), script=MAIN, **wifi):
        radio = {"network": "Home", "password": "hush", "secret": SECRET.hex(), "port": port}
        flash = new_flash(tmp_path / "flash", radio, id="ka")
        for name, text in dict(files).items():
            if text is None:
                (flash / name).unlink()
            else:
                (flash / name).write_text(text)
        plugged = type("OnWifi", (PluggedKey,), {"wifi": wifi})
        keys.append(plugged(micropython, flash, tmp_path / "port", script))
        return keys[-1]

    yield switch_on
    for key in keys:
        key.unplug()


@pytest.fixture
def table(port):
    table = seeded_table()
    table.household.pairings.keep(Pairing("ka", SECRET, "Home", f"127.0.0.1:{port}"))
    return table


def comes_to(key, state):
    return eventually(lambda: key.hand.tap.status.get("radio", {}).get("state") == state)


def shows(key, frame):
    return eventually(lambda: key.screen.glass() == frame.pages)


def counter(count):
    return NORMAL.counter_frame(count, key_words("en")["counter_hint"])


def is_seen_turning(key, app):
    links, before = app.room.switchboard.links, key.hand.tap.status["gestures"]
    key.do(Gesture("turn", 1))
    eventually(lambda: key.hand.tap.status["gestures"] > before)
    return eventually(lambda: any(one.status and one.status.gestures > before for one in links))


@pytest.mark.slow
def test_it_finds_its_laptop_again_after_a_restart_of_the_router_or_the_laptop(switch_on, table):
    key = switch_on({"soon.py": IMPATIENT}, "soon.py")
    with served(table) as app:
        assert comes_to(key, "linked") and is_seen_turning(key, app)
        key.change_wifi(restarts=1)  # and the chip goes on saying that all is well
        key.wait(SILENCE_MS)
        assert comes_to(key, "no_laptop")
        assert comes_to(key, "linked") and is_seen_turning(key, app)
    with served(table) as app:
        assert is_seen_turning(key, app)
    assert [seat.holder.id for seat in table.seating.seats] == ["ka"]


def test_it_keeps_its_seat_at_a_new_address(switch_on, table, port):
    key = switch_on()
    with served(table):
        assert comes_to(key, "linked")
        key.change_wifi(host="127.0.0.9")
        assert eventually(
            lambda: table.household.pairings.by_id["ka"].address == f"127.0.0.9:{port}"
        )
    assert [seat.holder.id for seat in table.seating.seats] == ["ka"]


@pytest.mark.parametrize(
    ("wifi", "state"),
    [({"password": "other"}, "refused"), ({"name": "Home 5G"}, "no_network"), ({}, "no_laptop")],
)
def test_a_trouble_is_told_on_the_screen_and_the_counter_goes_on(switch_on, wifi, state):
    key, warning = switch_on(**wifi), key_showing(f"wifi_{state}").frame()
    assert eventually(lambda: key.wait(250) or key.screen.glass() == warning.pages)
    assert comes_to(key, state)
    key.do(Gesture("turn", 2))
    assert shows(key, counter(15))


@pytest.mark.parametrize(
    ("trouble", "state"),
    [
        ({"chip_works": False}, "broken"),  # whose driver also prints on the cable
        ({"files": {settings.PAIRING_FILE: '{"format": 1, "netw'}}, None),
    ],
)
def test_neither_a_dead_radio_nor_a_damaged_pairing_stops_the_cable(switch_on, trouble, state):
    key = switch_on(**trouble)
    with served(seeded_table(), [str(key.port)]):
        key.hand.make("ready")
    assert comes_to(key, state)
    assert "crash" not in key.hand.tap.status


@pytest.mark.parametrize(
    ("files", "is_loaded"),
    [
        ({}, True),
        ({settings.PAIRING_FILE: None}, False),
        ({"network.py": "raise ImportError"}, False),  # as on a plain Pico
    ],
)
def test_only_a_paired_key_with_a_radio_loads_its_code(switch_on, files, is_loaded):
    key = switch_on({"list.py": LIST_MODULES, **files}, "list.py")
    assert key.board.process.wait(PATIENCE_S) == 0
    modules = json.loads((key.flash / "modules.json").read_text())
    words = ("radio", "wireless", "pairing", "datagrams", "battery", "socket")
    assert [any(word in name for name in modules) for word in words] == [is_loaded] * len(words)


def test_a_key_with_the_releases_settings_opens_them_unchanged_when_paired(switch_on):
    key, stored = switch_on({settings.FILE: RELEASED.read_text()}), json.loads(RELEASED.read_text())
    assert eventually(lambda: key.hand.tap.status.get("radio", {}).get("address"))
    key.wait(5000)
    assert [key.hand.tap.status[name] for name in ("id", "counter")] == [
        stored["id"],
        stored["counter"],
    ]
    assert (key.flash / settings.FILE).read_text() == RELEASED.read_text()


def test_an_idle_key_goes_dark_and_the_menu_erases_its_password(switch_on):
    key = switch_on(
        {f"{settings.PAIRING_FILE}.new": "hush", "soon.py": IMPATIENT},
        "soon.py",
        first_joins=[],
        joining_ms=0,
    )
    assert shows(key, counter(13))
    key.wait(SOONER_MS)
    assert eventually(lambda: not key.screen.is_on)
    key.do(PRESS)
    assert shows(key, counter(13))
    key.wait(WAKING_MS)
    way = (HOLD, -1, PRESS, 2, PRESS, PRESS, 1, PRESS)
    deliberately(key, [Gesture("turn", one) if isinstance(one, int) else one for one in way])
    assert shows(key, key_showing("forgotten").frame())
    assert list(key.flash.glob("radio*")) == []
    assert comes_to(key, None)
