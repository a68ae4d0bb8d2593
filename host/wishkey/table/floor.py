"""Manners in sharing: who is suggested next, and who may go on from a reveal.

The engine allows more than this, so that games stored under other manners still replay.
"""

from wishkey.engine.views import Phase
from wishkey.table.table import Table


def next_speaker(table: Table) -> int | None:
    """Return the person whose turn it is to take the floor, while it is free."""
    view = table.view
    if view is None or view.phase is not Phase.SHARE or view.speaker is not None:
        return None
    last = view.passed
    if last is None:  # each round begins one seat further on
        last = view.round.gifts[-1].receiver if view.round.gifts else len(view.rounds) - 2
    ready = [seat for seat in view.waiting_for if seat in view.ranked and _is_person(table, seat)]
    return min(ready, key=lambda seat: (seat - last - 1) % view.players, default=None)


def may_go_on(table: Table, seat: int) -> bool:
    """Say whether a seat may end a reveal: the speaker may, and after a bot anyone."""
    view = table.view
    if view is None or view.phase is not Phase.REVEAL or view.speaker is None:
        return True
    return seat == view.speaker or not _is_person(table, view.speaker)


def _is_person(table: Table, seat: int) -> bool:
    return table.seating.seats[seat].holder.is_person
