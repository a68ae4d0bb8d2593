"""Which seat a phone gets once it has the table's code. Only the laptop gives away a held one."""

import secrets
from dataclasses import dataclass, field

from wishkey.names import find_name, tidy_name
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table.seating import Holder, Kind, Seat
from wishkey.table.seats import assign, sit

_MOST_CLAIMANTS = 16


@dataclass
class Claimant:
    """A phone that is being asked "Are you …?", or that waits for the laptop's yes."""

    holder: Holder
    name: str
    wants: str | None = None  # a seat's id
    was_refused: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(4))  # which all may see


class SeatClaims:
    def __init__(self, room: Room) -> None:
        self._room, self._table = room, room.table
        self._claimants: dict[Holder, Claimant] = {}

    def join(self, name: str) -> Holder:
        """Return a new phone's holder, which is now either seated or a claimant."""
        table, claimant = self._table, Claimant(Holder.new(Kind.PHONE), tidy_name(name))
        own = self._own_seat(claimant.name)
        if own is not None and table.seating.seats[own].holder.kind is Kind.OPEN:
            self._seat(claimant, own)
        elif self.offers(claimant):
            self._claimants[claimant.holder] = claimant
            if len(self._claimants) > _MOST_CLAIMANTS:
                del self._claimants[next(iter(self._claimants))]
        elif table.view:
            raise Refusal("no_open_seat")
        else:
            sit(table, claimant.holder, claimant.name)
            self._room.expect_page(claimant.holder)
        return claimant.holder

    def claimant(self, holder: Holder) -> Claimant | None:
        return self._claimants.get(holder)

    def offers(self, claimant: Claimant) -> dict[str, str]:
        """Return the names that a claimant may be, by their seats' ids."""
        table, own = self._table, self._own_seat(claimant.name)
        seats = enumerate(table.seating.seats)
        vacant = [number for number, seat in seats if table.view and self._is_vacant(seat)]
        numbers = vacant if own is None else [own]
        return {table.seating.seats[number].id: table.names[number] for number in numbers}

    def claim(self, claimant: Claimant, seat_id: str) -> None:
        if seat_id not in self.offers(claimant):
            raise Refusal("no_such_seat")
        number = self._table.seating.number(seat_id)
        if self._table.seating.seats[number].holder.kind is Kind.OPEN:
            self._seat(claimant, number)
            return
        for other in self._claimants.values():  # the laptop could not tell two such questions apart
            if other.wants == seat_id:
                other.wants = None
        claimant.wants, claimant.was_refused = seat_id, False
        self._room.announce()

    def leave(self, claimant: Claimant) -> None:
        del self._claimants[claimant.holder]
        self._room.announce()

    @property
    def pending(self) -> dict[str, str]:
        """Return, by each waiting claimant's id, the name of the seat that it asks for."""
        asked = (
            (one.id, self.offers(one).get(one.wants or "")) for one in self._claimants.values()
        )
        return {claimant_id: name for claimant_id, name in asked if name}

    def answer(self, claimant_id: str, is_yes: bool) -> None:
        if claimant_id not in self.pending:
            raise Refusal("stale_turn")
        claimant = next(one for one in self._claimants.values() if one.id == claimant_id)
        if is_yes:
            self._seat(claimant, self._table.seating.number(claimant.wants))
        else:
            claimant.wants, claimant.was_refused = None, True
            self._room.announce()

    def _own_seat(self, name: str) -> int | None:
        """Return the seat of that name, unless it is plain that its player is not on a phone."""
        table, names = self._table, {}
        for number, seat in enumerate(table.seating.seats):
            may_move = table.view or seat.holder.kind is Kind.PHONE or self._is_vacant(seat)
            if may_move and not seat.is_a_bots:
                names[number] = table.names[number]
        return find_name(name, names)

    def _is_vacant(self, seat: Seat) -> bool:
        is_held = seat.holder.is_person and self._room.is_present(seat.holder)
        return not is_held and not seat.is_a_bots

    def _seat(self, claimant: Claimant, number: int) -> None:
        assign(self._table, number, claimant.holder)
        self._claimants.pop(claimant.holder, None)
        self._room.expect_page(claimant.holder)
