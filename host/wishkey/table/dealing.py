"""Drawing a game's wishes: on through the deck, with the blank cards sure to be among them."""

import secrets
from collections.abc import Sequence
from random import Random, SystemRandom

from shared_rules.deal import cards_needed
from wishkey.decks.shelf import Shelf
from wishkey.engine.setup import Setup
from wishkey.store.database import Database
from wishkey.table.seating import Seating
from wishkey.wish import Wish


def deal_from_shelf(shelf: Shelf, seating: Seating, language: str) -> Setup:
    rules, players, rng = seating.rules, len(seating.seats), SystemRandom()
    wishes: list[Wish] = []
    if not rules.paper:
        needed = cards_needed(players, rules.rounds)
        blanks = [Wish(text) for text in dict.fromkeys(seating.blanks) if text]
        wishes = draw(shelf.db, shelf.pool(language, needed).wishes, blanks, needed, rng)
    return Setup.shuffled(secrets.token_hex(6), rules, players, wishes, rng)


def draw(
    db: Database, pool: Sequence[Wish], blanks: Sequence[Wish], needed: int, rng: Random
) -> list[Wish]:
    """Return the blanks and enough wishes not dealt lately; reshuffle when too few are left."""
    written = {blank.text for blank in blanks}
    pool = [wish for wish in pool if wish.text not in written]
    dealt = {text for (text,) in db.rows("SELECT text FROM dealt")}
    left = [wish for wish in pool if wish.text not in dealt]
    needed -= len(blanks)
    if len(left) < needed:
        db.write_many("DELETE FROM dealt WHERE text = ?", [(wish.text,) for wish in pool])
        left = pool
    drawn = rng.sample(left, needed)
    db.write_many("INSERT INTO dealt VALUES (?)", [(wish.text,) for wish in drawn])
    return [*blanks, *drawn]
