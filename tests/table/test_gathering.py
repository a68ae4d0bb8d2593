"""A class or a party at several tables."""

import asyncio
from contextlib import closing
from random import Random

import pytest

from tests.table.company import admitted, press, refused, restarted, unwritable
from tools.drivers.classroom import PUPILS, fill
from tools.drivers.seeded_table import play_until, seat, seeded_table, step
from wishkey.household import backups
from wishkey.household.editing import delete_gathering
from wishkey.link.key_view import key_view
from wishkey.room import Room
from wishkey.store.database import Database
from wishkey.store.errors import StorageRefusal
from wishkey.table import gathering
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import sit
from wishkey.web.phones import tablet


@pytest.fixture
def room():
    return Room(seeded_table())


@pytest.fixture
def room_on_disk(tmp_path):
    with closing(Database(tmp_path / "games.sqlite3")) as db:
        yield Room(seeded_table(db=db))


def sizes(room):
    return [len(table.seating.seats) for table in room.tables.all]


def names(room):
    return [table.names for table in room.tables.all]


def play_one_round(room):
    gathering.start_all(room.tables, None)
    gathering.last_round(room.tables)
    for table in room.tables.all:
        play_until(table, "end")


def test_people_are_spread_evenly_as_they_join_and_each_table_has_its_own_name(room):
    fill(room, 64, 12)
    assert sizes(room) == [6] * 4 + [5] * 8
    assert len({table.title for table in room.tables.all}) == 12


def test_the_ninth_waits_and_is_seated_when_another_table_opens(room):
    fill(room, 9, 1)
    assert (sizes(room), len(room.table.seating.audience)) == ([8], 1)
    gathering.resize(room.tables, gathering.tables_for(9))
    assert (sorted(sizes(room)), room.table.seating.audience) == ([4, 5], ())


@pytest.mark.parametrize("count", [0, 13, "2", True])
def test_there_are_one_to_twelve_tables(room, count):
    with refused("bad_tables"):
        gathering.resize(room.tables, count)


def test_closing_tables_seats_their_people_elsewhere_or_in_the_audience(room):
    holders = fill(room, 10, 3)
    gathering.resize(room.tables, 2)
    assert sizes(room) == [5, 5]
    gathering.resize(room.tables, 1)
    assert (sizes(room), all(map(room.table.seating.has, holders))) == ([8], True)
    gathering.resize(room.tables, 3)
    assert sorted(name for table in names(room) for name in table) == sorted(PUPILS[:10])


def test_a_key_that_is_moved_is_told_its_new_table(room):
    holder, _ = fill(room, 2, 2, Kind.KEY)
    one, other = room.tables.all
    one.arrange(lambda seating: seating.with_seat(0, zeroed=True))
    gathering.move(room.tables, one.seating.seats[0].id, other)
    assert names(room) == names(restarted(one)) == [[], ["Ola", "Maja"]]
    assert key_view(other, holder)["table"].endswith(other.say(f"tables.{other.title}"))


def test_nobody_is_moved_to_a_full_table_and_a_move_that_the_disk_refuses_loses_nobody(room):
    fill(room, 15, 2)
    (full, other), before = room.tables.all, names(room)
    with refused("table_full"):
        gathering.move(room.tables, other.seating.seats[0].id, full)
    with unwritable(full), pytest.raises(StorageRefusal):
        gathering.move(room.tables, full.seating.seats[0].id, other)
    assert names(room) == before


def test_shuffling_after_a_game_parts_those_who_sat_together(room):
    fill(room, 9, 3)
    play_one_round(room)
    before = names(room)
    gathering.shuffle(room.tables, Random(1))
    assert all(len({*old} & {*new}) == 1 for old in before for new in names(room))


def test_a_table_that_plays_is_neither_shuffled_nor_closed(room):
    fill(room, 9, 3)
    last = room.tables.all[2]
    play_until(last, "rank")
    before = last.view, last.seating
    gathering.shuffle(room.tables, Random(1))
    with refused("table_playing"):
        gathering.resize(room.tables, 2)
    with refused("table_playing"):
        gathering.move(room.tables, room.table.seating.seats[0].id, last)
    assert (last.view, last.seating) == before


def test_someone_admitted_at_a_table_that_closes_is_not_dealt_in_at_another(room):
    fill(room, 11, 2)
    first, second = room.tables.all
    for _ in range(2):
        gathering.move(room.tables, second.seating.seats[0].id, first)
    gathering.start_all(room.tables, None)
    admitted(second, "Zed")
    press(second, "abandon")
    gathering.resize(room.tables, 1)
    play_until(first, "give", 2)
    assert first.view.players == 8


def test_a_tablets_seats_stay_with_it_and_go_when_its_table_closes(room):
    fill(room, 4, 2)
    second = room.tables.all[1]
    token = tablet.link(second)
    sit(second, Holder.new(Kind.TABLET), "Zed")
    with refused("stays_at_table"):
        gathering.move(room.tables, second.seating.seats[-1].id, room.table)
    gathering.shuffle(room.tables, Random(1))
    assert "Zed" in second.names
    gathering.resize(room.tables, 1)
    gathering.resize(room.tables, 2)
    assert tablet.table_with(room, token) is None
    assert {one.name for one in room.household.history.players()} == set(PUPILS[:4])


def test_tables_go_at_their_own_pace_and_a_restart_resumes_them_all(room):
    fill(room, 8, 3)
    gathering.start_all(room.tables, None)
    for table, phase in zip(room.tables.all, ["rank", "share", "score"], strict=True):
        play_until(table, phase)
    again = restarted(room.table)
    assert [(one.view, one.seating, one.resumed) for one in again.tables.all] == [
        (one.view, one.seating, True) for one in room.tables.all
    ]
    play_one_round(again)
    history = again.household.history
    assert [history.game(game).names for game in history.ended()] == names(room)[::-1]


def test_a_move_at_one_table_announces_no_other(room):
    fill(room, 9, 3)
    gathering.start_all(room.tables, None)
    table, heard = room.tables.all[1], set()
    room.on_change.append(heard.add)
    while table.is_playing:
        step(table)
    assert heard == {table}


@pytest.mark.parametrize(("then", "now"), [(3, 1), (1, 3), (2, 3)])
def test_a_restored_backup_brings_its_own_number_of_tables(room_on_disk, then, now):
    room = room_on_disk
    fill(room, 8, then)
    gathering.start_all(room.tables, None)
    before = [(table.view, table.names) for table in room.tables.all]
    backup = asyncio.run(backups.back_up(room.household))
    for table in room.tables.all:
        press(table, "abandon")
    gathering.resize(room.tables, now)
    asyncio.run(backups.restore(room.household, backup))
    assert [(table.view, table.names) for table in room.tables.all] == before
    assert room.household.tables == room.tables.all
    play_until(room.tables.all[-1], "rank")


def test_deleting_a_gathering_leaves_no_trace_and_the_familys_game_stays(room_on_disk, tmp_path):
    room, household = room_on_disk, room_on_disk.household
    seat(room.table, [Kind.PHONE] * 2, names=["Grandma", "Grandpa"])
    play_one_round(room)
    family = room.table.view.id
    press(room.table, "rematch")
    fill(room, 6, 2)
    play_one_round(room)
    asyncio.run(backups.back_up(household))
    traces = ["Priya", "Bjørn", *(table.view.id for table in room.tables.all)]

    def on_disk():
        data = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
        return [text for text in traces if text.encode() in data]

    assert on_disk() == traces
    asyncio.run(delete_gathering(household, household.settings.gathering))
    assert (on_disk(), names(room), household.history.ended()) == ([], [[], []], [family])
    assert household.history.game(family).names == ["Grandma", "Grandpa"]


@pytest.mark.parametrize("is_latest", [True, False])
def test_a_gathering_is_not_deleted_while_one_of_its_games_runs(room, is_latest):
    fill(room, 6, 2)
    play_until(room.table, "give")
    its_id = room.household.settings.gathering
    if not is_latest:
        gathering.resize(room.tables, 1)
        gathering.resize(room.tables, 2)
    with refused("game_running"):
        asyncio.run(delete_gathering(room.household, its_id))
