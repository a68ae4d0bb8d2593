import json
import re
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from functools import cache

import pytest

from shared_rules import round_points, winners
from tests.running import WISHKEY, eventually, wishkey
from tests.slow import slow_except
from wishkey.boards.models import MODELS
from wishkey.decks.loading import load_deck

QUIETLY = ("--headless", "--json")


def demo(*args):
    done = wishkey("demo", *QUIETLY, *args)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@cache
def plain(players):
    return demo("--players", players, "--seed", 5)


def texts(record):
    return [w["text"] for one in record["rounds"] for w in one["wishes"] + one["discards"]]


@pytest.mark.slow
def test_two_players_play_against_the_deck():
    record = plain(2)
    assert (record["finished"], len(record["players"])) == (True, 2)
    for one in record["rounds"]:
        assert [wish["giver"] for wish in one["wishes"]].count(None) == 4
        ours = sum(wish["stars"] for wish in one["wishes"] if wish["giver"] is not None)
        assert one["points"] == [3 if ours > 10 else 2 if ours == 10 else 1] * 2


@pytest.mark.parametrize("players", slow_except(range(3, 9), 4))
def test_it_prints_the_record_of_a_whole_game(players):
    record, seats = plain(players), range(players)
    assert (record["format"], record["version"], record["finished"]) == ("wishkey-game", 1, True)
    assert record["rules"] == {"rounds": 3, "ties": "dense", "middle": "choice"}
    assert [player["seat"] for player in record["players"]] == list(seats)
    assert len(set(texts(record))) == len(texts(record)) == 3 * players * (4 if players == 4 else 5)
    for one in record["rounds"]:
        wishes = one["wishes"]
        assert wishes == sorted(wishes, key=lambda wish: (wish["receiver"], wish["stars"]))
        assert one["stars"] == [sum(w["stars"] for w in wishes if w["giver"] == n) for n in seats]
        assert one["points"] == round_points(one["stars"])
    assert record["totals"] == [sum(one["points"][n] for one in record["rounds"]) for n in seats]
    assert record["winners"] == winners(record["totals"])


def test_another_seed_is_another_game():
    assert texts(demo("--players", 4, "--seed", 6)) != texts(plain(4))


@pytest.mark.parametrize(("players", "noise"), slow_except([(3, 0), (4, 0), (4, 0.2)], (3, 0)))
def test_keys_under_micropython_play_the_same_rounds(micropython, players, noise):
    record = demo("--players", players, "--seed", 5, "--micropython", micropython, "--noise", noise)
    assert record["rounds"] == plain(players)["rounds"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "board", [*(name for name in MODELS if name != "pico"), "m5dial --wireless"]
)
def test_every_other_model_plays_the_same_rounds(micropython, home, board):
    options = "--micropython", micropython, "--board", *board.split()
    record = demo("--players", 2, "--seed", 5, *options)
    assert "crashed" not in (home / "demo.log").read_text(encoding="utf-8")
    assert record["rounds"] == plain(2)["rounds"]


@pytest.mark.parametrize("noise", slow_except([0.2, 0.7], 0.2))
def test_noise_changes_no_round(noise):
    assert demo("--seed", 5, "--noise", noise)["rounds"] == plain(4)["rounds"]


@pytest.mark.parametrize(("players", "noise"), [(8, 0), (3, 0.7)])
@pytest.mark.slow
def test_wireless_keys_play_the_same_rounds(home, players, noise):
    record = demo("--players", players, "--seed", 5, "--wireless", "--noise", noise)
    assert record["rounds"] == plain(players)["rounds"]
    assert "wi-fi demo-2: a key" in (home / "demo.log").read_text(encoding="utf-8")


@pytest.mark.slow
def test_wireless_keys_under_micropython_keep_to_loopback_and_play_the_same_rounds(
    micropython, home, monkeypatch
):
    monkeypatch.setenv("WISHKEY_LAN_ADDRESS", "127.0.0.2")  # the demo pays it no heed
    options = "--wireless", "--micropython", micropython, "--noise", 0.2
    assert demo("--players", 3, "--seed", 5, *options)["rounds"] == plain(3)["rounds"]
    log = (home / "demo.log").read_text(encoding="utf-8")
    assert re.findall("calling paired keys on (.*)", log) == ["127.0.0.1/8"]


def events_stored(home):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{home / 'demo.sqlite3'}?mode=ro", uri=True)) as db,
    ):
        return db.execute("SELECT count(*) FROM events").fetchone()[0]
    return 0


@pytest.mark.slow
def test_a_demo_that_is_killed_again_and_again_resumes_to_the_same_rounds(home):
    command = [*WISHKEY, "demo", *QUIETLY, "--seed", "5", "--pace", "0.03", "--resume"]
    for events in (0, 1, 3, 6, 11, 15, 33, 38, 50, 65):
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            eventually(
                lambda n=events: (home / "demo.sqlite3").exists() and events_stored(home) >= n
            )
            time.sleep(events % 4 / 100)
            process.kill()
    before, record = events_stored(home), demo("--resume")
    assert events_stored(home) < 2 * before  # it went on, and did not start afresh
    assert record["rounds"] == plain(4)["rounds"]


def test_it_plays_in_norwegian_with_the_norwegian_deck():
    assert set(texts(demo("--lang", "nb"))) < {wish.text for wish in load_deck("nb").wishes}


def test_a_small_deck_is_dealt_whole_and_topped_up(tmp_path):
    (tmp_path / "ours.txt").write_bytes("- Lære å fly\r\n- <b>En ponni</b>\r\n".encode("utf-16"))
    dealt = set(texts(demo("--deck", tmp_path / "ours.txt")))
    assert dealt - {wish.text for wish in load_deck("en").wishes} == {
        "Lære å fly",
        "<b>En ponni</b>",
    }


def test_a_demo_is_no_game_of_the_familys():
    demo()
    assert "No game has been played" in wishkey("export").stderr


@pytest.mark.parametrize(
    "args",
    [
        "--players 1",
        "--players 9",
        "--noise 1",
        "--pace -1",
        "--lang xx",
        "--deck no",
        "--micropython no",
        "--board m5dial",
        "--micropython python --board c3",
    ],
)
def test_a_mistake_gets_one_plain_message(args):
    done = wishkey("demo", *QUIETLY, *args.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
