"""Each player's own language. One that was chosen comes and goes with a remembered player."""

from dataclasses import replace

from wishkey.household.household import Household
from wishkey.store import people
from wishkey.store.database import Database
from wishkey.table.seating import Holder, Kind, Seat, Seating


def remembered_for(household: Household, name: str) -> str:
    person = people.find(household.db, name)
    return people.language_of(household.db, person) if person else ""


def chosen(db: Database, seating: Seating, holder: Holder, language: str) -> Seating:
    """Give a holder a language. With none, it follows the table's."""
    for number, seat in enumerate(seating.seats):
        if holder in (seat.holder, seat.away):
            if seat.person:
                people.keep_language(db, seat.person, language)
            browsers = language and seat.browser_language
            return seating.with_seat(number, language=language, browser_language=browsers)
    onlooker = seating.onlooker(holder)
    changed = onlooker and replace(onlooker, language=language, browser_language="")
    return seating.with_onlooker(holder, changed)


def with_languages(db: Database, old: Seating, new: Seating) -> Seating:
    """Give each seat that has changed player that player's language."""
    before = {seat.id: seat for seat in old.seats}
    for number, seat in enumerate(new.seats):
        was, person = before.get(seat.id) or replace(seat, person=None), seat.person
        if (was.person and was.person.id) == (person and person.id):
            continue
        language, browsers = seat.language, seat.browser_language
        if _was_anothers(db, was, new):
            language, browsers = "", browsers if seat.holder.kind is Kind.PHONE else ""
        if person:
            language = people.language_of(db, person) or language
            people.keep_language(db, person, language)
        new = new.with_seat(number, language=language, browser_language=browsers)
    return new


def _was_anothers(db: Database, was: Seat, new: Seating) -> bool:
    """A new name takes over what a guest or a mistyped name chose, but not what is another's."""
    if was.person is None:
        return False
    has_moved = any(seat.person == was.person for seat in new.seats)
    return has_moved or bool(was.typed_name and people.get(db, was.person.id))
