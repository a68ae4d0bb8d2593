"""A slice of `make soak`, and proof that it notices when a safeguard is taken out."""

from collections import Counter
from dataclasses import replace
from multiprocessing.pool import ThreadPool

import pytest

from shared_rules import scoring, wire
from tools.soak import __main__ as soak
from tools.soak.run_game import play
from tools.soak.world import Failure
from wishkey.engine import game, moves
from wishkey.link import switchboard
from wishkey.store import games
from wishkey.table.table import Table
from wishkey.wireless import radio_link
from wishkey.wireless.radio_link import RadioLink

SLICE = range(120)


@pytest.mark.slow
def test_no_game_is_stuck_or_loses_doubles_or_leaks_anything():
    happened = sum(map(play, SLICE), Counter())
    faults = [f"lines {fate}" for fate in ("dropped", "damaged", "doubled", "late", "split")]
    faults += ["banners", "echoes", "floods", "keys that do not read", "keys unplugged"]
    faults += ["disks full", "disks read-only", "laptop sleeps", "laptop deaths before a commit"]
    faults += ["take-backs", "renames", "seats moved to a spare key", "games abandoned"]
    faults += [f"datagrams {fate}" for fate in ("lost", "late", "doubled")]
    faults += ["addresses changed, key", "addresses changed, laptop", "routers restarted"]
    faults += ["cables pulled from a wireless key", "recordings played again"]
    company = ["against the deck", "against the deck, with paper cards", "with a latecomer"]
    company += ["against the deck, until a latecomer came", "in which someone sat out"]
    company += ["ended early", "with just the favourites", "at 2 tables", "at 3 tables"]
    kinds = [*faults, *(f"games {kind}" for kind in company), "last rounds undone"]
    kinds += ["latecomers turned down", "tables started together", "games with a host in charge"]
    kinds += ["pictures that arrived"]
    assert [kind for kind in kinds if not happened[kind]] == []


def test_a_seed_repeats_its_game():
    assert play(7) == play(7) != play(8)


def without_the_turn_check(monkeypatch):
    decide = moves.decide

    def trusting(game, seat, move):
        return decide(game, seat, replace(move, turn=moves.turn(game, seat)))

    monkeypatch.setattr(moves, "decide", trusting)


def without_the_crc_check(monkeypatch):
    monkeypatch.setattr(wire, "_check", lambda head: b" 00000000")


def without_the_radio_giving_way(monkeypatch):
    monkeypatch.setattr(RadioLink, "_cable", lambda *_: None)


def without_the_radio_falling_silent(monkeypatch):
    monkeypatch.setattr(radio_link, "QUIET_MS", 10**6)


def without_commit_before_answer(monkeypatch):
    commit = Table.commit

    def hasty(table, seat, move):
        before = table._game
        ahead = games.load(table.household.db, before.setup.id)
        moves.apply(ahead, moves.decide(ahead, seat, move))
        if ahead.phase != "abandoned":
            table._show(ahead)
        table._game = before
        commit(table, seat, move)

    monkeypatch.setattr(Table, "commit", hasty)


@pytest.mark.parametrize(
    ("field", "spoil"),
    [
        ("total", lambda total: total and total + 1),  # right until someone has scored
        ("receivers", lambda names: names[::-1]),
        ("wishes", lambda wishes: wishes[::-1]),
    ],
)
@pytest.mark.slow
def test_it_catches_a_wrong_screen_that_has_the_right_turn(monkeypatch, field, spoil):
    key_view = switchboard.key_view

    def spoilt(*args):
        view = key_view(*args)
        return {**view, field: spoil(view[field])} if field in view else view

    monkeypatch.setattr(switchboard, "key_view", spoilt)
    with pytest.raises(Failure, match=f"wrong {field}"):
        for seed in SLICE:
            play(seed)


@pytest.mark.parametrize(
    ("remove", "complaint"),
    [
        (without_the_turn_check, "counted twice|earlier phase"),
        (without_the_crc_check, "never sent|never made|stuck"),
        (without_commit_before_answer, "before its commit"),
        (without_the_radio_giving_way, "taken for a copy|secret leaked"),
        (without_the_radio_falling_silent, "view leaked|wrong screen|stuck"),
    ],
)
@pytest.mark.slow
def test_it_catches_the_removal_of_a_safeguard(monkeypatch, remove, complaint):
    remove(monkeypatch)
    with pytest.raises(Failure, match=complaint):
        for seed in SLICE:
            play(seed)


@pytest.mark.parametrize(
    ("module", "name", "wrong", "complaint"),
    [
        (scoring, "PAR", 9, "counted the wrong points"),  # on which key and laptop still agree
        (game, "_MISSED", 0, "wrong total"),
    ],
)
@pytest.mark.slow
def test_it_catches_wrong_points_for_a_pair_or_a_missed_round(
    monkeypatch, module, name, wrong, complaint
):
    monkeypatch.setattr(module, name, wrong)
    with pytest.raises(Failure, match=complaint):
        for seed in SLICE:
            play(seed)


def test_a_failure_prints_the_seed_that_repeats_it(monkeypatch, capsys):
    without_commit_before_answer(monkeypatch)
    monkeypatch.setattr(soak, "Pool", ThreadPool)
    monkeypatch.setattr(soak.logging, "disable", lambda: None)
    seed = next(seed for seed in SLICE[1:] if soak.attempt(seed)[2])
    assert soak.main(["--seed", str(seed), "--games", "1"]) == 1
    assert f'make soak ARGS="--seed {seed} --games 1"' in capsys.readouterr().out
