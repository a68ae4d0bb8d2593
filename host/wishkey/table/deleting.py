"""Deleting a game or a name for good: from the table, the database, its files and its backups."""

from wishkey.engine.views import Phase
from wishkey.refusal import Refusal
from wishkey.store import games, people
from wishkey.table.backups import wipe, wipe_later
from wishkey.table.seating import Seating
from wishkey.table.table import Table


async def delete_game(table: Table, game_id: str) -> None:
    view = table.view
    if view and view.id == game_id:
        if view.phase is not Phase.END:
            raise Refusal("game_running")
        table.reopen_lobby()
    with table.db.transaction():
        wipe_later(table.db)
        games.delete(table.db, game_id)
        _delete_leftovers(table, table.seating)
    await wipe(table)


async def delete_person(table: Table, person: people.Person) -> None:
    """Leave a guest in each seat that the person has had. The games themselves stay."""
    db = table.db

    def guest(seat: int) -> people.Person:
        return people.add(db, table.say("lobby.guest", number=seat + 1), people.GUEST)

    def change(seating: Seating) -> Seating:
        wipe_later(db)
        for number, one in enumerate(seating.seats):
            if one.person and one.person.id == person.id:
                left = None
                if table.view:  # a guest of its own, since this one can still be given a name
                    left = guest(number)
                    games.reseat(db, table.view.id, number, left)
                seating = seating.with_seat(number, person=left)
        for seat in games.seat_numbers(db, person):
            games.reseat_everywhere(db, seat, person, guest(seat))
        _delete_leftovers(table, seating)
        return seating

    table.reseat(change)
    await wipe(table)


def _delete_leftovers(table: Table, seating: Seating) -> None:
    """Delete the games that no page lists, and everyone with neither a game nor a seat."""
    games.delete_empty(table.db)
    seated = {seat.person.id for seat in seating.seats if seat.person}
    for person in people.unplayed(table.db):
        if person.id not in seated:
            people.drop_if_unplayed(table.db, person)
