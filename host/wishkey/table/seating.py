"""Who sits at the table and what they have agreed. It outlasts games and restarts."""

import secrets
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from wishkey.catalogue import languages
from wishkey.engine.setup import Rules
from wishkey.refusal import Refusal
from wishkey.store import people
from wishkey.store.database import Database
from wishkey.store.people import Person

BLANK_CARDS = 3


class Kind(StrEnum):
    KEY = "key"
    SIMULATED = "simulated"  # a key in the laptop's browser
    SCREEN = "screen"  # the touch page in the laptop's browser
    PHONE = "phone"
    TABLET = "tablet"  # the touch page on a tablet that a table shares
    BOT = "bot"
    OPEN = "open"  # kept for the next phone that asks for it
    NOBODY = "nobody"  # when the laptop does not deal: others enter this seat's stars


@dataclass(frozen=True)
class Holder:
    """What gets a seat's views and sends its moves. For a page, `id` is its secret address."""

    kind: Kind
    id: str

    @classmethod
    def new(cls, kind: Kind) -> Self:
        return cls(kind, secrets.token_urlsafe(16))

    @property
    def has_dial(self) -> bool:
        return self.kind in (Kind.KEY, Kind.SIMULATED)

    @property
    def has_own_device(self) -> bool:
        return self.kind in (Kind.KEY, Kind.PHONE)

    @property
    def is_person(self) -> bool:
        return self.kind not in (Kind.BOT, Kind.NOBODY)


@dataclass(frozen=True)
class Seat:
    holder: Holder
    person: Person | None = None
    away: Holder | None = None  # whom a bot is standing in for
    asks_name: bool = False  # in the lobby, a key offers remembered names first
    zeroed: bool = False
    large_text: bool = False  # on its key. It comes and goes with a remembered player.
    face: str = ""  # and so do this
    speech: bool = False  # and this: its page speaks
    language: str = ""  # and this, if one has been chosen
    browser_language: str = ""  # its phone's, which stays if the player moves to a key
    blank: str = ""  # its own blank card, as written
    blank_language: str = ""
    approved_blank: str = ""  # the text to which a host in charge has said yes
    proposed_name: str = ""  # which waits for that yes
    declined: str = ""  # "name" or "wish", if the host said no to the last one
    sits_out: bool = False  # from the next round on, and is gone after the game
    turn: int = 0  # the revision at which this seat's lobby question last changed
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def reads(self) -> str:
        """Return its own language, or "" if it follows the table's."""
        return self.language or self.browser_language

    @property
    def ready(self) -> bool:
        return self.zeroed or not self.holder.has_dial

    @property
    def is_a_bots(self) -> bool:
        """Say whether a bot sits here as itself, and not as a stand-in."""
        return self.person is not None and self.person.kind == people.BOT

    @property
    def typed_name(self) -> str | None:
        return self.person.name if self.person and self.person.kind != people.GUEST else None


@dataclass(frozen=True)
class Onlooker:
    """Someone in the audience. Most are waiting for a seat."""

    holder: Holder
    name: str = ""
    wants_seat: bool = True
    is_admitted: bool = False  # to the next round
    language: str = ""  # as a seat's
    browser_language: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def reads(self) -> str:
        return self.language or self.browser_language


@dataclass(frozen=True)
class Seating:
    seats: tuple[Seat, ...] = ()
    rules: Rules = field(default_factory=Rules)
    blanks: tuple[str, ...] = ("",) * BLANK_CARDS
    ended: str | None = None  # when the game that is still on show ended, in ISO form
    revision: int = 0
    audience: tuple[Onlooker, ...] = ()
    tablet: str = ""  # the secret address of the tablet that this table shares

    def seat_of(self, holder: Holder) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.holder == holder), None)

    def kept_for(self, holder: Holder) -> int | None:
        """Return the seat in which a bot is standing in for a holder."""
        return next((n for n, seat in enumerate(self.seats) if seat.away == holder), None)

    def onlooker(self, holder: Holder) -> Onlooker | None:
        return next((one for one in self.audience if one.holder == holder), None)

    def has(self, holder: Holder) -> bool:
        is_seated = any(holder in (seat.holder, seat.away) for seat in self.seats)
        return is_seated or self.onlooker(holder) is not None

    def language_of(self, holder: Holder) -> str:
        seat = next((one for one in self.seats if holder in (one.holder, one.away)), None)
        reader = seat or self.onlooker(holder)
        return reader.reads if reader else ""

    @property
    def readers(self) -> set[str]:
        """Return the seats' own languages."""
        return {seat.reads for seat in self.seats if seat.reads in languages()}

    def with_onlooker(self, holder: Holder, changed: Onlooker | None) -> Self:
        """Add, change or take away someone in the audience."""
        by_holder = {one.holder: one for one in self.audience} | {holder: changed}
        return replace(self, audience=tuple(filter(None, by_holder.values())))

    def number(self, seat_id: object) -> int:
        for number, seat in enumerate(self.seats):
            if seat.id == seat_id:
                return number
        raise Refusal("no_such_seat")

    def with_seat(self, number: int, **changes: Any) -> Self:
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))


def save(db: Database, table: int, seating: Seating) -> None:
    note = asdict(seating)
    for seat in note["seats"]:
        seat["person"] = seat["person"] and seat["person"]["id"]
    db.keep_note(f"seating.{table}", note)


def load(db: Database, table: int) -> Seating:
    note = db.note(f"seating.{table}")
    if note is None:
        return Seating()

    def holder(stored: dict[str, str]) -> Holder:
        return Holder(Kind(stored["kind"]), stored["id"])

    with db.reading():
        for seat in note["seats"]:
            seat["holder"] = holder(seat["holder"])
            seat["away"] = seat["away"] and holder(seat["away"])
            seat["person"] = seat["person"] and people.get(db, seat["person"])
        note["seats"] = tuple(Seat(**seat) for seat in note["seats"])
        audience = (one | {"holder": holder(one["holder"])} for one in note.get("audience", ()))
        note["audience"] = tuple(Onlooker(**one) for one in audience)
        note["rules"], note["blanks"] = Rules(**note["rules"]), tuple(note["blanks"])
        return Seating(**note)
