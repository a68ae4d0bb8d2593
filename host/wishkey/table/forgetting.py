"""Deleting a game or a name for good: from the table, the database and its files."""

from wishkey.engine.views import Phase
from wishkey.refusal import Refusal
from wishkey.store import games, people
from wishkey.table import lobby
from wishkey.table.seating import Seating
from wishkey.table.table import Table


def forget_game(table: Table, game_id: str) -> None:
    view = table.view
    if view and view.id == game_id:
        if view.phase is not Phase.END:
            raise Refusal("game_running")
        table.reopen_lobby()
    with table.db.transaction():
        table.db.wipe_later()
        guests = [one for one in games.players(table.db, game_id) if one.kind == people.GUEST]
        games.delete(table.db, game_id)
        for guest in guests:
            people.drop_if_unplayed(table.db, guest)
    table.db.wipe()


def forget_person(table: Table, person: people.Person) -> None:
    """Leave a guest in each seat that the person has had. The games themselves stay."""
    db = table.db

    def change(seating: Seating) -> Seating:
        db.wipe_later()
        guests = {}
        for game_id, seat in games.seats_of(db, person):
            guests[game_id] = people.add(db, lobby.guest_name(table.say, seat), people.GUEST)
            games.reseat(db, game_id, seat, guests[game_id])
        people.drop_if_unplayed(db, person)
        for number, one in enumerate(seating.seats):
            if one.person and one.person.id == person.id:
                guest = guests[table.view.id] if table.view else None
                seating = seating.with_seat(number, person=guest)
        return seating

    table.reseat(change)
    db.wipe()
