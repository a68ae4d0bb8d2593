from statistics import fmean

from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.engine.moves import Move
from wishkey.history.past import History
from wishkey.history.portrait import Portrait
from wishkey.store import games, people
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Kind


def test_a_portrait_follows_its_player_from_seat_to_seat_and_agrees_with_the_records():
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
    portrait = Portrait(people.find(table.db, "A"))
    for game_id, _ in games.seats_of(table.db, portrait.person):
        portrait.add(History(table.db).game(game_id))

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
    assert (portrait.finished, portrait.wins, len(portrait.favourites)) == (2, wins, 7)
    assert [f.wish.text for f in portrait.favourites] == [
        w["text"] for w in received if w["stars"] == 4
    ]
    assert {one.of.name: one.stars for one in portrait.givers} == means("giver", "BC")
    categories = {one.of: one.stars for one in portrait.categories}
    assert categories == means("category", {wish["category"] for wish in received})
    assert list(categories.values()) == sorted(categories.values(), reverse=True)
