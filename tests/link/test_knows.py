"""What a key is asked when the laptop knows more than it does."""

import pytest

from shared_rules import asks, house_rules
from tests.link.later import with_a_later_ask, with_a_later_rule
from tools.drivers.seeded_table import play_until, seat
from wishkey.table.seating import Kind

KINDS = [Kind.KEY, Kind.SCREEN, Kind.SCREEN]


@pytest.mark.parametrize("knows", [None, [], ["last=2"], "last=0"])
def test_a_key_that_lacks_a_rule_in_force_waits_for_its_update(room, line, monkeypatch, knows):
    holder, *_ = seat(room.table, KINDS, with_a_later_rule(monkeypatch)(last=0))
    play_until(room.table, "score")
    key = line(holder.id).say(knows=knows)
    assert (key.view["ask"], key.view["moves"]) == ("update", [])
    key.say(knows=house_rules.known())
    assert (key.view["ask"], key.view["last"]) == ("count", 0)


def test_a_later_rule_at_its_default_troubles_no_key(room, line, monkeypatch):
    holder, *_ = seat(room.table, KINDS, with_a_later_rule(monkeypatch)())
    assert line(holder.id).say().view["ask"] == "zero"


@pytest.mark.parametrize(("knows", "players"), [(house_rules.known(), 2), ([], 3)])
def test_two_play_against_the_deck_unless_a_key_cannot(room, line, knows, players):
    holder, _ = seat(room.table, KINDS[:2])
    key = line(holder.id).say(knows=knows)
    play_until(room.table, "score")
    assert (key.view["ask"], len(key.view["stars"])) == ("count", players)


def test_only_a_key_that_knows_an_optional_ask_is_asked_it(room, line, monkeypatch):
    holder, *_ = seat(room.table, KINDS)
    play_until(room.table, "give")
    with_a_later_ask(monkeypatch)
    key = line(holder.id).say()
    assert (key.view["ask"], key.view["moves"]) == ("give", ["give"])
    assert key.say(knows=asks.known()).view["ask"] == "cheer"
