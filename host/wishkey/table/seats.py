"""What can be done to the seats: in the lobby, and to keep a game going."""

import logging
from dataclasses import replace
from typing import cast

from shared_rules.deal import FEWEST_PLAYERS
from wishkey.catalogue import catalogue
from wishkey.refusal import Refusal
from wishkey.store import people
from wishkey.table import faces, languages, lobby
from wishkey.table.bot_seats import let_bots_play
from wishkey.table.seating import Holder, Kind, Seating
from wishkey.table.table import Table
from wishkey.ways import WAYS

log = logging.getLogger(__name__)


def sit(table: Table, holder: Holder, name: str = "") -> None:
    table.arrange(lambda seating: lobby.sit(table.household, seating, holder, name))


def sit_with_bots(table: Table, holder: Holder) -> None:
    """Set the table for a newcomer who wants to play at once."""

    def change(seating: Seating) -> Seating:
        if any(seat.holder.kind is not Kind.BOT for seat in seating.seats):
            raise Refusal("already_seated")
        unfit = {way.rule: False for way in WAYS if way.refuse_seats([Kind.BOT], False)}
        seating = replace(seating, seats=(), rules=replace(seating.rules, **unfit))
        seating = lobby.sit(table.household, seating, holder)
        while len(seating.seats) < FEWEST_PLAYERS:
            seating = lobby.sit(table.household, seating, lobby.free_bot(seating))
        return seating

    table.arrange(change)


def start(table: Table) -> None:
    table.begin()
    let_bots_play(table)


def assign(table: Table, seat: int, holder: Holder, browser_language: str = "") -> None:
    """Give a seat to another holder. The old one learns nothing more, unless it comes back."""
    old, view = table.seating.seats[seat], table.view
    if table.seating.seat_of(holder) is not None:
        raise Refusal("holder_seated")
    if view and (reason := lobby.why_not_these(view.rules, [holder.kind])):
        raise Refusal(reason)
    away = (old.away or old.holder) if holder.kind is Kind.BOT else None

    def change(seating: Seating) -> Seating:
        if (kept := seating.kept_for(holder)) is not None:
            seating = seating.with_seat(kept, away=None)
        if browser_language:
            seating = seating.with_seat(seat, browser_language=browser_language)
        asks_name = old.asks_name and holder.has_dial
        return seating.with_seat(seat, holder=holder, away=away, asks_name=asks_name)

    # A spare key may be waiting in another table's audience.
    tables = cast("list[Table]", table.household.tables)
    others = [one for one in tables if one is not table and one.seating.onlooker(holder)]
    table.reseat(change, dict.fromkeys(others, lambda old: old.with_onlooker(holder, None)))
    log.info("seat %d is now held by: %s", seat, holder.kind)
    if table.wants_rematch:
        reopen_lobby_if_all_ask(table)
    let_bots_play(table)


def rename(table: Table, seat: int, name: str) -> None:
    """Change who sits in a seat. A person is renamed only on their own page."""
    game_id = table.view.id if table.view else None
    table.reseat(lambda seating: lobby.named(table.household, seating, seat, name, game_id))


def propose_name(table: Table, seat: int, name: str) -> None:
    table.arrange(lambda seating: lobby.proposed(table.household, seating, seat, name))


def choose_text_size(table: Table, seat: int, is_large: bool) -> None:
    """Set the size of the text on a seat's key, and remember it for whoever sits there."""

    def change(seating: Seating) -> Seating:
        if person := seating.seats[seat].person:
            people.keep_large_text(table.household.db, person, is_large)
        return seating.with_seat(seat, large_text=is_large)

    table.reseat(change)


def change_face(table: Table, seat: int) -> None:
    """Only in the lobby, since in a game the others give their gifts to that face."""
    table.arrange(lambda seating: faces.with_next_face(table.household.db, seating, seat))


def choose_speech(table: Table, seat: int, is_on: bool) -> None:
    table.reseat(lambda seating: faces.with_speech(table.household.db, seating, seat, is_on))


def choose_language(table: Table, holder: Holder, language: str) -> None:
    known = language and catalogue(language).language
    table.reseat(lambda seating: languages.chosen(table.household.db, seating, holder, known))


def swap(table: Table, one: int, other: int) -> None:
    game_id = table.view.id if table.view else None
    table.reseat(lambda seating: lobby.swapped(table.household.db, seating, one, other, game_id))


def remove(table: Table, *numbers: int) -> None:
    table.arrange(lambda seating: lobby.leave(table.household.db, seating, *numbers))


def give_up(table: Table, holder: Holder) -> None:
    """Take a page off its seat. In a game, the seat is kept open for the next phone."""
    seat = table.seating.seat_of(holder)
    if (kept := table.seating.kept_for(holder)) is not None:
        table.reseat(lambda seating: seating.with_seat(kept, away=Holder.new(Kind.OPEN)))
    elif table.seating.onlooker(holder):
        table.reseat(lambda seating: seating.with_onlooker(holder, None))
    elif seat is not None and table.view:
        assign(table, seat, Holder.new(Kind.OPEN))
    elif seat is not None:
        remove(table, seat)


def reopen_lobby_if_all_ask(table: Table) -> None:
    """The ending stays up until every person has had enough of it, or a host in charge has."""
    holders = [seat.holder for seat in table.seating.seats if seat.holder.is_person]
    asked = (table.seat_in_play(one) in (None, *table.wants_rematch) for one in holders)
    if all(asked) and not table.household.settings.hosted:
        table.reopen_lobby()
    else:
        table.announce()
