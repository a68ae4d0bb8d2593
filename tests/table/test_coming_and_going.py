"""Latecomers, leavers, the audience, the last round and just the favourites."""

import pytest

from tests.table.company import admitted, arrive, playing, press, refused, restarted, unwritable
from tools.drivers.seeded_table import play_until, seat, step
from wishkey.engine.setup import Rules
from wishkey.household.household import Household
from wishkey.store.database import Database
from wishkey.store.errors import StorageRefusal
from wishkey.table import audience, blank_cards
from wishkey.table.gathering import seat_the_waiting
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Kind
from wishkey.table.seats import start
from wishkey.table.table import Table
from wishkey.table.tables import Tables


def missed(record, number):
    return [
        (one["stars"][number], one["points"][number])
        for one in record["rounds"]
        if all(wish["receiver"] != number for wish in one["wishes"])
    ]


def test_a_latecomer_plays_from_the_next_round_and_a_missed_one_gives_a_point():
    table = playing(3)
    holder = admitted(table, "Zed")
    play_until(table, "result")
    assert (prompt_of(table, holder).view, prompt_of(table, holder).moves) == (None, ())
    table = restarted(table).table
    play_until(table, "give", 2)
    assert prompt_of(table, holder).moves == ("give",)
    assert restarted(table).table.seat_view(3) == table.seat_view(3)
    play_until(table, "end")
    record = table.record()
    assert (table.names[3], missed(record, 3)) == ("Zed", [(0, 1)])
    points = (one["points"] for one in record["rounds"])
    assert record["totals"] == list(map(sum, zip(*points, strict=True)))
    texts = [w["text"] for one in record["rounds"] for w in one["wishes"] + one["discards"]]
    assert len(set(texts)) == len(texts) == 15 + 16 + 16
    assert table.household.history.game(table.view.id).record == record


def test_without_the_hosts_yes_a_latecomer_watches_and_is_seated_after_the_game():
    table = playing(3, Rules(rounds=2))
    arrive(table, "Zed")
    holder = arrive(table, "Yan")
    audience.turn_down(table, table.seating.onlooker(holder))
    assert [one.name for one in audience.latecomers(table)] == ["Zed"]
    play_until(table, "end")
    assert table.view.players == 3
    press(table, "rematch")
    seat_the_waiting(Tables(table))
    assert (table.names[3:], table.seating.audience) == (["Zed", "Yan"], ())


@pytest.mark.parametrize(("players", "rounds"), [(7, 3), (3, 1)])
def test_nobody_is_admitted_without_a_seat_or_a_round_left(players, rounds):
    table = playing(players, Rules(rounds=rounds))
    if rounds > 1:
        admitted(table, "Yan")
    with refused("no_seat_left"):
        admitted(table, "Zed")


def test_a_latecomer_cannot_have_the_name_of_a_player_or_of_another_latecomer():
    table = playing(3)
    admitted(table, "Gran")
    for name in ("maja", "gran"):
        with refused("name_taken"):
            arrive(table, name)


@pytest.mark.parametrize("ending", ["abandon", "last_round"])
def test_someone_admitted_to_a_game_that_ends_first_has_a_seat_in_the_lobby(ending):
    table = playing(3)
    admitted(table, "Zed")
    press(table, ending)
    if table.view:
        play_until(table, "end")
        press(table, "rematch")
    seat_the_waiting(Tables(table))
    assert (table.names[3:], table.seating.audience) == (["Zed"], ())


def test_a_yes_does_not_carry_over_to_a_next_game_that_is_full():
    table = playing(7)
    admitted(table, "Zed")  # whose phone is asleep in the lobby
    press(table, "abandon")
    arrive(table, "Yan")
    play_until(table, "give", 2)
    assert "Zed" not in table.names


def test_a_round_that_the_disk_refuses_deals_nobody_in_until_it_is_tried_again():
    table = playing(3)
    admitted(table, "Zed")
    play_until(table, "result")
    before = table.view, table.seating
    with unwritable(table), pytest.raises(StorageRefusal):
        press(table, "go_on")
    assert (table.view, table.seating) == before
    press(table, "go_on")
    assert restarted(table).table.names == ["Maja", "Ola", "Sam", "Zed"]


def test_someone_leaves_between_rounds_with_no_bot_if_enough_remain():
    table = playing(4)
    audience.sit_out(table, 1, True)
    with refused("too_few_stay"):
        audience.sit_out(table, 2, True)
    play_until(table, "give", 2)
    table = restarted(table).table
    assert table.view.round.seats == (0, 2, 3)
    play_until(table, "end")
    assert missed(table.record(), 1) == [(0, 1)] * 2
    assert table.view.totals[1] == table.view.rounds[0].points[1] + 2
    press(table, "rematch")
    assert table.names == restarted(table).table.names == ["Maja", "Sam", "Noor"]


def test_someone_who_sat_out_can_come_back():
    table = playing(4)
    audience.sit_out(table, 3, True)
    play_until(table, "give", 2)
    audience.arrive(table, table.seating.seats[3].holder)
    play_until(table, "end")
    assert [len(one.seats) for one in table.view.rounds] == [4, 3, 4]


@pytest.mark.parametrize("leaves", [False, True])
def test_the_written_blanks_are_dealt_once_though_the_players_change(leaves):
    table, blanks = Table(Household(Database(None))), ["A moat", "A pet comet", "Two Sundays"]
    seat(table, [Kind.PHONE] * 4)
    for number, text in enumerate(blanks):
        table.arrange(lambda old, n=number, text=text: blank_cards.write(old, n, text))
    start(table)
    audience.sit_out(table, 0, True) if leaves else admitted(table, "Zed")
    play_until(table, "end")
    texts = [w["text"] for one in table.record()["rounds"] for w in one["wishes"] + one["discards"]]
    assert sorted(text for text in texts if text in blanks) == blanks


def test_the_audience_guesses_without_being_scored_or_waited_for():
    table = playing(3, Rules(rounds=1, guess=True))
    holder = arrive(table, "Zed")
    while not table.view.choice:
        step(table)
    before, question = table.view, audience.question(table.view)
    audience.pick(table, holder, question, 2)
    assert (table.picks[holder][1], table.view) == (before.choice.options[2], before)
    play_until(table, "end")
    with refused("stale_turn"):
        audience.pick(table, holder, question, 0)


def test_the_last_round_ends_the_game_as_a_finished_one_also_after_a_restart():
    table = playing(3)
    play_until(table, "rank", 2)
    press(table, "last_round")
    table = restarted(table).table
    play_until(table, "end")
    record = table.household.history.game(table.view.id).record
    assert (record["finished"], len(record["rounds"]), record["rules"]["rounds"]) == (True, 2, 2)
    assert record["winners"] and table.seating.rules.rounds == 3


def test_the_last_round_can_be_undone_until_the_end():
    table = playing(3)
    press(table, "last_round")
    play_until(table, "result")
    press(table, "all_rounds")
    play_until(table, "end")
    assert len(table.view.rounds) == 3
    assert not {"last_round", "all_rounds"} & set(table.view.moves)


def test_just_the_favourites_shows_one_wish_and_scores_the_same():
    table, boxed = playing(5, Rules(rounds=1, favourites=True)), playing(5, Rules(rounds=1))
    seen = set()
    while table.view.phase != "end":
        step(table)
        if table.view.speaker is not None:
            shown = table.view.round.shown[table.view.speaker]
            seen.add((table.view.phase, *(stars for _, stars in shown)))
    assert seen - {("share",)} == {("share", 4), ("reveal", 1, 2, 3, 4)}
    play_until(boxed, "end")
    assert table.record()["rounds"] == boxed.record()["rounds"]
