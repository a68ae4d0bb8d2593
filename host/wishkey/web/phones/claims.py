"""Which seat a phone gets once it has the table's code. Only the laptop gives away a held one."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field

from wishkey.catalogue import Catalogue
from wishkey.names import find_name, tidy_name
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table.audience import arrive
from wishkey.table.languages import remembered_for
from wishkey.table.seating import Holder, Kind, Seat
from wishkey.table.seats import assign, choose_language
from wishkey.table.table import Table

_MOST_CLAIMANTS = 64


@dataclass
class Claimant:
    """A phone that is being asked "Are you …?", or that waits for the laptop's yes."""

    holder: Holder
    name: str
    language: str  # picked on this phone
    browser_language: str  # or the one that is remembered for its name
    wants: str | None = None  # a seat's id
    was_refused: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(4))  # which all may see


class SeatClaims:
    def __init__(self, room: Room) -> None:
        self._room, self._tables = room, room.tables
        self._claimants: dict[Holder, Claimant] = {}

    def join(self, name: str, language: str = "", browser_language: str = "") -> Holder:
        """Return a new phone's holder, which is now seated, in the audience or a claimant."""
        name = tidy_name(name)
        remembered = remembered_for(self._room.household, name)
        claimant = Claimant(Holder.new(Kind.PHONE), name, language, remembered or browser_language)
        own = self._own_seat(claimant.name)
        if own and self._is_open(own):
            self._seat(claimant, own)
        elif self.offers(claimant):
            self._claimants[claimant.holder] = claimant
            if len(self._claimants) > _MOST_CLAIMANTS:
                del self._claimants[next(iter(self._claimants))]
        else:
            self._arrive(claimant)
        return claimant.holder

    def claimant(self, holder: Holder) -> Claimant | None:
        return self._claimants.get(holder)

    def offers(self, claimant: Claimant, say: Catalogue | None = None) -> dict[str, str]:
        """Return the names that a claimant may be, by their seats' ids."""
        names = {seat.id: name for _, seat, name in self._seats(say)}
        if own := self._own_seat(claimant.name):
            return {own: names[own]}
        # In a class, a latecomer is not shown everyone whose phone is asleep.
        vacant = (seat for table, seat, _ in self._seats() if table.view and self._is_vacant(seat))
        return {
            one.id: names[one.id]
            for one in vacant
            if not self._tables.are_several or self._is_open(one.id)
        }

    def claim(self, claimant: Claimant, seat_id: str) -> None:
        if seat_id not in self.offers(claimant):
            raise Refusal("no_such_seat")
        if self._is_open(seat_id):
            self._seat(claimant, seat_id)
            return
        for other in self._claimants.values():  # the laptop could not tell two such questions apart
            if other.wants == seat_id:
                other.wants = None
        claimant.wants, claimant.was_refused = seat_id, False
        self._room.announce()

    def leave(self, claimant: Claimant) -> None:
        """Take "I am someone else". With a name that is free, that is a newcomer."""
        if not self._own_seat(claimant.name):
            self._arrive(claimant)
        del self._claimants[claimant.holder]
        self._room.announce()

    @property
    def pending(self) -> dict[str, str]:
        """Return, by each waiting claimant's id, the name of the seat that it asks for."""
        waiting = (one for one in self._claimants.values() if one.wants)
        asked = ((one.id, self.offers(one).get(one.wants or "")) for one in waiting)
        return {claimant_id: name for claimant_id, name in asked if name}

    def answer(self, claimant_id: str, is_yes: bool) -> None:
        if claimant_id not in self.pending:
            raise Refusal("stale_turn")
        claimant = next(one for one in self._claimants.values() if one.id == claimant_id)
        if is_yes and claimant.wants:
            self._seat(claimant, claimant.wants)
        else:
            claimant.wants, claimant.was_refused = None, True
            self._room.announce()

    def _seats(self, say: Catalogue | None = None) -> Iterator[tuple[Table, Seat, str]]:
        for table in self._tables.all:
            for seat, name in zip(
                table.seating.seats, table.names_in(say or table.say), strict=True
            ):
                yield table, seat, name

    def _own_seat(self, name: str) -> str | None:
        """Return the seat of that name, unless it is plain that its player is not on a phone."""
        names = {}
        for table, seat, shown in self._seats():
            may_move = table.view or seat.holder.kind is Kind.PHONE or self._is_vacant(seat)
            if may_move and not seat.is_a_bots:
                names[seat.id] = shown
        return find_name(name, names)

    def _is_vacant(self, seat: Seat) -> bool:
        is_held = seat.holder.is_person and self._room.is_present(seat.holder)
        return not is_held and not seat.is_a_bots and not seat.sits_out

    def _is_open(self, seat_id: str) -> bool:
        table, number = self._tables.seat(seat_id)
        return table.seating.seats[number].holder.kind is Kind.OPEN

    def _arrive(self, claimant: Claimant) -> None:
        self._tables.check_door()
        self._room.expect_page(claimant.holder)
        table, languages = (
            self._tables.for_newcomer(),
            (claimant.language, claimant.browser_language),
        )
        arrive(table, claimant.holder, claimant.name, *languages)

    def _seat(self, claimant: Claimant, seat_id: str) -> None:
        table, number = self._tables.seat(seat_id)
        assign(table, number, claimant.holder, claimant.browser_language)
        self._claimants.pop(claimant.holder, None)
        self._room.expect_page(claimant.holder)
        if claimant.language:
            choose_language(table, claimant.holder, claimant.language)
