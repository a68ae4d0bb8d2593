"""What the tests of pairs, latecomers, gatherings and hosts share."""

from contextlib import contextmanager

import pytest

from tools.drivers.seeded_table import NAMES, seat, seeded_table
from wishkey.engine.moves import Move
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table import audience
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import start


def playing(players, rules=None, names=NAMES):
    table = seeded_table()
    seat(table, [Kind.PHONE] * players, rules, names)
    start(table)
    return table


def press(table, kind):
    play_for_table(table, Move(kind, table.view.turn))


def arrive(table, name):
    holder = Holder.new(Kind.PHONE)
    audience.arrive(table, holder, name)
    return holder


def admitted(table, name):
    holder = arrive(table, name)
    audience.admit(table, table.seating.onlooker(holder))
    return holder


def restarted(table):
    return Room(seeded_table(db=table.household.db))


def refused(name):
    return pytest.raises(Refusal, match=name)


@contextmanager
def unwritable(table):
    table.household.db.rows("PRAGMA query_only = 1")
    yield
    table.household.db.rows("PRAGMA query_only = 0")
