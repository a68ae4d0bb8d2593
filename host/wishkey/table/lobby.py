"""The lobby's rules: each function returns a new seating, or raises a Refusal."""

from dataclasses import replace

from shared_rules.deal import FEWEST_PLAYERS, MOST_PLAYERS
from wishkey.bots.characters import CHARACTERS
from wishkey.catalogue import Catalogue
from wishkey.refusal import Refusal
from wishkey.store import people
from wishkey.store.database import Database
from wishkey.store.people import Person
from wishkey.table.seating import BLANK_CARDS, Holder, Kind, Seat, Seating
from wishkey.wish import LONGEST_NAME, LONGEST_WISH, tidy

NAMES_OFFERED = 16


def may_start(seating: Seating, number: int) -> bool:
    return not seating.seats[number].asks_name and why_not_start(seating) is None


def turn(seat: Seat) -> str:
    return f"{seat.id}.{seat.turn}"


def revised(old: Seating, new: Seating) -> Seating:
    """Count a change, and give a new turn to each seat whose question it changes."""

    def question(seating: Seating, number: int) -> object:
        return seating.seats[number], may_start(seating, number)

    asked = {seat.id: question(old, number) for number, seat in enumerate(old.seats)}
    revision = old.revision + 1
    seats = [
        seat if asked.get(seat.id) == question(new, number) else replace(seat, turn=revision)
        for number, seat in enumerate(new.seats)
    ]
    return replace(new, seats=tuple(seats), revision=revision)


def free_names(db: Database, seating: Seating) -> list[Person]:
    seated = {seat.person.id for seat in seating.seats if seat.person}
    return [person for person in people.remembered(db) if person.id not in seated][:NAMES_OFFERED]


def sit(db: Database, seating: Seating, holder: Holder, name: str = "") -> Seating:
    if len(seating.seats) >= MOST_PLAYERS:
        raise Refusal("table_full", most=MOST_PLAYERS)
    seat = Seat(holder, asks_name=holder.has_dial and bool(free_names(db, seating)))
    if holder.kind is Kind.BOT:
        seat = replace(seat, person=people.find_or_add(db, holder.id, people.BOT))
    seating = replace(seating, seats=(*seating.seats, seat))
    return named(db, seating, len(seating.seats) - 1, name) if name else seating


def leave(seating: Seating, number: int) -> Seating:
    return replace(seating, seats=seating.seats[:number] + seating.seats[number + 1 :])


def free_bot(seating: Seating) -> Holder:
    taken = {seat.holder.id for seat in seating.seats}
    taken |= {seat.person.name for seat in seating.seats if seat.person}
    return Holder(Kind.BOT, next((name for name in CHARACTERS if name not in taken), "Pixel"))


def named(db: Database, seating: Seating, number: int, name: str) -> Seating:
    """Seat the person of that name, who is remembered if new. No name leaves a guest."""
    name, before = checked_name(seating, number, name, may_be_empty=True), seating.seats[number]
    person = people.find_or_add(db, name) if name else None
    if person and person.name != name:  # the same name in other capitals
        person = people.rename(db, person, name)
    if before.person and (person is None or before.person.id != person.id):
        people.drop_if_unplayed(db, before.person)
    return seating.with_seat(number, person=person, asks_name=False)


def checked_name(seating: Seating, number: int, name: str, may_be_empty: bool = False) -> str:
    name, person = tidy(name), seating.seats[number].person
    if person and person.kind == people.BOT:
        raise Refusal("bot_name")
    if not name and not may_be_empty:
        raise Refusal("name_empty")
    if len(name) > LONGEST_NAME:
        raise Refusal("name_too_long", most=LONGEST_NAME)
    others = [seat.person for n, seat in enumerate(seating.seats) if n != number and seat.person]
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refusal("name_taken")
    return name


def write_blank(seating: Seating, number: object, text: str) -> Seating:
    text = tidy(text)
    if type(number) is not int or number not in range(BLANK_CARDS):
        raise Refusal("bad_request")
    if len(text) > LONGEST_WISH:
        raise Refusal("wish_too_long", most=LONGEST_WISH)
    return replace(seating, blanks=(*seating.blanks[:number], text, *seating.blanks[number + 1 :]))


def why_not_start(seating: Seating) -> str | None:
    """Return the name of the refusal that starting now would get."""
    kinds = [seat.holder.kind for seat in seating.seats]
    if not kinds:
        return "nobody_seated"
    if seating.rules.paper and Kind.BOT in kinds:
        return "bots_with_paper"
    if seating.rules.paper and len(kinds) < FEWEST_PLAYERS:
        return "too_few_for_paper"
    if not seating.rules.paper and Kind.NOBODY in kinds:
        return "seat_without_holder"
    return None if all(seat.ready for seat in seating.seats) else "not_ready"


def complete(db: Database, seating: Seating, say: Catalogue) -> Seating:
    """Make the table fit to start: bots fill it to three, and the nameless become guests."""
    reason = why_not_start(seating)
    if reason:
        raise Refusal(reason)
    while len(seating.seats) < FEWEST_PLAYERS:
        seating = sit(db, seating, free_bot(seating))
    for number, seat in enumerate(seating.seats):
        person = seat.person or people.add(db, guest_name(say, number), people.GUEST)
        # The next game begins with turning to zero again.
        seating = seating.with_seat(number, person=person, zeroed=False)
    return seating


def reopened(seating: Seating) -> Seating:
    """Return the seating after a game: those who were away get their seats back."""
    for number, seat in enumerate(seating.seats):
        is_guest = seat.person is not None and seat.person.kind == people.GUEST
        holder = seat.away or seat.holder
        if holder.kind is Kind.OPEN:
            holder = Holder.new(Kind.NOBODY)
        person = None if is_guest else seat.person
        seating = seating.with_seat(number, holder=holder, away=None, person=person)
    return seating


def guest_name(say: Catalogue, number: int) -> str:
    return say("lobby.guest", number=number + 1)
