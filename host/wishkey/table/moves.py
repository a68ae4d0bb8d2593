"""The moves that are about the table and not the game, in rows like the engine's own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wishkey.engine.views import Phase
from wishkey.engine.way import Facts
from wishkey.refusal import Refusal
from wishkey.table import audience, lobby, seats
from wishkey.table.bot_seats import bot_has_floor, share_on
from wishkey.table.seating import Holder, Seating
from wishkey.table.table import Table


@dataclass(frozen=True)
class Row:
    """Both are given who moves: a holder with no seat, a seat's number, or None for the laptop."""

    allowed: Callable[[Table, Any], bool]
    carry_out: Callable[[Table, Any, Facts], None]


def _may_join(table: Table, holder: Holder) -> bool:
    seating, settings = table.seating, table.household.settings
    if seating.kept_for(holder) is not None:
        return False
    if (seat := seating.seat_of(holder)) is not None:
        return seating.seats[seat].sits_out and not (table.view and table.view.is_last_round)
    is_kept_out = settings.is_locked or holder.id in settings.removed
    return holder.has_dial and not is_kept_out and seating.onlooker(holder) is None


def _come_back(table: Table, holder: Holder, facts: Facts) -> None:
    seat = table.seating.kept_for(holder)
    assert seat is not None
    seats.assign(table, seat, holder)


WITHOUT_A_SEAT = {
    "join": Row(_may_join, lambda table, holder, facts: audience.arrive(table, holder)),
    "come_back": Row(lambda table, holder: table.seating.kept_for(holder) is not None, _come_back),
}


def _name(table: Table, seat: int, facts: Facts) -> None:
    offered, chosen = {person.id: person for person in table.free_names()}, facts.get("person")
    if chosen is not None and (type(chosen) is not int or chosen not in offered):
        raise Refusal("name_taken")
    person = None if chosen is None else offered[chosen]
    table.arrange(lambda seating: lobby.with_person(table.household.db, seating, seat, person))


def _ready(table: Table, seat: int, facts: Facts) -> None:
    table.arrange(lambda seating: seating.with_seat(seat, zeroed=True))


def _back(table: Table, seat: int, facts: Facts) -> None:
    def change(seating: Seating) -> Seating:
        if seating.seats[seat].zeroed:
            return seating.with_seat(seat, zeroed=False)
        return lobby.with_person(table.household.db, seating, seat, None).with_seat(
            seat, asks_name=True
        )

    table.arrange(change)


def _is_named_dial(table: Table, seat: int) -> bool:
    return table.seating.seats[seat].holder.has_dial and not table.seating.seats[seat].asks_name


def _may_start(table: Table, seat: int) -> bool:
    is_hosted = table.household.settings.hosted
    return not is_hosted and lobby.may_start(table.seating, seat, table.absent)


IN_THE_LOBBY = {
    "name": Row(lambda table, seat: table.seating.seats[seat].asks_name, _name),
    "ready": Row(
        lambda table, seat: _is_named_dial(table, seat) and not table.seating.seats[seat].ready,
        _ready,
    ),
    "start": Row(
        _may_start,
        lambda table, seat, facts: table.begin(),
    ),
    "back": Row(_is_named_dial, _back),
}


def _may_nudge(table: Table, seat: int | None) -> bool:
    assert table.view is not None
    return bot_has_floor(table) and (seat is None or seat in table.view.ranked)


def _may_ask_rematch(table: Table, seat: int | None) -> bool:
    assert table.view is not None
    return table.view.phase is Phase.END and seat not in table.wants_rematch


def _rematch(table: Table, seat: int | None, facts: Facts) -> None:
    if seat is None:
        table.reopen_lobby()
    else:
        table.wants_rematch.add(seat)
        seats.reopen_lobby_if_all_ask(table)


BESIDE_A_GAME = {
    "nudge": Row(_may_nudge, lambda table, seat, facts: share_on(table)),
    "rematch": Row(_may_ask_rematch, _rematch),
}
