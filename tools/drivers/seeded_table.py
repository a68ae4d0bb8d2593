"""Tables set up and played to a given moment, without a browser."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import cast

from wishkey.bots import choices
from wishkey.bots.characters import CHARACTERS
from wishkey.decks.packs import themes_of
from wishkey.decks.shelf import Shelf
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules, Setup
from wishkey.household.household import Household
from wishkey.store.database import Database
from wishkey.table import lobby
from wishkey.table.dealing import deal_from_seed
from wishkey.table.playing import play, play_for_table, prompt_of
from wishkey.table.seating import Holder, Kind, Seating
from wishkey.table.seats import sit
from wishkey.table.table import Table

NAMES = ("Maja", "Ola", "Sam", "Noor", "Bjørn", "Priya", "Theo", "Wen")


def seeded_table(
    seed: int = 1,
    language: str = "en",
    db: Database | None = None,
    edit: Callable[[Setup], Setup] = lambda setup: setup,
) -> Table:
    household = Household(db or Database(None), language)

    def deal(shelf: Shelf, seating: Seating, language: str) -> Setup:
        # The first table goes by the seed, and each of the others by one of its own.
        tables = cast("list[Table]", household.tables)
        at = (one.number for one in tables if one.seating.has(seating.seats[0].holder))
        own = seed + 1000 * next(at, 0)
        game_id = Random(f"{own} {seating.revision}").randbytes(6).hex()  # which bots go by
        return edit(replace(deal_from_seed(own, shelf, seating, language), id=game_id))

    return Table(household, deal)


def seat(
    table: Table, kinds: Sequence[Kind], rules: Rules | None = None, names: Sequence[str] = NAMES
) -> list[Holder]:
    """Seat a holder of each kind, and return them."""
    table.arrange(lambda seating: replace(seating, seats=(), rules=rules or Rules()))
    for kind, name in zip(kinds, names, strict=False):
        if kind is Kind.BOT:
            sit(table, lobby.free_bot(table.seating))
        else:
            sit(table, Holder.new(kind), name)
    return [one.holder for one in table.seating.seats]


def step(table: Table) -> None:
    play(table, *next_move(table))


def next_move(table: Table) -> tuple[Holder, Move]:
    """Return the next move for one of the people, as a bot would make it."""
    table.miss(frozenset())  # this plays for them, so nobody is absent
    people = [one.holder for one in table.seating.seats if one.holder.is_person]
    prompts = [prompt_of(table, holder) for holder in people]
    players = zip(people, prompts, CHARACTERS.values(), strict=False)
    for holder, prompt, character in sorted(players, key=lambda one: "guess" not in one[1].moves):
        move = Move("ready", prompt.turn) if "ready" in prompt.moves else None
        if prompt.view:
            move = choices.choose(prompt.view, character, "", themes_of) or choices.sharing_move(
                prompt.view
            )
        if move:
            return holder, move
    return next(
        (holder, Move(kind, prompt.turn))
        for holder, prompt in zip(people, prompts, strict=True)
        for kind in ("start", "nudge", "go_on")
        if kind in prompt.moves
    )


def play_until(table: Table, phase: str, round_number: int = 1, steps: int = 0) -> None:
    """Play on to a phase of a round, and then some more moves."""
    while not (table.view and table.view.phase == phase and len(table.view.rounds) >= round_number):
        step(table)
    for _ in range(steps):
        step(table)


def enter_stars(table: Table, *stars: int) -> None:
    """Enter each seat's stars at the laptop, in a game with paper cards."""
    for whose, count in enumerate(stars):
        assert table.view is not None
        play_for_table(table, Move("enter", table.view.turn, {"whose": whose, "stars": count}))
