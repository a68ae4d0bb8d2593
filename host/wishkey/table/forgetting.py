"""Deleting a game or a name for good: from the table, the database, its files and its backups."""

from wishkey.engine.views import Phase
from wishkey.refusal import Refusal
from wishkey.store import games, people
from wishkey.table.safekeeping import wipe
from wishkey.table.seating import Seating
from wishkey.table.table import Table


async def forget_game(table: Table, game_id: str) -> None:
    view = table.view
    if view and view.id == game_id:
        if view.phase is not Phase.END:
            raise Refusal("game_running")
        table.reopen_lobby()
    with table.db.transaction():
        table.db.wipe_later()
        games.delete(table.db, game_id)
        games.delete_empty(table.db)
    await wipe(table)


async def forget_person(table: Table, person: people.Person) -> None:
    """Leave a guest in each seat that the person has had. The games themselves stay."""
    db = table.db

    def guest(seat: int) -> people.Person:
        return people.add(db, table.say("lobby.guest", number=seat + 1), people.GUEST)

    def change(seating: Seating) -> Seating:
        db.wipe_later()
        for number, one in enumerate(seating.seats):
            if one.person and one.person.id == person.id:
                left = None
                if table.view:  # a guest of its own, since this one can still be given a name
                    left = guest(number)
                    games.reseat(db, table.view.id, number, left)
                seating = seating.with_seat(number, person=left)
        for seat in games.seat_numbers(db, person):
            games.reseat_everywhere(db, seat, person, guest(seat))
        people.drop_if_unplayed(db, person)
        games.delete_empty(db)
        return seating

    table.reseat(change)
    await wipe(table)
