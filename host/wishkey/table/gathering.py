"""A class or a party: opening tables, moving people among them, and starting them together."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from shared_rules.deal import MOST_PLAYERS
from wishkey.engine.moves import Move
from wishkey.refusal import Refusal
from wishkey.store.database import Database
from wishkey.store.errors import StorageRefusal
from wishkey.table import audience, lobby, regrouping, seats
from wishkey.table.seating import Kind, Onlooker, Seat, Seating
from wishkey.table.table import Change, Table
from wishkey.table.tables import MOST_TABLES, Tables

_BEST_SIZE = 5  # of a table


def tables_for(people: int) -> int:
    return min(MOST_TABLES, -(-people // _BEST_SIZE))


def resize(tables: Tables, count: object) -> None:
    """Open or close tables, and spread those who are not playing over the rest."""
    if type(count) is not int or not 1 <= count <= MOST_TABLES:
        raise Refusal("bad_tables", most=MOST_TABLES)
    household, before = tables.household, len(tables.all)
    if count == before:
        return
    if any(table.is_playing for table in tables.all[count:]):
        raise Refusal("table_playing")
    reopen(tables)
    if count > before:
        gathering = household.settings.gathering if before > 1 else secrets.token_hex(4)
        household.choose(tables=count, gathering=gathering)
        set_rules(tables, vars(tables.first.seating.rules))
        seat_the_waiting(tables)
    _spread(tables, tables.all[count:], None)
    household.choose(tables=count)


def shuffle(tables: Tables, rng: Random) -> None:
    """Part those who sit together, as far as the tables allow."""
    reopen(tables)
    _spread(tables, (), rng)


def move(tables: Tables, seat_id: object, to: Table) -> None:
    table, number = tables.seat(seat_id)
    seat = table.seating.seats[number]
    if table is to:
        return
    if table.view or to.view:
        raise Refusal("table_playing")
    if not can_move(seat):
        raise Refusal("stays_at_table")
    if not audience.has_room(to):
        raise Refusal("table_full", most=MOST_PLAYERS)
    staying = [one for one in table.seating.seats if one is not seat]
    table.reseat(_with(staying), {to: _with([*to.seating.seats, seat])})


def set_rules(tables: Tables, chosen: Mapping[str, object]) -> None:
    """Set house rules for each table's next game."""

    def change(seating: Seating) -> Seating:
        return replace(seating, rules=replace(seating.rules, **chosen))

    tables.first.reseat(change, dict.fromkeys(tables.all[1:], change))


def can_start(table: Table) -> bool:
    has_people = any(not seat.is_a_bots for seat in table.seating.seats)
    return has_people and not table.view and not lobby.why_not_start(table.seating, table.absent)


def start_all(tables: Tables, anyway: object) -> None:
    """Start every table that is ready. The others can follow."""
    ready = list(filter(can_start, tables.all))
    for table in ready:
        table.writing.check(None, anyway)
    for table in ready:
        seats.start(table)


def last_round(tables: Tables) -> None:
    for table in tables.all:
        if table.view and "last_round" in table.view.moves:
            table.commit(None, Move("last_round", table.view.turn))


def seat_the_waiting(tables: Tables) -> None:
    """Give each onlooker who wants a seat one, at any table that is not playing."""
    for table in tables.all:
        for onlooker in audience.waiting(table):
            to = (
                table
                if audience.has_room(table) and onlooker.is_admitted
                else tables.for_newcomer()
            )
            if audience.has_room(to) and not (onlooker.is_admitted and table.view):
                leave = partial(Seating.with_onlooker, holder=onlooker.holder, changed=None)
                sit = partial(regrouping.seated, tables.household, onlooker=onlooker)
                with suppress(StorageRefusal):  # the page says so, and this is tried again
                    table.reseat(leave, {to: sit})


def reopen(tables: Tables) -> None:
    """Take every table whose game has ended back to its lobby."""
    for table in tables.all:
        if not table.is_playing:
            table.ending = None
            table.reopen_lobby()


def _spread(tables: Tables, closing: Sequence[Table], rng: Random | None) -> None:
    """Even out the tables that are not playing: with as few moves as will do, or else by `rng`."""
    groups: dict[Table, list[Seat]] = {}
    moving: list[Seat] = []
    for table in tables.all:
        if table.view is None:
            people = [seat for seat in table.seating.seats if not seat.is_a_bots]
            going = list(filter(can_move, people)) if rng or table in closing else []
            moving += rng.sample(going, len(going)) if rng else going
            if table not in closing:
                groups[table] = [seat for seat in people if seat not in going]
    left_over = [
        replace(one, is_admitted=False) for table in closing for one in table.seating.audience
    ]
    for seat in moving:
        smallest = min(groups.values(), key=len, default=None)
        if smallest is not None and len(smallest) < MOST_PLAYERS:
            smallest.append(seat)
        else:
            name = seat.typed_name or seat.proposed_name
            left_over.append(Onlooker(seat.holder, name, browser_language=seat.reads))
    for group in sorted(groups.values(), key=len, reverse=True):
        for seat in reversed(list(filter(can_move, group))):
            if len(group) > len(smallest := min(groups.values(), key=len)) + 1:
                group.remove(seat)
                smallest.append(seat)
    changes: dict[Table, Change] = {table: _with(group) for table, group in groups.items()}
    changes |= dict.fromkeys(closing, partial(_closed, tables.household.db))
    first = changes.pop(tables.first, lambda old: old)
    tables.first.reseat(
        lambda old: replace(first(old), audience=(*old.audience, *left_over)), changes
    )


def _closed(db: Database, seating: Seating) -> Seating:
    """Empty a table. Those who shared its tablet leave with it."""
    staying = (number for number, seat in enumerate(seating.seats) if not can_move(seat))
    return Seating(revision=lobby.leave(db, seating, *staying).revision)


def can_move(seat: Seat) -> bool:
    return seat.holder.kind not in (Kind.TABLET, Kind.BOT)


def _with(group: Sequence[Seat]) -> Change:
    """Seat a group. Whoever comes from another table is asked afresh, and so told which it is."""

    def change(seating: Seating) -> Seating:
        seats = (
            seat if seat in seating.seats else replace(seat, id=secrets.token_hex(4), zeroed=False)
            for seat in group
        )
        return replace(seating, seats=tuple(seats))

    return change
