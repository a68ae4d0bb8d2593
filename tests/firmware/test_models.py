"""Every model's unmodified main.py under MicroPython, on the stand-ins for its own chip."""

import json
import socket

import pytest

from scorekey.buzzer import TICK
from scorekey.key import SAVE_AFTER_MS
from tests.firmware.released.key import FIRST, SECOND
from tests.firmware.whole_game import play_by_cable
from tests.running import eventually
from tools.drivers.patience import PATIENCE_S
from tools.drivers.plugged_key import PluggedKey
from tools.drivers.seeded_table import seeded_table
from tools.drivers.served_app import served
from wishkey.boards.firmware import MAIN
from wishkey.boards.models import MODELS
from wishkey.sim.gestures import Gesture
from wishkey.sim.micropython_key import new_flash
from wishkey.sim.round_screen import image_of, memory_of
from wishkey.sim.simulated_key import new_key
from wishkey.store.pairings import Pairing

SECRET = bytes(range(32))
RETRY_MS = 5000
AWKWARD = """
import json, machine, network, select, sys
def refuses(call):
    try:
        call()
    except (TypeError, ValueError, AttributeError):
        return True
    return False
pin, wlan, writable = machine.Pin(1), network.WLAN(0), select.poll()
writable.register(sys.stdout.buffer, select.POLLOUT)
found = [
    refuses(lambda: pin.irq(print, hard=True)),
    refuses(lambda: machine.SPI(0, 1, sck=machine.Pin(2), mosi=machine.Pin(3), miso=None)),
    refuses(lambda: wlan.deinit),
    refuses(lambda: machine.ADC),
    wlan.status() == 1000,
]
try:
    bytearray(400_000)
    found.append(False)
except MemoryError:
    found.append(True)
with open("found.json", "w") as file:
    json.dump(found, file)
"""


@pytest.fixture
def switch_on(micropython, tmp_path, patient_laptop):
    """With `wifi`, the key is paired with the table that is its `table`."""
    keys = []

    def switch_on(model, script=None, wifi=None):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        radio = {"network": "Home", "password": "hush", "secret": SECRET.hex(), "port": port}
        flash = new_flash(tmp_path / model, None if wifi is None else radio, model, id=model)
        if script:
            (flash / MAIN).write_text(script)
        plugged = type("OnWifi", (PluggedKey,), {"wifi": wifi})
        keys.append(key := plugged(micropython, flash, tmp_path / f"port-{model}"))
        key.pairing = Pairing(model, SECRET, "Home", f"127.0.0.1:{port}")
        return key

    yield switch_on
    for key in keys:
        key.unplug()


def says(key, **fields):
    key.hand.wait_until(lambda: fields.items() <= (key.hand.tap.status or {}).items())
    return "crash" not in key.hand.tap.status


def shows_what_cpython_draws(key, **stored):
    model = key.board.model
    frame = new_key(stored, 0, model["name"]).frame()
    if model["display"] == "oled":
        return eventually(lambda: key.screen.glass() == frame.pages)
    wanted = image_of(memory_of(frame))
    eventually(lambda: key.wait(100) or key.round_screen.glass() == wanted)
    return not key.round_screen.faults


def stalls(key):
    return key.outputs.count(("stall", 500))


def radio_state(key):
    key.wait(500)
    return (key.hand.tap.status or {}).get("radio", {}).get("state")


@pytest.mark.parametrize("model", MODELS)
def test_it_counts_points_with_no_laptop_and_remembers_them(switch_on, model):
    key = switch_on(model)
    assert says(key, counter=13)
    key.do(Gesture("turn", -4))
    assert shows_what_cpython_draws(key, counter=9)
    key.wait(SAVE_AFTER_MS + 100)
    key.unplug()
    key.plug_in()
    assert says(key, counter=9)


@pytest.mark.parametrize("model", MODELS)
def test_it_holds_no_other_chips_code(tmp_path, model):
    chips = new_flash(tmp_path, model=model) / "scorekey" / "chips"
    assert [one.name for one in chips.iterdir() if one.is_dir()] == [MODELS[model]["chip"]]


@pytest.mark.parametrize(("model", "is_awkward"), [("pico", False), ("esp32-s3", True)])
def test_the_stand_ins_refuse_what_the_chips_port_refuses(switch_on, model, is_awkward):
    key = switch_on(model, AWKWARD)
    assert key.board.process.wait(PATIENCE_S) == 0
    assert json.loads((key.flash / "found.json").read_text()) == [is_awkward] * 6


def test_a_dial_keeps_its_power_on_first_of_all_and_ticks(switch_on):
    key, pins = switch_on("m5dial"), MODELS["m5dial"]["pins"]
    assert says(key, counter=13)
    assert key.outputs[0] == ("pin", pins["hold"], 1)
    key.do(Gesture("turn", 1))
    tones = [one[2:] for one in key.outputs if one[:2] == ("pwm", pins["buzzer"])]
    assert [hertz for hertz, duty in tones if duty] == [TICK[0][0]]
    assert tones[-1][1] == 0


def test_an_unread_port_stalls_an_esp32_once_and_never_while_it_is_turned(switch_on):
    key = switch_on("esp32-s3")
    assert says(key, counter=13)
    key.board.tell(["usb 0\n"])
    key.hand.wait_until(lambda: key.wait(200) or stalls(key))
    for _ in range(3 * RETRY_MS // 150):
        key.do(Gesture("turn", 1))
        key.do(Gesture("turn", -1))
    key.do(Gesture("turn", 2))
    assert stalls(key) == 1
    key.wait(2 * RETRY_MS)
    assert 2 <= stalls(key) <= 3
    key.board.tell(["usb 1\n"])
    key.wait(RETRY_MS)
    assert says(key, counter=15)


def test_a_line_from_the_laptop_ends_the_silence_after_a_stall(switch_on):
    key = switch_on("esp32-s3")
    assert says(key, counter=13)
    key.board.tell(["usb 0\n"])
    key.hand.wait_until(lambda: key.wait(200) or stalls(key))
    key.board.tell(["usb 1\n"])
    key.port.write_bytes(b"\n")
    # While the dial turns, nothing else would make it try again.
    assert eventually(lambda: key.do(Gesture("turn", 1)) or key.hand.tap.status["gestures"])


@pytest.mark.slow
def test_an_esp32_joins_slowly_after_a_failure_that_its_status_goes_on_telling(switch_on):
    key, table = switch_on("esp32-s3", wifi={}), seeded_table()
    table.household.pairings.keep(key.pairing)
    with served(table):
        assert eventually(lambda: radio_state(key) == "linked")
        key.change_wifi(restarts=1)
        assert eventually(lambda: radio_state(key) == "no_laptop")
        assert eventually(lambda: radio_state(key) == "linked")


@pytest.mark.parametrize(
    ("wifi", "state"), [({"password": "other"}, "refused"), ({"name": "Home 5G"}, "no_network")]
)
def test_an_esp32_tells_why_it_cannot_join(switch_on, wifi, state):
    key = switch_on("esp32-s3", wifi=wifi)
    assert eventually(lambda: radio_state(key) == state)


@pytest.mark.slow
def test_a_dial_a_pico_and_both_releases_play_a_whole_game(switch_on, micropython, tmp_path):
    table = seeded_table()
    with (
        FIRST.key(micropython, tmp_path / "first") as first,
        SECOND.key(micropython, tmp_path / "second") as second,
    ):
        keys = switch_on("m5dial"), switch_on("pico"), first, second
        play_by_cable(table, keys)
    record, ids = table.record(), [seat.holder.id for seat in table.seating.seats]
    assert (record["finished"], len(record["rounds"]), len(ids)) == (True, 3, 4)
    wishes = [wish for round_ in record["rounds"] for wish in round_["wishes"]]
    for key in keys:
        status = key.hand.tap.status
        seat = ids.index(status["id"])
        assert (status["counter"], status.get("crash")) == (record["totals"][seat], None)
        assert {
            wish[0]: stars
            for view, move in key.hand.made
            if move.kind == "rank"
            for wish, stars in zip(view["wishes"], move.facts["stars"], strict=True)
        } == {wish["text"]: wish["stars"] for wish in wishes if wish["receiver"] == seat}
