"""`wishkey play` as a real process, with a key under MicroPython on a real pseudo-terminal."""

import json
import re
import resource
import signal
import socket
from contextlib import ExitStack

import pytest

from scorekey import settings
from scorekey.key import SETTLE_MS
from tests import patient_http
from tests.running import Laptop, eventually, wishkey
from tools.drivers.key_player import ENDINGS
from tools.drivers.patience import PATIENCE_S
from wishkey.sim.finger import deliberately
from wishkey.sim.gestures import PRESS

# What the key asks, in the order of a game: every phase, and each part of sharing.
ASKS = ("zero", "start", "give", "rank", "floor", "speak", "reveal", "nudge", "count", "result")


def page(laptop):
    return patient_http.get(laptop.address).text


def post(laptop, action, **fields):
    patient_http.post(f"{laptop.address}do/{action}", json=fields).raise_for_status()


def wait_until_it_knows_its_id(key):
    eventually(lambda: json.loads((key.flash / settings.FILE).read_bytes()).get("id"))


def question(key):
    key.hand.wait_until(lambda: key.hand.tap.view)
    beside = ("view", "news")  # the news of a reveal that was cut short is not stored
    return {name: value for name, value in key.hand.tap.view.items() if name not in beside}


def check_record(key):
    """Every gift that the key made is in the record, once."""
    record = json.loads(wishkey("export").stdout)
    given = {
        view["round"]: sorted(view["wishes"][card][0] for card in move.facts["cards"])
        for view, move in key.hand.made
        if move.kind == "give"
    }
    assert list(given.values()) == [
        sorted(wish["text"] for wish in one["wishes"] if wish["giver"] == 0)
        for one in record["rounds"]
    ]
    assert (record["finished"], record["totals"][0]) == (True, key.hand.tap.status["counter"])
    return record


@pytest.mark.slow
def test_it_opens_with_as_many_tables_as_asked_and_keeps_them():
    for flags in (["--tables", 3], []):
        with Laptop(*flags) as laptop:
            answers = [patient_http.get(f"{laptop.address}table/{n}/") for n in (3, 4)]
        assert [answer.is_success for answer in answers] == [True, False]
    done = wishkey("play", "--no-browser", "--http-port", 0, "--tables", 13)
    assert done.returncode and "12" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.slow
def test_the_laptop_is_killed_in_every_phase_and_the_game_goes_on(plug_in):
    key = plug_in()
    with ExitStack() as stack:
        laptop = stack.enter_context(Laptop("--port", key.port))
        for ask in ASKS:
            key.hand.play_until(ask)
            before, old_series = question(key), key.hand.tap.view["view"][0]
            laptop.kill()
            laptop = stack.enter_context(Laptop("--port", key.port))
            key.hand.wait_until(
                lambda old=old_series: key.hand.tap.view.get("view", [old])[0] != old
            )
            assert question(key) == before
            assert ("Your unfinished game is back" in page(laptop)) == (ask not in ASKS[:2])
        key.hand.play_until(*ENDINGS)
    check_record(key)


@pytest.mark.slow
def test_a_move_made_while_the_laptop_is_dead_counts_once_when_it_is_back(plug_in):
    key = plug_in()
    with Laptop("--port", key.port):
        key.hand.play_until("give")
    key.hand.begin("give")
    with Laptop("--port", key.port):
        key.hand.wait_until(lambda: key.hand.ask == "rank")
        key.hand.play_until(*ENDINGS)
    check_record(key)


@pytest.mark.slow
def test_a_key_is_pulled_out_in_every_phase_and_comes_back_to_its_screen(plug_in):
    key = plug_in()
    with Laptop("--port", key.port) as laptop:
        for ask in ASKS:
            key.hand.play_until(ask)
            before = question(key)
            wait_until_it_knows_its_id(key)
            key.unplug()
            eventually(lambda: re.search("Player 1: your key is not con|Not con", page(laptop)))
            key.plug_in()
            assert question(key) == before
        key.hand.play_until(*ENDINGS)
    check_record(key)


@pytest.mark.slow
def test_paper_stars_outlive_a_killed_laptop_and_a_pulled_cable(plug_in):
    key = plug_in()
    with Laptop("--port", key.port) as laptop:
        key.hand.make("ready")
        post(laptop, "rules", paper=True)
        for _ in range(2):
            post(laptop, "add", kind="nobody")
        key.hand.make("start")
        key.hand.make("enter", whose=2, stars=12)
        wait_until_it_knows_its_id(key)
    with Laptop("--port", key.port):
        key.unplug()
        key.plug_in()
        assert question(key)["stars"] == [None, None, 12]


@pytest.mark.slow
def test_when_the_disk_takes_no_more_the_move_is_refused_until_it_is_mended(plug_in):
    key = plug_in()
    with Laptop("--port", key.port) as laptop:
        key.hand.play_until("give")
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(laptop.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
        key.hand.begin("give")
        key.hand.wait_until(lambda: "The disk would not save" in page(laptop))
        assert question(key)["ask"] == "give"
        resource.prlimit(laptop.process.pid, resource.RLIMIT_FSIZE, usual)
        key.hand.wait_until(lambda: key.hand.tap.view and "move" not in key.hand.tap.status)
        key.wait(SETTLE_MS)
        deliberately(key, [PRESS, PRESS])  # closes the key's message, and sends the same gifts
        key.hand.wait_until(lambda: key.hand.ask == "rank")
        assert 'id="trouble"' not in page(laptop)
        key.hand.play_until(*ENDINGS)
    check_record(key)


@pytest.mark.slow
def test_the_log_tells_what_happened_and_no_name_or_wish(plug_in, home):
    key = plug_in()
    with Laptop("--port", key.port) as laptop:
        key.hand.play_until("zero")
        seat = re.search(r'id="seat-(\w+)"', page(laptop))[1]
        post(laptop, "rename", seat=seat, name="Zebedee")
        key.hand.wait_until(lambda: key.hand.tap.view.get("name") == "Zebedee")
        key.hand.play_until(*ENDINGS)
    record, log = check_record(key), (home / "wishkey.log").read_text()
    assert "give by seat 0" in log
    secrets = ["Zebedee", *(w["text"] for one in record["rounds"] for w in one["wishes"])]
    assert [secret for secret in secrets if secret in log] == []


def test_a_second_play_says_where_the_first_is():
    with Laptop() as first:
        second = wishkey("play", "--no-browser")
    assert second.returncode == 1
    assert second.stderr.strip().endswith(first.address)


def test_a_damaged_database_gets_one_message_and_stays(home):
    home.mkdir()
    (home / "games.sqlite3").write_text("not a database" * 99)
    done = wishkey("play", "--no-browser")
    assert (done.returncode, done.stderr.count("\n")) == (1, 3)
    assert "is damaged" in done.stderr and "--afresh" in done.stderr
    assert (home / "games.sqlite3").read_text() == "not a database" * 99


def test_a_taken_port_gets_one_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = wishkey("play", "--no-browser", "--http-port", taken.getsockname()[1])
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


@pytest.mark.parametrize(("args", "words"), [((), "Play now"), (("--lang", "nb"), "Spill nå")])
def test_it_serves_the_lobby_until_ctrl_c(args, words):
    # A shell's background job would inherit an ignored SIGINT.
    heeding = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with Laptop(*args, **heeding) as laptop:
        assert words in page(laptop)
        laptop.process.send_signal(signal.SIGINT)
        assert laptop.process.wait(PATIENCE_S) == 0


def test_with_lan_it_prints_where_phones_join_and_a_phone_keeps_its_seat_over_a_restart():
    with Laptop("--lan") as laptop:
        address, code = re.search(
            r"open (\S+) .* code (\w+)", laptop.process.stdout.readline()
        ).groups()
        with patient_http.client(f"http://{address}") as phone:
            own = phone.post("/join", json={"name": "Maja", "code": code}).json()["go"]
        post(laptop, "start")
    with Laptop() as laptop:
        address = re.search(r"open (\S+)", laptop.process.stdout.readline())[1]
        assert "Give your wishes" in patient_http.get(f"http://{address}{own}").text
