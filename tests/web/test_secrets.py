"""Two games that differ only in what a viewer may not yet know must send it the same bytes."""

import json
from dataclasses import asdict, replace
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from shared_rules import asks, pictures
from shared_rules.house_rules import known as house_rules_known
from tests.engine.chance import house_rules, new_game, random_event, random_facts, seeds
from tools.drivers.seeded_table import seat, seeded_table
from wishkey import ways
from wishkey.engine import moves, views
from wishkey.engine.setup import Deal, Rules
from wishkey.link import key_view as key_views
from wishkey.link.key_view import key_view
from wishkey.room import Room
from wishkey.table import gathering, lobby
from wishkey.table.seating import Holder, Kind, Onlooker
from wishkey.table.table import Table
from wishkey.web.framework.pages import render
from wishkey.web.overview import page as overview
from wishkey.web.phones.site import Phones
from wishkey.web.seat import page as seat_page
from wishkey.web.table import page as table_page
from wishkey.wish import Wish

# The viewers that are no seat of the game. A seat that sits a round out is a seat like any other.
SEATLESS = ("laptop", "watcher", "tablet", "overview", "audience", "other table")
ONLOOKER = Holder(Kind.PHONE, "onlooker")
IN_COLOUR = [*house_rules_known(), *asks.known(), pictures.WORD]


def seen(game, round_, speaker, lowest_first):
    """Return those of a speaker's gifts, or of their stars, that the table has been shown."""
    if speaker in round_.handed_back:
        return lowest_first
    in_turn = lowest_first[-1:] if game.rules.favourites else lowest_first
    return in_turn[: round_.shown.get(speaker, 0)]


def known_wishes(game, viewer):
    """What has been shown, and for a seat its own hands and gifts. Stated apart from the views."""
    known = set()
    for round_ in game.rounds if viewer != "other table" else ():
        for one in round_.shown:
            known |= {gift.wish for gift in seen(game, round_, one, game.ranked(round_, one))}
        if round_ is game.round and game.rules.guess and round_.speaker is not None:
            known |= {wish for wish, _ in game.received(round_, round_.speaker)}
        if game.phase == "end":
            known |= {wish for hand in round_.deal.hands for wish in hand}
        if viewer in round_.seats:
            known |= set(round_.deal.hands[viewer])
            if len(round_.given) == len(round_.seats):
                known |= {wish for wish, _ in game.received(round_, viewer)}
    return known


def another_game(game, events, viewer, rng):
    """Change every unknown wish, every unseen choice of the others, and who gave what."""
    known, now = known_wishes(game, viewer), game.round

    def hidden(wish):
        other = Wish(f"other {rng.random()}", rng.choice(["pink", None]), rng.choice("🐌🐝🦕"))
        return wish if wish in known else other

    def dealt_again(event):
        deals = [Deal.from_json(one).with_wishes(hidden) for one in event.facts["deals"]]
        return replace(event, facts={**event.facts, "deals": list(map(asdict, deals))})

    setup = replace(game.setup, deals=tuple(one.with_wishes(hidden) for one in game.setup.deals))
    events = [dealt_again(one) if "deals" in one.facts else one for one in events]
    other = moves.replay(ways.new_game(setup), events)
    round_ = other.round
    guesses = round_.by_way.get("guess", {})
    for speaker in set(guesses) - set(round_.handed_back):
        for guesser in guesses[speaker]:
            guesses[speaker][guesser] = rng.randrange(now.gift_count)
    for one in set(now.seats) - {viewer}:
        if game.phase == "give" and one in now.given:
            round_.given[one] = random_facts(game, one, "give", rng)["cards"]
        if one in now.rankings:
            shown = seen(game, now, one, sorted(now.rankings[one]))
            tries = [random_facts(game, one, "rank", rng)["stars"] for _ in range(60)]
            same_so_far = [
                stars
                for stars in tries
                if seen(game, now, one, sorted(stars)) == shown
                and all(stars.index(n) == now.rankings[one].index(n) for n in shown)
            ]
            round_.rankings[one] = next(iter(same_so_far), now.rankings[one])
    if game.phase != "give":
        for receiver in set(now.seats) - set(now.handed_back):
            swap_givers(other, receiver, viewer, rng)
    return other


def swap_givers(game, receiver, viewer, rng):
    """Let two wishes on a RANK side have come from each other's givers, of whom the deck is one."""
    round_ = game.round
    arrived, shuffles = game.received(round_, receiver), list(map(list, round_.deal.shuffles))
    a, b = rng.sample([n for n, (_, giver) in enumerate(arrived) if giver != viewer], 2)
    swap = {arrived[a][0]: arrived[b][0], arrived[b][0]: arrived[a][0]}
    shuffles[receiver][a], shuffles[receiver][b] = shuffles[receiver][b], shuffles[receiver][a]
    deal = round_.deal.with_wishes(lambda wish: swap.get(wish, wish))
    round_.deal = replace(deal, shuffles=tuple(map(tuple, shuffles)))


def two_tables():
    """The first has a phone in its audience. The second has three in its lobby."""
    room = Room(seeded_table())
    gathering.resize(room.tables, 2)
    room.table.reveal.wait_ms = 0  # these games do not follow one from another
    room.table.reseat(lambda seating: seating.with_onlooker(ONLOOKER, Onlooker(ONLOOKER)))
    seat(room.tables.all[1], [Kind.PHONE] * 3, names=["Di", "Ed", "Flo"])
    return room


def seat_the_players(table, game):
    def change(seating):
        while len(seating.seats) < len(game.seats):
            seating = lobby.sit(table.household, seating, Holder.new(Kind.PHONE))
        for one in game.seats:
            seating = seating.with_seat(one, sits_out=one not in game.round.seats)
        return seating

    table._show(None)
    table.reseat(change)


def sent_to_holder(room, holder):
    fields = seat_page.context(room, holder)
    page = render(fields["body"], room.table.say, **fields)
    # A key is sent a picture only by an id in its view, and the id follows from what is drawn.
    for_keys = [key_view(room.tables.of(holder), holder, knows) for knows in (None, IN_COLOUR)]
    return page + json.dumps(for_keys)


def bytes_sent(room, game, viewer):
    table, other = room.tables.all
    table._show(game)
    is_remote = viewer in ("watcher", "tablet")
    state = SimpleNamespace(room=room, phones=Phones(room, 0), watch_only=is_remote)
    connection = SimpleNamespace(app=SimpleNamespace(state=state), path_params={})
    match viewer:
        case "laptop" | "watcher" | "tablet":
            context = table_page.context(connection, table, viewer == "tablet")
            return render("table/body.html", table.say, **context)
        case "overview":
            return render("overview/body.html", table.say, **overview.context(connection))
        case "audience":
            return sent_to_holder(room, ONLOOKER)
        case "other table":
            page = render("table/body.html", table.say, **table_page.context(connection, other))
            return page + sent_to_holder(room, other.seating.seats[0].holder)
    holder = table.seating.seats[viewer].holder
    return sent_to_holder(room, holder) + repr(views.seat_view(game, viewer))


def check_no_leak(players, rules, seed, seatless=SEATLESS, with_seats=True):
    game, rng, events, room = new_game(players, rules, seed), Random(seed), [], two_tables()
    seat_the_players(room.table, game)
    while game.phase != "end":
        events.append(random_event(game, rng))
        if "seats" in events[-1].facts:
            seat_the_players(room.table, game)
        if rng.random() < 0.12 or game.phase == "end":
            for viewer in [rng.choice(seatless)] + [rng.choice(game.seats)] * with_seats:
                other = another_game(game, events, viewer, rng)
                assert bytes_sent(room, other, viewer) == bytes_sent(room, game, viewer), viewer


@given(st.integers(2, 8), house_rules, seeds)
@example(2, Rules(guess=True), 1)
@example(2, Rules(favourites=True), 2)
def test_what_a_viewer_may_not_yet_know_changes_no_byte_sent_to_it(players, rules, seed):
    check_no_leak(players, rules, seed)


@pytest.mark.parametrize(
    ("leak", "players"), [("ranking", 5), ("giver", 5), ("giver", 2), ("guess", 5)]
)
def test_the_check_catches_a_leak(monkeypatch, leak, players):
    honest = views.table_view

    def leaking(game):
        round_ = game.round
        secret = round_.by_way if leak == "guess" else round_.rankings
        if leak == "giver":
            first = round_.seats[0]
            secret = game.phase != "give" and [giver for _, giver in game.received(round_, first)]
        return replace(honest(game), turn=str(secret))

    monkeypatch.setattr(views, "table_view", leaking)
    with pytest.raises(AssertionError):
        check_no_leak(players, Rules(guess=True), 1)


def test_the_check_catches_a_picture_of_another_hand(monkeypatch):
    asked, wish_picture = key_views._asked, key_views.wish_picture

    def leaking(table, *rest):
        last = table._game and table._game.round.deal.hands[-1][0]
        monkeypatch.setattr(key_views, "wish_picture", lambda *_: wish_picture(last, None))
        return asked(table, *rest)

    monkeypatch.setattr(key_views, "_asked", leaking)
    with pytest.raises(AssertionError):
        check_no_leak(5, Rules(), 1)


@pytest.mark.parametrize("viewer", SEATLESS)
def test_the_check_catches_a_leak_to_each_viewer_without_a_seat(monkeypatch, viewer):
    def names(table, say):
        game = table.household.tables[0]._game
        return [game.round.deal.wishes[0].text if game else "Di"] * len(table.seating.seats)

    monkeypatch.setattr(Table, "names_in", names)
    with pytest.raises(AssertionError, match=viewer):
        check_no_leak(4, Rules(), 1, [viewer], with_seats=False)
