"""Scores every possible 3- and 4-player round. Runs on CPython and on MicroPython.

The rules are stated here a second time, as a family would follow them and sharing no code with
shared_rules: lay the cards out, add up, then hand the points out from the top.
"""

from shared_rules import round_points
from shared_rules.deal import receivers
from shared_rules.ranking import is_legal_ranking
from shared_rules.tally import is_possible


def tuples(values, length):
    found = [()]
    for _ in range(length):
        found = [(start + (value,)) for start in found for value in values]  # noqa: RUF005
    return found


def by_the_book(stars, skip_places):
    points, prizes = [1] * len(stars), [3, 2]
    waiting = list(range(len(stars)))
    while waiting and prizes:
        best = max(stars[seat] for seat in waiting)
        tied = [seat for seat in waiting if stars[seat] == best]
        for seat in tied:
            points[seat] = prizes[0]
            waiting.remove(seat)
        prizes = prizes[len(tied) if skip_places else 1 :]
    return points


def check(players):
    """Return how many rounds there are, and the lists of stars that they can end with."""
    cards = {3: 4, 4: 3}[players]
    rankings = [
        stars
        for stars in tuples((1, 2, 3, 4), cards)
        if len(set(stars)) == cards and 1 in stars and 4 in stars
    ]
    for stars in tuples(range(6), cards):
        assert is_legal_ranking(list(stars), cards) == (stars in rankings), stars
    givers = []
    for seat in range(players):
        others = [other for other in range(players) if other != seat]
        givers.append(sorted(others * (cards // len(others))))
        assert receivers(seat, players, 0) == givers[seat]

    rounds, endings = 0, set()
    for last in rankings:
        for firsts in tuples(rankings, players - 1):
            stars = [0] * players
            for receiver, ranking in enumerate(firsts + (last,)):  # noqa: RUF005
                for card, slot in enumerate(ranking):
                    stars[givers[receiver][card]] += slot
            assert round_points(stars) == by_the_book(stars, False), stars
            assert round_points(stars, ties="competition") == by_the_book(stars, True), stars
            rounds += 1
            endings.add(tuple(stars))
    return rounds, endings


if __name__ == "__main__":
    for players in (3, 4):
        rounds, endings = check(players)
        assert is_possible(list(max(endings)))
        print(players, rounds, len(endings))
