"""Whether there are enough wishes to play with on paper, where nothing tops a deck up."""

from shared_rules.deal import FEWEST_PLAYERS, MOST_PLAYERS, cards_needed
from wishkey.decks.deck import Notice
from wishkey.refusal import Refusal


def check_not_empty(wishes: int) -> None:
    if not wishes:
        raise Refusal("print_empty")


def size_warnings(wishes: int) -> tuple[Notice, ...]:
    """Warn if some number of players could not be dealt one round. Later rounds reshuffle."""
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        if wishes < (needed := cards_needed(players, rounds=1)):
            details = {"count": wishes, "players": players, "needed": needed}
            return (Notice("warning.few_cards", details),)
    return ()
