"""The lobby's rules: each function returns a new seating, or raises a Refusal."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import islice

from shared_rules import house_rules
from shared_rules.deal import FEWEST_PLAYERS, MOST_PLAYERS, PAIR
from wishkey.bots.characters import CHARACTERS
from wishkey.catalogue import Catalogue
from wishkey.engine.setup import Rules
from wishkey.household.household import Household
from wishkey.names import checked_name, find_name, tidy_name, with_guests
from wishkey.refusal import Refusal
from wishkey.store import games, people
from wishkey.store.database import Database
from wishkey.store.people import Person
from wishkey.table import blank_cards
from wishkey.table.seating import Holder, Kind, Seat, Seating
from wishkey.ways import laptop_deals, ways_of

NAMES_OFFERED = 16


def may_start(seating: Seating, number: int, absent: Container[Holder] = ()) -> bool:
    return not seating.seats[number].asks_name and why_not_start(seating, absent) is None


def revised(old: Seating, new: Seating) -> Seating:
    """Count a change, and give a new turn to each seat whose question it changes.

    Every change of seats comes this way, so here a written wish also goes with its writer.
    """

    def question(seating: Seating, number: int) -> object:
        seat = seating.seats[number]
        asked = seat.holder, seat.person, seat.away, seat.asks_name, seat.zeroed
        return asked, may_start(seating, number)

    new = blank_cards.with_their_writers(old, new)
    asked = {seat.id: question(old, number) for number, seat in enumerate(old.seats)}
    revision = old.revision + 1
    seats = [
        seat if asked.get(seat.id) == question(new, number) else replace(seat, turn=revision)
        for number, seat in enumerate(new.seats)
    ]
    audience = tuple(one for one in new.audience if new.seat_of(one.holder) is None)
    return replace(new, seats=tuple(seats), audience=audience, revision=revision)


def free_names(household: Household, seating: Seating) -> list[Person]:
    seated = {person.id for person in household.seated}
    free = (one for one in people.remembered(household.db) if one.id not in seated)
    unused = (one for one in free if seat_named(seating, one.name) is None)
    return list(islice(unused, NAMES_OFFERED))


def seat_named(seating: Seating, name: str) -> int | None:
    seats = enumerate(seat.typed_name for seat in seating.seats)
    return find_name(name, {number: typed for number, typed in seats if typed})


def names(seating: Seating, say: Catalogue) -> list[str]:
    typed = [seat.typed_name for seat in seating.seats]
    return with_guests(typed, lambda number: say("lobby.guest", number=number))


def sit(household: Household, seating: Seating, holder: Holder, name: str = "") -> Seating:
    if len(seating.seats) >= MOST_PLAYERS:
        raise Refusal("table_full", most=MOST_PLAYERS)
    seat = Seat(holder, asks_name=holder.has_dial and bool(free_names(household, seating)))
    if holder.kind is Kind.BOT:
        seat = replace(seat, person=people.find_or_add(household.db, holder.id, people.BOT))
    seating = replace(seating, seats=(*seating.seats, seat))
    return named(household, seating, len(seating.seats) - 1, name) if name else seating


def proposed(household: Household, seating: Seating, number: int, name: str) -> Seating:
    """Take a name from a phone or a tablet, which waits for the host's yes if one is in charge."""
    if not (household.settings.hosted and tidy_name(name)):
        return named(household, seating, number, name)
    return seating.with_seat(number, proposed_name=checked_name(name), declined="")


def leave(db: Database, seating: Seating, *numbers: int) -> Seating:
    for number in numbers:
        if (person := seating.seats[number].person) and person.kind != people.BOT:
            people.drop_if_unplayed(db, person)
    seats = tuple(seat for number, seat in enumerate(seating.seats) if number not in numbers)
    return replace(seating, seats=seats)


def free_bot(seating: Seating) -> Holder:
    playing = {seat.holder.id for seat in seating.seats}
    free = (one for one in CHARACTERS if one not in playing and seat_named(seating, one) is None)
    return Holder(Kind.BOT, next(free, "Pixel"))


def named(
    household: Household, seating: Seating, number: int, name: str, game_id: str | None = None
) -> Seating:
    """Seat the person of that name, who is remembered if new. No name leaves a guest.

    Whoever sat there keeps their name and their past, and loses only this seat in `game_id`.
    """
    db, before, name = household.db, _person_in(seating, number), tidy_name(name)
    if not name and game_id:
        if before and before.kind == people.GUEST:
            return seating
        raise Refusal("name_empty")
    if name and seat_named(seating, checked_name(name)) not in (None, number):
        raise Refusal("name_taken")
    known = people.find(db, name)
    if known and known != before and known in household.seated:  # at another table
        raise Refusal("name_taken")
    person = people.find_or_add(db, name) if name else None
    if person and not known and before and not games.seats_of(db, before):  # a name put right
        people.keep_large_text(db, person, seating.seats[number].large_text)
    seating = with_person(db, seating, number, person)
    if person and before and person.id == before.id:
        has_a_past = any(game != game_id for game, _ in games.seats_of(db, person))
        person = person if has_a_past else people.rename(db, person, name)  # "ben" becomes "Ben"
    elif before:
        if person and game_id:
            games.reseat(db, game_id, number, person)
        people.drop_if_unplayed(db, before)
    return seating.with_seat(number, person=person, asks_name=False, proposed_name="")


def with_person(db: Database, seating: Seating, number: int, person: Person | None) -> Seating:
    """Put someone in a seat. Large text comes and goes with a player; a guest's stays behind."""
    seat = seating.seats[number]
    is_large = seat.large_text and (seat.person is None or seat.person.kind == people.GUEST)
    if person and is_large:
        people.keep_large_text(db, person, True)
    elif person:
        is_large = people.wants_large_text(db, person)
    return seating.with_seat(number, person=person, asks_name=False, large_text=is_large)


def swapped(db: Database, seating: Seating, one: int, other: int, game_id: str | None) -> Seating:
    """Let two seats trade names. Each keeps its key or page, its hand and its points."""
    persons = {one: _person_in(seating, other), other: _person_in(seating, one)}
    sizes = {one: seating.seats[other].large_text, other: seating.seats[one].large_text}
    for number, person in persons.items():
        if person and game_id:
            games.reseat(db, game_id, number, person)
        seating = seating.with_seat(
            number, person=person, asks_name=False, large_text=sizes[number]
        )
    return seating


def _person_in(seating: Seating, number: int) -> Person | None:
    person = seating.seats[number].person
    if person and person.kind == people.BOT:
        raise Refusal("bot_name")
    return person


def why_not_start(seating: Seating, absent: Container[Holder] = ()) -> str | None:
    """Return the name of the refusal that starting now would get."""
    kinds = [seat.holder.kind for seat in seating.seats]
    if not kinds:
        return "nobody_seated"
    if reason := why_not_these(seating.rules, kinds, is_starting=True):
        return reason
    if not all(seat.ready for seat in seating.seats):
        return "not_ready"
    return "someone_absent" if any(seat.holder in absent for seat in seating.seats) else None


def why_not_these(rules: Rules, kinds: Sequence[Kind], is_starting: bool = False) -> str | None:
    """Return the name of a refusal, if holders of these kinds cannot play by the rules."""
    if laptop_deals(rules) and Kind.NOBODY in kinds:
        return "seat_without_holder"
    reasons = (way.refuse_seats(kinds, is_starting) for way in ways_of(rules))
    return next(filter(None, reasons), None)


def is_pair(household: Household, seating: Seating) -> bool:
    """Say whether two would play against the deck, as they do unless a key cannot."""
    holders = [seat.holder for seat in seating.seats]
    needed = set(house_rules.needed(vars(replace(seating.rules, pair=True))))
    can = (needed <= set(household.key_knows.get(one.id, needed)) for one in holders)
    return len(holders) == PAIR and all(one.kind is not Kind.BOT for one in holders) and all(can)


def complete(household: Household, seating: Seating) -> Seating:
    """Make the table fit to start: bots fill it to three, and the nameless become guests."""
    pair = is_pair(household, seating)
    while not pair and len(seating.seats) < FEWEST_PLAYERS:
        if why_not_these(seating.rules, [Kind.BOT]):
            raise Refusal("pair_needs_update")
        seating = sit(household, seating, free_bot(seating))
    return with_people(household, seating)


def with_people(household: Household, seating: Seating) -> Seating:
    db, say = household.db, household.say
    for number, seat in enumerate(seating.seats):
        person = seat.person or people.add(db, say("lobby.guest", number=number + 1), people.GUEST)
        # The next game begins with turning to zero again.
        seating = seating.with_seat(number, person=person, zeroed=False, asks_name=False)
    return seating


def reopened(seating: Seating) -> Seating:
    """Return the seating after a game: those who were away get their seats back."""
    seating = replace(seating, seats=tuple(seat for seat in seating.seats if not seat.sits_out))
    for number, seat in enumerate(seating.seats):
        is_guest = seat.person is not None and seat.person.kind == people.GUEST
        holder = seat.away or seat.holder
        if holder.kind is Kind.OPEN:
            holder = Holder.new(Kind.NOBODY)
        person = None if is_guest else seat.person
        # A release may have stored a wish in a seat that had since been left or moved to a key.
        blank = seat.blank if holder.kind in (Kind.PHONE, Kind.SCREEN, Kind.TABLET) else ""
        seating = seating.with_seat(number, holder=holder, away=None, person=person, blank=blank)
    # Whoever was told to wait for the next game has waited.
    audience = tuple(replace(one, wants_seat=True) for one in seating.audience)
    return replace(seating, audience=audience, ended=None)
