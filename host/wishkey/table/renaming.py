"""Changing what a player is called: in every game, and at the table."""

from wishkey.names import checked_name, same_name
from wishkey.refusal import Refusal
from wishkey.store import people
from wishkey.table.seating import Seating
from wishkey.table.table import Table


def rename_person(table: Table, person: people.Person, typed: str) -> None:
    db, name = table.db, checked_name(typed)

    def change(seating: Seating) -> Seating:
        seated = [seat.person for seat in seating.seats if seat.person]
        others = [*people.remembered(db), *(one for one in seated if one.kind == people.BOT)]
        if any(other.id != person.id and same_name(other.name, name) for other in others):
            raise Refusal("name_in_history", typed=name)
        renamed = people.rename(db, person, name)
        for number, seat in enumerate(seating.seats):
            if seat.person and seat.person.id == person.id:
                seating = seating.with_seat(number, person=renamed)
        return seating

    table.reseat(change)
