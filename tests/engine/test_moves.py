from copy import deepcopy

import pytest

from tests.engine.chance import new_game, play, play_to
from wishkey.engine import moves, views
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.record import game_record
from wishkey.refusal import Refusal


def refusal_of(game, seat, kind, turn=None, **facts):
    before = deepcopy(vars(game), {id(game.ways): game.ways})
    with pytest.raises(Refusal) as caught:
        moves.decide(game, seat, Move(kind, turn or moves.turn(game, seat), facts))
    assert vars(game) == before
    return caught.value.name


@pytest.mark.parametrize(
    "cards",
    [[0, 1], [0, 1, 2, 3], [0, 0, 1], [0, 1, 4], [0, 1, -1], [0, 2, True], "012", None, [[]]],
)
def test_gifts_are_different_cards_of_the_hand_one_for_each_receiver(cards):
    assert refusal_of(new_game(), 0, "give", cards=cards) == "illegal_gifts"


@pytest.mark.parametrize("stars", [[1, 2, 3], [4, 4, 1], [2, 3, 4], [1, 4], [1, 2, 4.0], [1, 3, 4]])
def test_a_ranking_fills_the_slots_that_the_rules_allow(stars):
    game = play_to(new_game(rules=Rules(middle="2")), "rank")
    assert refusal_of(game, 0, "rank", stars=stars) == "illegal_ranking"


@pytest.mark.parametrize("kind", ["rank", "take_back", "take_floor", "show", "count", "abandon"])
def test_a_move_from_another_part_of_the_game_is_out_of_turn(kind):
    assert refusal_of(new_game(), 0, kind) == "out_of_turn"


def test_a_move_that_does_not_exist_is_refused():
    assert refusal_of(new_game(), 0, "win") == "bad_move"


def test_a_move_counts_once_even_where_it_would_be_legal_again():
    game = play_to(new_game(), "share")
    play(game, 1, "take_floor")
    turn = moves.turn(game, 1)
    play(game, 1, "show")
    assert refusal_of(game, 1, "show", turn) == "stale_turn"


def test_one_player_has_the_floor_and_shows_everything_before_handing_back():
    game = play_to(new_game(), "share")
    play(game, 2, "take_floor")
    assert refusal_of(game, 0, "take_floor") == refusal_of(game, 0, "show") == "out_of_turn"
    for _ in range(3):
        assert refusal_of(game, 2, "hand_back") == "out_of_turn"
        play(game, 2, "show")
    stars = [stars for _, stars in views.table_view(game).round.shown[2]]
    assert stars == sorted(game.round.rankings[2])
    assert views.table_view(game).round.gifts == ()
    play(game, 2, "hand_back")
    assert {gift.giver for gift in views.table_view(game).round.gifts} == {0, 1, 3}


def test_a_wrong_count_is_refused():
    game = play_to(new_game(), "score")
    assert refusal_of(game, 0, "count", points=game.points(game.round)[0] + 1) == "wrong_count"


def test_gifts_can_be_taken_back_until_they_are_delivered():
    game = new_game(3)
    play(game, 0, "give", cards=[0, 1, 2, 3])
    play(game, 0, "take_back")
    for seat in game.seats:
        play(game, seat, "give", cards=[4, 3, 2, 1])
    assert game.round.given[0] == [4, 3, 2, 1]
    assert refusal_of(game, 0, "take_back") == "out_of_turn"


def test_a_ranking_can_be_taken_back_until_a_wish_of_it_is_seen():
    game = play_to(new_game(), "share")
    play(game, 0, "take_floor")
    play(game, 0, "show")
    play(game, None, "leave_floor")
    assert refusal_of(game, 0, "take_back") == "out_of_turn"
    play(game, 1, "take_back")
    assert refusal_of(game, 1, "take_floor") == "out_of_turn"


def test_others_sharing_does_not_restart_a_ranking_being_redone():
    game = play_to(new_game(), "share")
    play(game, 1, "take_back")
    turn = moves.turn(game, 1)
    for kind in ("take_floor", "show", "show", "show", "hand_back", "go_on"):
        play(game, 0, kind)
    assert moves.turn(game, 1) == turn


def test_only_checked_facts_are_kept():
    assert play(new_game(), 0, "give", cards=[0, 1, 2], name="Maja").facts == {"cards": [0, 1, 2]}


def test_the_record_holds_finished_rounds_only():
    game = play_to(play_to(play_to(new_game(), "result"), "give"), "score")
    record = game_record(game, views.table_view(game), "abcd")
    assert (len(record["rounds"]), record["finished"], record["winners"]) == (1, False, [])
    assert record["totals"] == record["rounds"][0]["points"]


def paper_round(*stars):
    game = new_game(len(stars), Rules(rounds=1, paper=True))
    for whose, count in enumerate(stars):
        play(game, 0, "enter", whose=whose, stars=count)
    return game


def test_impossible_paper_stars_cannot_be_confirmed_until_one_is_corrected():
    game = paper_round(12, 12, 4, 4)
    assert refusal_of(game, 1, "confirm") == "out_of_turn"
    play(game, None, "enter", whose=1, stars=9)
    play(game, 1, "confirm")
    assert views.table_view(game).round.points == (3, 2, 1, 1)


def test_a_confirmation_is_for_the_stars_that_were_seen():
    game = paper_round(9, 8, 7, 6)
    turn = moves.turn(game, 2)
    play(game, 0, "enter", whose=3, stars=7)
    assert refusal_of(game, 2, "confirm", turn) == "stale_turn"


def test_paper_stars_can_be_corrected_after_the_game_but_only_to_possible_ones():
    game = paper_round(9, 8, 7, 6)
    play(game, None, "confirm")
    play_to(game, "end")
    assert refusal_of(game, None, "correct", round=0, stars=[12, 12, 4, 4]) == "impossible_stars"
    play(game, None, "correct", round=0, stars=[9, 10, 7, 6])
    assert views.table_view(game).winners == [1]


@pytest.mark.parametrize(
    ("whose", "stars", "name"), [(4, 8, "no_such_seat"), (0, 13, "impossible_stars")]
)
def test_a_paper_entry_names_a_seat_and_stars_that_one_player_can_have(whose, stars, name):
    assert refusal_of(paper_round(9, 8, 7, 6), 0, "enter", whose=whose, stars=stars) == name
