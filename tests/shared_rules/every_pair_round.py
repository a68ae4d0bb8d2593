"""Scores every possible round of two against the deck. Runs on CPython and on MicroPython."""

from shared_rules.scoring import TIES, points_under
from tests.shared_rules.every_round import tuples

if __name__ == "__main__":
    # The first two gifts on each side are the other player's, and the rest are the deck's.
    rankings = [stars for stars in tuples((1, 2, 3, 4), 4) if len(set(stars)) == 4]
    found = {}
    for one, other in tuples(rankings, 2):
        stars, of_deck = [sum(other[:2]), sum(one[:2])], sum(one[2:] + other[2:])
        points = 3 if sum(stars) > of_deck else 2 if sum(stars) == of_deck else 1
        for ties in TIES:
            assert points_under({"ties": ties}, stars) == [points, points], stars
        found[points] = found.get(points, 0) + 1
    print(found[1], found[2], found[3])
