"""Renaming a player, and deleting games or a name for good: from tables, files and backups."""

import secrets

from wishkey.household.backups import wipe, wipe_later
from wishkey.household.household import Household
from wishkey.names import checked_name, same_name
from wishkey.refusal import Refusal
from wishkey.store import games, people
from wishkey.store.people import Person


def rename_person(household: Household, person: Person, typed: str) -> None:
    db, name = household.db, checked_name(typed)
    others = [*people.remembered(db), *(one for one in household.seated if one.kind == people.BOT)]
    if any(other.id != person.id and same_name(other.name, name) for other in others):
        raise Refusal("name_in_history", typed=name)
    people.rename(db, person, name)
    for table in household.tables:
        table.reload_people()


async def delete_game(household: Household, game_id: str) -> None:
    for table in household.tables:
        if table.view and table.view.id == game_id:
            if table.is_playing:
                raise Refusal("game_running")
            table.reopen_lobby()
    with household.db.transaction():
        games.delete(household.db, game_id)
        _delete_leftovers(household)
    for table in household.tables:
        table.reload_people()
    await wipe(household)


async def delete_gathering(household: Household, gathering: str) -> None:
    """Delete a class's or a party's games, and the names of all who have played no others."""
    db, is_latest = household.db, gathering == household.settings.gathering
    tables = [
        table
        for table in household.tables
        if is_latest or (table.view and games.gathering_of(db, table.view.id) == gathering)
    ]
    if any(table.is_playing for table in tables):
        raise Refusal("game_running")
    for table in tables:
        table.clear()
    with db.transaction():
        games.delete_gathering(db, gathering)
        _delete_leftovers(household)
    if is_latest:
        household.choose(gathering=secrets.token_hex(4), removed=[])
    await wipe(household)


async def delete_person(household: Household, person: Person) -> None:
    """Leave a guest in each seat that the person has had. The games themselves stay."""
    db = household.db
    with db.transaction():
        for seat in {seat for _, seat in games.seats_of(db, person)}:
            guest = people.add(db, household.say("lobby.guest", number=seat + 1), people.GUEST)
            games.reseat_everywhere(db, seat, person, guest)
        people.drop_if_unplayed(db, person)
        _delete_leftovers(household)
    for table in household.tables:
        table.reload_people()
    await wipe(household)


def _delete_leftovers(household: Household) -> None:
    """Delete the games that no page lists, and everyone with neither a game nor a seat."""
    db, seated = household.db, {person.id for person in household.seated}
    games.delete_empty(db)
    for person in people.unplayed(db):
        if person.id not in seated:
            people.drop_if_unplayed(db, person)
    wipe_later(db)
