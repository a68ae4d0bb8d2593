"""What a key is really sent, held to the contract in `shared_rules`."""

import runpy
from collections import defaultdict
from pathlib import Path

import pytest

import shared_rules
from shared_rules.asks import ASKS
from shared_rules.house_rules import HOUSE_RULES
from tests.link.later import with_a_later_rule
from tools.drivers.seeded_table import enter_stars, play_until, seat, seeded_table
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.link.key_view import hello_view, key_view
from wishkey.table import audience, lobby
from wishkey.table.playing import play, play_for_table
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import assign

TYPES = runpy.run_path(str(Path(shared_rules.__file__).with_name("views.pyi")))
IN_ANY_VIEW = set(TYPES["View"].__annotations__) - {"says"}


@pytest.fixture(scope="module")
def sent():
    """Every view of some games that bring up every ask, by ask."""
    views = [hello_view(seeded_table(), "", "new")]

    def watched(kinds, rules, seed=1):
        table = seeded_table(seed)
        holders = [*seat(table, kinds, rules), Holder.new(Kind.KEY)]
        table.on_change.append(
            lambda: views.extend(
                key_view(table, one, knows) for one in holders for knows in (None, ["guess"])
            )
        )
        return table, holders

    table, holders = watched([Kind.KEY, Kind.KEY, Kind.KEY, Kind.BOT], Rules(rounds=1, guess=True))
    for asks_name in (True, False):
        table.arrange(lambda seating, now=asks_name: seating.with_seat(0, asks_name=now))
    play_until(table, "score")
    assign(table, 1, lobby.free_bot(table.seating))
    play_until(table, "end")
    for stars in ((12, 10, 8), (10, 10, 10)):
        table, holders = watched([Kind.KEY] * 3, Rules(rounds=1, paper=True))
        play_until(table, "tally")
        enter_stars(table, *stars)
        play_for_table(table, Move("confirm", table.view.turn))
        play_until(table, "end")
        play(table, holders[0], Move("rematch", key_view(table, holders[0])["turn"]))
    for seed in range(6):  # of which the deck wins some
        table, holders = watched([Kind.KEY] * 2, Rules(rounds=1), seed)
        play_until(table, "give")
        audience.arrive(table, holders[-1])
        play_until(table, "end")
    table, holders = watched([Kind.KEY], Rules())
    table.household.choose(tables=2)
    with pytest.MonkeyPatch.context() as monkeypatch:
        table = seeded_table()
        holders = seat(table, [Kind.KEY] * 3, with_a_later_rule(monkeypatch)(last=0))
        play_until(table, "give")
        views.append(key_view(table, holders[0], knows=()))
    by_ask = defaultdict(list)
    for view in views:
        by_ask[view["ask"]].append(view)
    return by_ask


@pytest.mark.parametrize("ask", ASKS, ids=lambda ask: ask.name)
def test_an_ask_is_sent_with_the_fields_of_its_row_and_of_its_type(sent, ask):
    views, fields = sent[ask.name], set(ask.fields.split())
    rules = {rule.name for rule in HOUSE_RULES if rule.ask == ask.name}
    typed = TYPES.get(ask.name.title(), TYPES["View"])
    assert views
    assert set().union(*views) - IN_ANY_VIEW == fields | rules
    assert set(typed.__annotations__) - IN_ANY_VIEW - rules == fields | {"says"}
    for view in views:
        assert typed.__required_keys__ | rules <= set(view)
        assert set(view.get("says", ())) <= set(TYPES["Says"].__annotations__)


@pytest.mark.parametrize("players", range(3, 9))
def test_a_gift_reaches_the_player_whom_the_key_named(players):
    table, meant = seeded_table(), defaultdict(set)
    holders = seat(table, [Kind.KEY] * players)
    play_until(table, "give")
    for holder in holders:
        view = key_view(table, holder)
        for name, wish in zip(view["receivers"], view["wishes"], strict=False):
            meant[name].add(wish)
        cards = list(range(len(view["receivers"])))
        play(table, holder, Move("give", view["turn"], {"cards": cards}))
    got = [set(key_view(table, holder)["wishes"]) for holder in holders]
    assert got == [meant[name] for name in table.names]
