"""Each seat's face, and whether its page speaks. Both come and go with a remembered player."""

from dataclasses import replace

from wishkey.pictures.faces import distinct, next_free
from wishkey.refusal import Refusal
from wishkey.store import people
from wishkey.store.database import Database
from wishkey.table.seating import Seat, Seating


def with_faces(db: Database, old: Seating, new: Seating) -> Seating:
    """Give every seat a different face. Whoever was already wearing one keeps it."""
    before = {seat.id: seat for seat in old.seats}
    stayed = [one for one in new.seats if one.id in before and _is_same(before[one.id], one)]
    came = [_arriving(db, before.get(one.id, one), one) for one in new.seats if one not in stayed]
    seats = stayed + came
    wanted = [one.person.name if one.person and one.is_a_bots else one.face for one in seats]
    faces = distinct(wanted, people.remembered_faces(db))
    by_id = {one.id: replace(one, face=face) for one, face in zip(seats, faces, strict=True)}
    return replace(new, seats=tuple(by_id[one.id] for one in new.seats))


def remember_first_faces(db: Database, seating: Seating) -> None:
    for seat in seating.seats:
        if seat.person and (stored := people.get(db, seat.person.id)) and not stored.face:
            people.keep_face_and_speech(db, stored, seat.face, seat.speech)


def with_next_face(db: Database, seating: Seating, number: int) -> Seating:
    seat = seating.seats[number]
    if seat.is_a_bots:
        raise Refusal("bot_name")
    face = next_free(seat.face, [one.face for one in seating.seats])
    return _chosen(db, seating, number, face, seat.speech)


def with_speech(db: Database, seating: Seating, number: int, is_on: bool) -> Seating:
    return _chosen(db, seating, number, seating.seats[number].face, is_on)


def _chosen(db: Database, seating: Seating, number: int, face: str, speech: bool) -> Seating:
    if person := seating.seats[number].person:
        people.keep_face_and_speech(db, person, face, speech)
    return seating.with_seat(number, face=face, speech=speech)


def _arriving(db: Database, was: Seat, seat: Seat) -> Seat:
    stored = seat.person and people.get(db, seat.person.id)
    if stored and stored.face:
        return replace(seat, face=stored.face, speech=people.wants_speech(db, stored))
    # A new name takes over what a guest or a mistyped name chose, but not what is another's.
    is_anothers = was.person and was.typed_name and people.get(db, was.person.id)
    return replace(seat, face="", speech=False) if is_anothers else seat


def _is_same(was: Seat, now: Seat) -> bool:
    return (was.person and was.person.id) == (now.person and now.person.id)
