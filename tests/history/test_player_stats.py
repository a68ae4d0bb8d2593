import asyncio
from statistics import fmean

from tools.drivers.seeded_table import enter_stars, play_until, seat, seeded_table
from wishkey.bots.characters import CHARACTERS
from wishkey.catalogue import catalogue
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.history import past
from wishkey.store import people
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import assign


def portrait_of(table, name):
    return asyncio.run(table.household.history.player_stats(people.find(table.household.db, name)))


def test_a_portrait_follows_its_player_from_seat_to_seat_and_agrees_with_the_records(monkeypatch):
    monkeypatch.setattr(past, "_GAMES_AT_ONCE", 2)
    table, records = seeded_table(), []
    for names, ending in (
        ("ABC", "rematch"),
        ("CAB", "rematch"),
        ("BC", "rematch"),
        (["B", "", "A"], "abandon"),
    ):
        seat(table, [Kind.SCREEN] * len(names), names=names)
        play_until(table, *(("give", 2) if ending == "abandon" else ("end",)))
        records.append(table.record())
        play_for_table(table, Move(ending, table.view.turn))
    first, stats = portrait_of(table, "A"), portrait_of(table, "A")  # replayed, and then stored
    assert (first.games, first.ranked) == (stats.games, stats.ranked)

    def name(record, seat):
        return record["players"][seat]["name"]

    received = [
        wish | {"giver": name(record, wish["giver"])}
        for record in reversed(records)
        for round_ in reversed(record["rounds"])
        for wish in round_["wishes"]
        if name(record, wish["receiver"]) == "A"
    ]

    def means(field, values):
        return {one: fmean(w["stars"] for w in received if w[field] == one) for one in values}

    wins = sum(name(record, seat) == "A" for record in records for seat in record["winners"])
    assert (stats.finished, stats.wins, len(stats.favourites)) == (2, wins, 7)
    assert [f.wish.text for f in stats.favourites] == [
        w["text"] for w in received if w["stars"] == 4
    ]
    assert {one.of.name: one.stars for one in stats.givers} == means("giver", "BC")
    categories = {one.of: one.stars for one in stats.categories}
    assert categories == means("category", {wish["category"] for wish in received})
    assert list(categories.values()) == sorted(categories.values(), reverse=True)


def test_a_stand_ins_rankings_and_gifts_are_not_the_absent_players():
    table = seeded_table()
    seat(table, [Kind.SCREEN] * 3, Rules(rounds=2), "ABC")
    play_until(table, "give", 2)
    assign(table, 2, Holder(Kind.BOT, "Comet"))
    play_until(table, "end")
    first, second = (one["wishes"] for one in table.record()["rounds"])
    ranked = {one.wish.text for one in portrait_of(table, "C").ranked}
    assert ranked == {wish["text"] for wish in first if wish["receiver"] == 2}
    stayed = portrait_of(table, "A")
    assert len(stayed.ranked) == 8
    assert {one.of.name: one.wishes for one in stayed.givers} == {"B": 4, "C": 2}
    by_the_bot = {one.wish.text for one in stayed.ranked if one.giver_name(catalogue()) == "a bot"}
    assert by_the_bot == {w["text"] for w in second if (w["giver"], w["receiver"]) == (2, 0)}


def test_stars_corrected_after_the_end_move_the_win():
    table = seeded_table()
    seat(table, [Kind.SCREEN] * 4, Rules(1, paper=True), "ABCD")
    play_until(table, "tally")
    enter_stars(table, 9, 8, 7, 6)
    play_for_table(table, Move("confirm", table.view.turn))
    play_until(table, "end")
    assert portrait_of(table, "A").wins == 1
    play_for_table(table, Move("correct", table.view.turn, {"round": 0, "stars": [8, 9, 7, 6]}))
    assert (portrait_of(table, "A").wins, portrait_of(table, "B").wins) == (0, 1)


def test_a_player_who_ranks_as_a_bot_does_is_found_to_love_its_themes():
    table = seeded_table()
    for seed in range(6):
        table = seeded_table(seed, db=table.household.db)
        table.reopen_lobby()
        seat(table, [Kind.SCREEN] * 3)
        play_until(table, "end")
    loved = [theme.of for theme in portrait_of(table, "Maja").themes]
    assert (
        set(CHARACTERS["Pixel"].loves) <= set(loved) and CHARACTERS["Pixel"].dislikes not in loved
    )
