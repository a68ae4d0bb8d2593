from collections import Counter
from statistics import fmean

from hypothesis import given

from tests.engine.chance import house_rules, new_game, play_to, player_counts, seeds
from wishkey.catalogue import catalogue, languages
from wishkey.engine.awards import awards
from wishkey.engine.views import table_view
from wishkey.ways import ways_of


@given(player_counts, house_rules, seeds)
def test_every_player_gets_an_award_for_something_true(players, rules, seed):
    view = table_view(play_to(new_game(players, rules, seed), "end", seed))
    gifts = [gift for round_ in view.rounds for gift in round_.gifts]
    tops = Counter(gift.giver for gift in gifts if gift.stars == 4)
    guesses = view.by_way["guess"].all if rules.guess else []
    hits = Counter(one.guesser for one in guesses if one.is_right)
    ways = {(gift.giver, gift.receiver) for gift in gifts}
    average = {
        frozenset(way): fmean(g.stars for g in gifts if {g.giver, g.receiver} == {*way})
        for way in ways
        if way[::-1] in ways
    }
    chosen = awards(view, ways_of(rules))
    assert {seat for one in chosen for seat in one.seats} == set(range(players))
    assert len(chosen) <= players
    for one in chosen:
        if counts := {"mind_reader": tops, "guesser": hits}.get(one.kind):
            assert counts.most_common(1) == [(one.seats[0], one.count)]
        elif one.kind == "pair":
            assert one.count == sum(g.stars for g in gifts if {g.giver, g.receiver} == {*one.seats})
            best = average[frozenset(one.seats)]
            assert [pair for pair in average if average[pair] >= best] == [{*one.seats}]
        else:
            (gift,) = (gift for gift in gifts if gift.wish == one.wish)
            ends = (
                (gift.receiver, gift.giver)
                if one.kind == "dreamer"
                else (gift.giver, gift.receiver)
            )
            assert (*one.seats, one.other, one.count) == (*ends, gift.stars) and gift.stars >= 3
        for say in map(catalogue, languages()):
            text = say(f"award.{one.kind}.text", name="NAMES", friend="", count=one.count)
            assert "NAMES" in text
        assert one.wish in {gift.wish for gift in gifts}
    for say in map(catalogue, languages()):
        assert len({say(one.title) for one in chosen}) == len(chosen)
