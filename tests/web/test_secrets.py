"""Two games that differ only in what a viewer may not yet know must send it the same bytes."""

import json
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given

from tests.engine.chance import (
    house_rules,
    new_game,
    player_counts,
    random_facts,
    random_move,
    seeds,
)
from tools.drivers.seeded_table import seat, seeded_table
from wishkey import ways
from wishkey.engine import moves, views
from wishkey.engine.setup import Deal, Rules
from wishkey.link.key_view import key_view
from wishkey.room import Room
from wishkey.table.seating import Kind
from wishkey.web.framework.pages import render
from wishkey.web.phones.site import Phones
from wishkey.web.seat import page as seat_page
from wishkey.web.table import page as table_page
from wishkey.wish import Wish

TABLE, WATCHER = None, "watcher"  # viewers that are no seat


def known_wishes(game, viewer):
    """What has been shown, and for a seat its own hands and gifts. Stated apart from the views."""
    known = set()
    for round_ in game.rounds:
        for speaker, count in round_.shown.items():
            known |= {gift.wish for gift in game.ranked(round_, speaker)[:count]}
        if round_ is game.round and game.rules.guess and round_.speaker is not None:
            known |= {wish for wish, _ in game.received(round_, round_.speaker)}
        if game.phase == "end":
            known |= {wish for hand in round_.deal.hands for wish in hand}
        if viewer in game.seats:
            known |= set(round_.deal.hands[viewer])
            if len(round_.given) == len(game.seats):
                known |= {wish for wish, _ in game.received(round_, viewer)}
    return known


def another_game(game, events, viewer, rng):
    """Change every unknown wish, every unseen choice of the others, and who gave what."""
    known, now = known_wishes(game, viewer), game.round

    def hidden(wish):
        return wish if wish in known else Wish(f"other {rng.random()}", rng.choice(["pink", None]))

    deals = [
        Deal(tuple(tuple(map(hidden, h)) for h in d.hands), d.shuffles) for d in game.setup.deals
    ]
    other = moves.replay(ways.new_game(replace(game.setup, deals=tuple(deals))), events)
    round_ = other.round
    guesses = round_.by_way.get("guess", {})
    for speaker in set(guesses) - set(round_.handed_back):
        for guesser in guesses[speaker]:
            guesses[speaker][guesser] = rng.randrange(game.gift_count)
    for one in set(game.seats) - {viewer}:
        if game.phase == "give" and one in now.given:
            round_.given[one] = random_facts(game, one, "give", rng)["cards"]
        if one in now.rankings:
            shown = sorted(now.rankings[one])[: now.shown.get(one, 0)]
            tries = [random_facts(game, one, "rank", rng)["stars"] for _ in range(60)]
            same_so_far = [
                stars
                for stars in tries
                if sorted(stars)[: len(shown)] == shown
                and all(stars.index(n) == now.rankings[one].index(n) for n in shown)
            ]
            round_.rankings[one] = next(iter(same_so_far), now.rankings[one])
    if game.phase != "give":
        for receiver in set(game.seats) - set(now.handed_back):
            swap_givers(other, receiver, viewer, rng)
    return other


def swap_givers(game, receiver, viewer, rng):
    """Let two wishes on a RANK side have come from each other's givers."""
    round_ = game.round
    arrived, shuffles = game.received(round_, receiver), list(map(list, round_.deal.shuffles))
    a, b = rng.sample([n for n, (_, giver) in enumerate(arrived) if giver != viewer], 2)
    swap = {arrived[a][0]: arrived[b][0], arrived[b][0]: arrived[a][0]}
    shuffles[receiver][a], shuffles[receiver][b] = shuffles[receiver][b], shuffles[receiver][a]
    hands = tuple(tuple(swap.get(wish, wish) for wish in hand) for hand in round_.deal.hands)
    round_.deal = Deal(hands, tuple(map(tuple, shuffles)))


def bytes_sent(room, game, viewer):
    table = room.table
    table._show(game)
    if viewer not in game.seats:
        state = SimpleNamespace(room=room, phones=Phones(room, 0), watch_only=viewer is WATCHER)
        context = table_page.context(SimpleNamespace(app=SimpleNamespace(state=state)), room.table)
        return render("table/body.html", table.say, **context)
    holder = table.seating.seats[viewer].holder
    page = render("seat/body.html", table.say, **seat_page.context(room, holder))
    return page + json.dumps(key_view(table, holder)) + repr(views.seat_view(game, viewer))


def check_no_leak(players, rules, seed):
    game, rng, events = new_game(players, rules, seed), Random(seed), []
    room = Room(seeded_table())
    room.table.reveal.wait_ms = 0  # these games do not follow one from another
    seat(room.table, [Kind.PHONE] * players)
    while game.phase != "end":
        events.append(random_move(game, rng))
        if rng.random() < 0.12:
            for viewer in (rng.choice([TABLE, WATCHER]), rng.randrange(players)):
                other = another_game(game, events, viewer, rng)
                assert bytes_sent(room, other, viewer) == bytes_sent(room, game, viewer)


@given(player_counts, house_rules, seeds)
def test_what_a_viewer_may_not_yet_know_changes_no_byte_sent_to_it(players, rules, seed):
    check_no_leak(players, rules, seed)


@pytest.mark.parametrize("leak", ["ranking", "giver", "guess"])
def test_the_check_catches_a_leak(monkeypatch, leak):
    honest = views.table_view

    def leaking(game):
        round_ = game.round
        secret = round_.by_way if leak == "guess" else round_.rankings
        if leak == "giver":
            secret = game.phase != "give" and [giver for _, giver in game.received(round_, 0)]
        return replace(honest(game), turn=str(secret))

    monkeypatch.setattr(views, "table_view", leaking)
    with pytest.raises(AssertionError):
        check_no_leak(5, Rules(guess=True), 1)
