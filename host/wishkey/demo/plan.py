"""What decides a demo's game, and setting the table for it."""

from dataclasses import asdict, dataclass, replace
from functools import partial

from wishkey.bots.characters import CHARACTERS
from wishkey.decks.deck import Choices
from wishkey.decks.loading import load_deck
from wishkey.engine.moves import Move
from wishkey.household.household import Household
from wishkey.store import people
from wishkey.store.database import Database
from wishkey.table.dealing import deal_from_seed
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Holder, Kind, Seat, Seating
from wishkey.table.seats import assign
from wishkey.table.table import Table


@dataclass(frozen=True)
class Plan:
    seed: int
    players: int = 4
    language: str = "en"
    deck: str | None = None
    choices: Choices | None = None  # of how to read it


def unfinished_plan(db: Database, asked: dict[str, object]) -> Plan | None:
    """Return the plan of the unfinished demo, unless the user has `asked` for a different game."""
    saved = db.note("demo")
    if saved is None:
        return None
    with db.reading():
        is_same = all(saved.get(name) == value for name, value in asked.items())
        return Plan(**saved) if is_same else None


def forget_plan(db: Database) -> None:
    """End a demo. Until its result is out it is unfinished, even before or after its game."""
    db.keep_note("demo", None)


def set_table(db: Database, plan: Plan, kind: Kind, resume: bool) -> Table:
    """Return a table at which each seat is held by a key of the given kind."""
    table = Table(Household(db, plan.language), partial(deal_from_seed, plan.seed))
    holders = [Holder(kind, f"demo-{seat}") for seat in range(plan.players)]
    if resume and table.view:
        for seat, holder in enumerate(holders):
            if table.seating.seats[seat].holder != holder:
                assign(table, seat, holder)
        return table
    if plan.deck:
        table.household.shelf.only = load_deck(plan.deck, plan.choices)
    if table.view:
        play_for_table(table, Move("abandon" if table.resumed else "rematch", table.view.turn))
    table.resumed = False

    def seat_bots(seating: Seating) -> Seating:
        db.keep_note("demo", asdict(plan))
        seats = [
            Seat(holder, people.find_or_add(db, name, people.BOT))
            for holder, name in zip(holders, CHARACTERS, strict=False)
        ]
        return replace(Seating(tuple(seats)), revision=seating.revision)

    table.arrange(seat_bots)
    return table
