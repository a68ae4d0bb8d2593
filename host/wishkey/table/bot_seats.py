"""Making the moves of the seats that no person holds."""

from collections.abc import Iterator
from contextlib import suppress

from wishkey.bots import choices
from wishkey.bots.characters import CHARACTERS, Character
from wishkey.decks.packs import themes_of
from wishkey.engine.moves import Move
from wishkey.engine.views import Phase
from wishkey.store.errors import StorageRefusal
from wishkey.store.people import BOT
from wishkey.table.seating import Kind
from wishkey.table.table import Table


def let_bots_play(table: Table) -> None:
    """If the disk refuses, `table.trouble` says so: call this again later."""
    with suppress(StorageRefusal):
        while found := next(_moves(table), None):
            table.commit(*found)


def characters(table: Table) -> dict[int, Character]:
    """Return, by seat, the bots that play as themselves."""
    persons = enumerate(seat.person for seat in table.seating.seats)
    return {number: CHARACTERS[one.name] for number, one in persons if one and one.kind == BOT}


def bot_has_floor(table: Table) -> bool:
    """Say whether a bot is sharing, and so waits for someone to press."""
    view = table.view
    if view is None or view.phase is not Phase.SHARE or view.speaker is None:
        return False
    return table.seating.seats[view.speaker].holder.kind is Kind.BOT


def share_on(table: Table) -> None:
    """Let the bot that has the floor show all its wishes, and hand them back."""
    assert table.view is not None and table.view.speaker is not None
    speaker = table.view.speaker
    while move := choices.sharing_move(table.seat_view(speaker)):
        table.commit(speaker, move)


def _moves(table: Table) -> Iterator[tuple[int, Move]]:
    if table.view is None:
        return
    holders = [seat.holder for seat in table.seating.seats]
    # People share first, unless the last of them lets another. A bot then takes the floor, but
    # shows nothing until it is nudged.
    waiting, passed = table.view.waiting_for, table.view.passed
    people_are_done = not any(holders[seat].is_person and seat != passed for seat in waiting)
    may_take_floor = people_are_done and table.view.speaker is None
    seats = range(len(holders)) if table.view.choice else waiting
    for seat in sorted(seats, key=lambda seat: passed is not None and seat <= passed):
        if holders[seat].is_person:
            continue
        view = table.seat_view(seat)
        character = CHARACTERS.get(holders[seat].id, CHARACTERS["Pixel"])
        move = choices.choose(view, character, table.view.id, themes_of)
        if move := move or (choices.sharing_move(view) if may_take_floor else None):
            yield seat, move
