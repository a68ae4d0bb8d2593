"""Which seat a phone gets once it has the table's code. Only the laptop gives away a held one."""

import secrets
from dataclasses import dataclass, field

from wishkey.names import same_name, tidy_name
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.store import people
from wishkey.table.seating import Holder, Kind, Seat
from wishkey.table.seats import assign, sit

_MOST_CALLERS = 16


@dataclass
class Caller:
    """A phone that is being asked "Are you …?", or that waits for the laptop's yes."""

    holder: Holder
    name: str
    wants: str | None = None  # a seat's id
    was_refused: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(4))  # which all may see


class Door:
    def __init__(self, room: Room) -> None:
        self._room, self._table = room, room.table
        self._callers: dict[Holder, Caller] = {}

    def knock(self, name: str) -> Holder:
        """Return a new phone's holder, which is now either seated or a caller."""
        table, caller = self._table, Caller(Holder.new(Kind.PHONE), tidy_name(name))
        own = self._own_seat(caller.name)
        if own is not None and table.seating.seats[own].holder.kind is Kind.OPEN:
            self._seat(caller, own)
        elif self.offers(caller):
            self._callers[caller.holder] = caller
            if len(self._callers) > _MOST_CALLERS:
                del self._callers[next(iter(self._callers))]
        elif table.view:
            raise Refusal("no_open_seat")
        else:
            sit(table, caller.holder, caller.name)
            self._room.expect_page(caller.holder)
        return caller.holder

    def caller(self, holder: Holder) -> Caller | None:
        return self._callers.get(holder)

    def offers(self, caller: Caller) -> dict[str, str]:
        """Return the names that a caller may be, by their seats' ids."""
        table, own = self._table, self._own_seat(caller.name)
        seats = enumerate(table.seating.seats)
        vacant = [number for number, seat in seats if table.view and self._is_vacant(seat)]
        numbers = vacant if own is None else [own]
        return {table.seating.seats[number].id: table.names[number] for number in numbers}

    def claim(self, caller: Caller, seat_id: str) -> None:
        if seat_id not in self.offers(caller):
            raise Refusal("no_such_seat")
        number = self._table.seating.number(seat_id)
        if self._table.seating.seats[number].holder.kind is Kind.OPEN:
            self._seat(caller, number)
            return
        for other in self._callers.values():  # the laptop could not tell two such questions apart
            if other.wants == seat_id:
                other.wants = None
        caller.wants, caller.was_refused = seat_id, False
        self._room.announce()

    def leave(self, caller: Caller) -> None:
        del self._callers[caller.holder]
        self._room.announce()

    @property
    def claims(self) -> dict[str, str]:
        """Return, by each waiting caller's id, the name of the seat that it asks for."""
        asked = ((one.id, self.offers(one).get(one.wants or "")) for one in self._callers.values())
        return {caller_id: name for caller_id, name in asked if name}

    def answer(self, caller_id: str, is_yes: bool) -> None:
        if caller_id not in self.claims:
            raise Refusal("stale_turn")
        caller = next(one for one in self._callers.values() if one.id == caller_id)
        if is_yes:
            self._seat(caller, self._table.seating.number(caller.wants))
        else:
            caller.wants, caller.was_refused = None, True
            self._room.announce()

    def _own_seat(self, name: str) -> int | None:
        """Return the seat of that name, unless it is plain that its player is not on a phone."""
        table = self._table
        for number, seat in enumerate(table.seating.seats):
            may_move = table.view or seat.holder.kind is Kind.PHONE or self._is_vacant(seat)
            if may_move and not _is_a_bots(seat) and same_name(table.names[number], name):
                return number
        return None

    def _is_vacant(self, seat: Seat) -> bool:
        is_held = seat.holder.is_person and self._room.is_present(seat.holder)
        return not is_held and not _is_a_bots(seat)

    def _seat(self, caller: Caller, number: int) -> None:
        assign(self._table, number, caller.holder)
        self._callers.pop(caller.holder, None)
        self._room.expect_page(caller.holder)


def _is_a_bots(seat: Seat) -> bool:
    return seat.person is not None and seat.person.kind == people.BOT
