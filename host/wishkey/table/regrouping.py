"""Who plays the next round, when people have come or want to go."""

from shared_rules.deal import FEWEST_PLAYERS, MOST_PLAYERS
from wishkey.engine.views import TableView
from wishkey.household.household import Household
from wishkey.refusal import Refusal
from wishkey.table import languages, lobby
from wishkey.table.seating import Onlooker, Seating


def has_seat_left(seating: Seating, view: TableView) -> bool:
    """Say whether one more can be dealt in. The seat of someone who has left keeps their points."""
    taken = len(seating.seats) + sum(one.is_admitted for one in seating.audience)
    return not view.is_last_round and taken < MOST_PLAYERS


def may_sit_out(seating: Seating, view: TableView) -> bool:
    staying = sum(not seat.sits_out for seat in seating.seats)
    staying += sum(one.is_admitted for one in seating.audience)
    return not view.is_last_round and staying > FEWEST_PLAYERS


def seated(household: Household, seating: Seating, onlooker: Onlooker) -> Seating:
    """Give an onlooker the next seat. If their name has been taken meanwhile, they have none."""
    seating, number = lobby.sit(household, seating, onlooker.holder), len(seating.seats)
    seating = seating.with_seat(number, browser_language=onlooker.browser_language)
    name = lobby.named if onlooker.is_admitted else lobby.proposed
    try:
        seating = name(household, seating, number, onlooker.name) if onlooker.name else seating
    except Refusal as refusal:
        if refusal.name != "name_taken":
            raise
    if onlooker.language:
        return languages.chosen(household.db, seating, onlooker.holder, onlooker.language)
    return seating


def regrouped(household: Household, seating: Seating, view: TableView) -> tuple[Seating, list[int]]:
    """Return the seating with the admitted in it, and the seats that play the next round."""
    for onlooker in seating.audience:
        if onlooker.is_admitted:
            seating = lobby.with_people(household, seated(household, seating, onlooker))
    seats = [number for number, seat in enumerate(seating.seats) if not seat.sits_out]
    return seating, seats if len(seats) >= FEWEST_PLAYERS else sorted({*seats, *view.round.seats})
