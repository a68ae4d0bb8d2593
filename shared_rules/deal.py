"""Who gives to whom. No other code branches on the number of players."""

PAIR = 2  # who play together, against the deck
FEWEST_PLAYERS = 3  # who play against each other
MOST_PLAYERS = 8


def receivers(seat: int, players: int, round_index: int) -> list[int]:
    """Return the seats that `seat` gives to, once for each gift."""
    if not PAIR <= players <= MOST_PLAYERS:
        raise ValueError("a game has 2 to 8 players")
    # Walk round the other seats, going on each round from where the last one stopped. Everyone
    # takes the same steps, so everyone receives as many wishes as they give.
    count = gift_count(players) - from_deck(players)
    steps = [(round_index * count + gift) % (players - 1) + 1 for gift in range(count)]
    return sorted((seat + step) % players for step in steps)


def gift_count(players: int) -> int:
    """Return how many wishes each player receives in a round."""
    return 3 if players == 4 else 4


def from_deck(players: int) -> int:
    """Return how many of those the deck gives."""
    return 2 if players == PAIR else 0


def hand_size(players: int) -> int:
    return gift_count(players) + 1


def cards_needed(players: int, rounds: int) -> int:
    return (hand_size(players) + from_deck(players)) * players * rounds
