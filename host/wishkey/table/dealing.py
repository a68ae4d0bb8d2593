"""Drawing a game's wishes: on through the deck, with the blank cards sure to be among them."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random, SystemRandom

from shared_rules.deal import FEWEST_PLAYERS, PAIR, cards_needed
from wishkey.catalogue import catalogue
from wishkey.decks.picture_words import picture_words
from wishkey.decks.shelf import Pool, Shelf
from wishkey.engine.game import Game
from wishkey.engine.setup import Deal, Setup, deal_rounds
from wishkey.table.blank_cards import written
from wishkey.table.seating import Seating
from wishkey.ways import laptop_deals
from wishkey.wish import Wish


def deal_from_shelf(shelf: Shelf, seating: Seating, language: str) -> Setup:
    rng, wishes = SystemRandom(), []
    if laptop_deals(seating.rules):
        blanks, pool, needed = _demand(shelf, seating, language)
        short = pool.top_up(needed)
        wishes = list(map(_with_picture, blanks))
        wishes += shelf.draw(pool.chosen.values(), needed - short, rng)
        wishes += shelf.draw(pool.spare.values(), short, rng)
    wishes = _worded(wishes, language)
    return Setup.shuffled(secrets.token_hex(6), seating.rules, len(seating.seats), wishes, rng)


def deal_from_seed(seed: int, shelf: Shelf, seating: Seating, language: str) -> Setup:
    """Deal from the seed alone, whatever has been played before, and with no blank cards."""
    rng, players = Random(seed), len(seating.seats)
    needed = cards_needed(players, seating.rules.rounds) if laptop_deals(seating.rules) else 0
    wishes = _worded(shelf.pool(language, seating.readers).sample(needed, rng), language)
    return Setup.shuffled(secrets.token_hex(6), seating.rules, players, wishes, rng)


def deal_again(
    shelf: Shelf, game: Game, seats: Sequence[int], language: str, readers: Collection[str]
) -> tuple[Deal, ...]:
    """Deal the rounds that are left to other seats. The written blanks stay sure to be dealt."""
    rng = Random(repr(game.setup))  # which only the laptop knows
    pile = [wish for deal in game.to_deal for wish in deal.wishes]
    if pile:
        pile.sort(key=lambda wish: wish.category is not None)
        used = [wish for round_ in game.rounds for wish in round_.deal.wishes]
        needed = cards_needed(len(seats), len(game.to_deal))
        pool = shelf.pool(language, readers).without(pile + used)
        for fresh in (pool.chosen, pool.spare):
            pile += shelf.draw(fresh.values(), max(0, needed - len(pile)), rng)
        pile += islice(cycle(used), needed)  # as with real cards, if the deck runs out
    return deal_rounds(seats, len(game.to_deal), _worded(pile, language), rng)


def top_up(shelf: Shelf, seating: Seating, language: str) -> int:
    """Return how many wishes the built-in deck would add to a game that started now."""
    if not laptop_deals(seating.rules):
        return 0
    _, pool, needed = _demand(shelf, seating, language)
    return pool.top_up(needed)


def _with_picture(blank: Wish) -> Wish:
    assert blank.language is not None
    return replace(blank, picture=picture_words(blank.language).suggest(blank.text) or None)


def _worded(wishes: Sequence[Wish], language: str) -> list[Wish]:
    """A game and its record hold each wish in the table's language."""
    return [*map(catalogue(language).worded, wishes)]


def _demand(shelf: Shelf, seating: Seating, language: str) -> tuple[list[Wish], Pool, int]:
    """Return the written blanks, the other wishes, and how many of those the game needs."""
    own = {seat.blank: seat.blank_language for seat in seating.seats}
    cards = (Wish(text, language=own.get(text) or language) for text in written(seating))
    blanks = list({wish.text.casefold(): wish for wish in cards}.values())
    players = max(PAIR if seating.rules.pair else FEWEST_PLAYERS, len(seating.seats))
    needed = cards_needed(players, seating.rules.rounds)
    return blanks, shelf.pool(language, seating.readers).without(blanks), needed - len(blanks)
