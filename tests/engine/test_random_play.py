import json
from random import Random

from hypothesis import given

from shared_rules import round_points
from shared_rules.deal import cards_needed
from tests.engine.chance import (
    WISHES,
    house_rules,
    new_game,
    play_to,
    player_counts,
    random_move,
    seeds,
)
from wishkey import ways
from wishkey.engine import moves, views
from wishkey.engine.setup import Setup
from wishkey.record import game_record


@given(player_counts, house_rules, seeds)
def test_no_card_is_lost_or_dealt_twice(players, rules, seed):
    game = play_to(new_game(players, rules, seed), "end", seed)
    rounds = game_record(game, views.table_view(game), "abcdefgh"[:players])["rounds"]
    seen = [card["text"] for round_ in rounds for card in round_["wishes"] + round_["discards"]]
    assert sorted(seen) == sorted(w.text for w in WISHES[: cards_needed(players, rules.rounds)])
    for round_, deal in zip(rounds, game.setup.deals, strict=True):
        for seat, hand in enumerate(deal.hands):
            cards = [w for w in round_["wishes"] if w["giver"] == seat] + [round_["discards"][seat]]
            assert {card["text"] for card in cards} == {wish.text for wish in hand}


@given(player_counts, house_rules, seeds)
def test_stars_go_to_the_givers_and_add_up_to_the_totals(players, rules, seed):
    game = play_to(new_game(players, rules, seed), "end", seed)
    record = game_record(game, views.table_view(game), "abcdefgh"[:players])
    for round_ in record["rounds"]:
        stars = [sum(w["stars"] for w in round_["wishes"] if w["giver"] == s) for s in game.seats]
        assert round_["stars"] == stars
        assert round_["points"] == round_points(stars, rules.ties)
    assert record["totals"] == list(views.table_view(game).totals)
    assert record["finished"]
    assert {record["totals"][seat] for seat in record["winners"]} == {max(record["totals"])}


@given(player_counts, house_rules, seeds)
def test_a_turn_changes_with_the_legal_moves_and_never_comes_back(players, rules, seed):
    game, rng = new_game(players, rules, seed), Random(seed)
    past = [[moves.turn(game, seat)] for seat in game.seats]
    while game.phase != "end":
        before = [moves.legal_moves(game, seat) for seat in game.seats]
        event = random_move(game, rng)
        for seat, turns in enumerate(past):
            turn = moves.turn(game, seat)
            if seat == event.seat or moves.legal_moves(game, seat) != before[seat]:
                assert turn != turns[-1]
            if turn != turns[-1]:
                assert turn not in turns
                turns.append(turn)


@given(player_counts, house_rules, seeds)
def test_the_log_replays_to_the_same_views(players, rules, seed):
    game, rng = new_game(players, rules, seed), Random(seed)
    events = [random_move(game, rng) for _ in range(rng.randrange(200)) if game.phase != "end"]
    again = moves.replay(
        ways.new_game(Setup.from_json(json.loads(json.dumps(game.setup.to_json())))), events
    )
    for seat in game.seats:
        assert views.seat_view(again, seat) == views.seat_view(game, seat)
