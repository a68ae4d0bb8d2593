"""What can be done to the seats: in the lobby, and to keep a game going."""

import logging
from dataclasses import replace

from shared_rules.deal import FEWEST_PLAYERS
from wishkey.catalogue import catalogue
from wishkey.refusal import Refusal
from wishkey.store import games, people
from wishkey.table import lobby
from wishkey.table.bot_seats import let_bots_play
from wishkey.table.seating import Holder, Kind, Seating
from wishkey.table.table import Table

log = logging.getLogger(__name__)


def sit(table: Table, holder: Holder, name: str = "") -> None:
    table.arrange(lambda seating: lobby.sit(table.db, seating, holder, name))


def sit_with_bots(table: Table, holder: Holder) -> None:
    """Set the table for a newcomer who wants to play at once."""

    def change(seating: Seating) -> Seating:
        if any(seat.holder.kind is not Kind.BOT for seat in seating.seats):
            raise Refusal("already_seated")
        seating = replace(seating, seats=(), rules=replace(seating.rules, paper=False))
        seating = lobby.sit(table.db, seating, holder)
        while len(seating.seats) < FEWEST_PLAYERS:
            seating = lobby.sit(table.db, seating, lobby.free_bot(seating))
        return seating

    table.arrange(change)


def start(table: Table) -> None:
    table.begin()
    let_bots_play(table)


def choose_language(table: Table, language: str | None) -> None:
    chosen = language and catalogue(language).language
    table.reseat(lambda seating: replace(seating, language=chosen))


def assign(table: Table, seat: int, holder: Holder) -> None:
    """Give a seat to another holder. The old one learns nothing more, unless it comes back."""
    old, view = table.seating.seats[seat], table.view
    if table.seating.seat_of(holder) is not None:
        raise Refusal("holder_seated")
    if view and holder.kind is (Kind.BOT if view.rules.paper else Kind.NOBODY):
        raise Refusal("bots_with_paper" if view.rules.paper else "seat_without_holder")
    away = (old.away or old.holder) if holder.kind is Kind.BOT else None

    def change(seating: Seating) -> Seating:
        if (kept := seating.kept_for(holder)) is not None:
            seating = seating.with_seat(kept, away=None)
        asks_name = old.asks_name and holder.has_dial
        return seating.with_seat(seat, holder=holder, away=away, asks_name=asks_name)

    table.reseat(change)
    log.info("seat %d is now held by: %s", seat, holder.kind)
    if table.wants_rematch:
        reopen_lobby_if_all_ask(table)
    let_bots_play(table)


def rename(table: Table, seat: int, name: str) -> None:
    db, view, before = table.db, table.view, table.seating.seats[seat].person
    if view is None or before is None:
        table.arrange(lambda seating: lobby.named(db, seating, seat, name))
        return

    def change(seating: Seating) -> Seating:
        checked = lobby.checked_name(seating, seat, name)
        person = people.rename(db, people.find(db, checked) or before, checked)
        games.reseat(db, view.id, seat, person)
        if person.id != before.id:
            people.drop_if_unplayed(db, before)
        return seating.with_seat(seat, person=person)

    table.reseat(change)


def reopen_lobby_if_all_ask(table: Table) -> None:
    """The ending stays up until every person has had enough of it."""
    seats = enumerate(table.seating.seats)
    if all(number in table.wants_rematch for number, one in seats if one.holder.is_person):
        table.reopen_lobby()
    else:
        table.announce()
