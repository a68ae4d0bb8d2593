"""Rows that a later wishkey might add to the contract."""

from dataclasses import dataclass

from shared_rules import asks, house_rules
from wishkey.engine.setup import Rules
from wishkey.link import key_view
from wishkey.table import moves


def with_a_later_rule(monkeypatch):
    """Add the scoring rule `last`, and return the kind of Rules that has it."""
    rows = (*house_rules.HOUSE_RULES, house_rules.HouseRule("last", (1, 0), 1, "count"))
    for module in (house_rules, key_view):
        monkeypatch.setattr(module, "HOUSE_RULES", rows)

    @dataclass(frozen=True)
    class LaterRules(Rules):
        last: int = 1

    return LaterRules


def with_a_later_ask(monkeypatch):
    """Add the optional ask `cheer`, which comes before any other in a game."""
    row = asks.Ask("cheer", "cheer", "cheer", "", "", asks.OPTIONAL)
    monkeypatch.setattr(asks, "ASKS", (row, *asks.ASKS))
    monkeypatch.setitem(asks._BY_NAME, row.name, row)
    monkeypatch.setitem(moves.BESIDE_A_GAME, "cheer", moves.Row(lambda *_: True, lambda *_: None))
