"""The referee's model of a game, built from the stored events and never from a view."""

from dataclasses import dataclass, field
from typing import Any

from shared_rules.deal import receivers
from shared_rules.scoring import round_points
from wishkey.engine.setup import Deal, Rules
from wishkey.key_text import for_key
from wishkey.link.key_names import key_names
from wishkey.wish import Wish


@dataclass
class Round:
    index: int = 0
    seats: list[int] = field(default_factory=list)  # those that play it
    deal: Deal = field(default_factory=Deal)
    given: dict[int, list[int]] = field(default_factory=dict)
    rankings: dict[int, list[int]] = field(default_factory=dict)
    shown: list[int] = field(default_factory=list)  # a seat, once for each wish it has shown
    speaker: int | None = None
    guesses: list[tuple[int, int | None]] = field(default_factory=list)  # by whom, about whom
    handed_back: list[int] = field(default_factory=list)
    entered: dict[int, int] = field(default_factory=dict)
    counted: set[int] = field(default_factory=set)

    @property
    def is_delivered(self) -> bool:
        return len(self.given) == len(self.seats)

    @property
    def is_finished(self) -> bool:
        return len(self.counted) == len(self.seats)

    def receivers(self, giver: int) -> list[int]:
        places = receivers(self.seats.index(giver), len(self.seats), self.index)
        return [self.seats[place] for place in places]

    def received(self, seat: int) -> list[tuple[Wish, int | None]]:
        """Return a seat's gifts, each with its giver, in the order that it gets them."""
        deal, gifts = self.deal, list[tuple[Wish, int | None]]()
        for giver, cards in sorted(self.given.items()):
            pairs = zip(cards, self.receivers(giver), strict=True)
            gifts += [(deal.hands[giver][card], giver) for card, to in pairs if to == seat]
        gifts += [(wish, None) for wish in deal.from_deck[seat]]
        return [gifts[number] for number in deal.shuffles[seat]]

    def stars(self) -> list[int]:
        """Return the stars of those who play."""
        stars = {seat: self.entered.get(seat, 0) for seat in self.seats}
        for seat in self.handed_back:
            for (_, giver), earned in zip(self.received(seat), self.rankings[seat], strict=True):
                if giver is not None:
                    stars[giver] += earned
        return list(stars.values())

    def count_public(self, seat: int) -> int:
        return len(self.rankings[seat]) if seat in self.handed_back else self.shown.count(seat)


class ExpectedGame:
    def __init__(self, rules: Rules, rounds: list[Round]) -> None:
        self._rules, self._rounds, self._now = rules, rounds, rounds[-1]

    def screen(self, seat: int, names: list[str]) -> dict[str, Any]:
        """Return what a seat's key must hold now, as far as the events settle it."""
        now = self._now
        if seat not in now.seats:
            return {"total": None}
        due: dict[str, Any] = {"total": self.total(seat)}
        if self._rules.paper:
            return due
        if seat not in now.given:
            whole = key_names(tuple(names)).whole
            to, hand = [whole[one] for one in now.receivers(seat)], list(now.deal.hands[seat])
            due |= {"ask": "give", "wishes": _on_key(hand), "receivers": to, "round": now.index + 1}
        elif not now.is_delivered:
            due |= {"ask": "gave"}
        elif seat not in now.rankings:
            due |= {"ask": "rank", "wishes": _on_key([wish for wish, _ in now.received(seat)])}
        return due

    def may_see(self, seat: int) -> list[Wish]:
        now = self._now
        wishes = list(now.deal.hands[seat])
        if now.is_delivered:
            wishes += [wish for wish, _ in now.received(seat)]
            if now.speaker is not None:
                wishes += self._public_gifts(now.speaker)
        return wishes

    def points(self, round_: Round, seat: int) -> int:
        """The rules for a pair and for a missed round are written out, so as to check the app's."""
        if seat not in round_.seats:
            return 1
        stars = round_.stars()
        if len(stars) == 2:
            return 3 if sum(stars) > 10 else 2 if sum(stars) == 10 else 1
        return round_points(stars, self._rules.ties)[round_.seats.index(seat)]

    def total(self, seat: int) -> int:
        counted = (one for one in self._rounds if seat in one.counted or one.is_finished)
        return sum(self.points(round_, seat) for round_ in counted)

    def _public_gifts(self, speaker: int) -> list[Wish]:
        now, wishes = self._now, [wish for wish, _ in self._now.received(speaker)]
        if self._rules.guess:
            return wishes
        ranked = sorted(zip(now.rankings[speaker], wishes, strict=True))
        in_order = ranked[::-1] if self._rules.favourites else ranked
        return [wish for _, wish in in_order[: now.count_public(speaker)]]


def _on_key(wishes: list[Wish]) -> list[list[str | None]]:
    return [[for_key(wish.text), wish.category] for wish in wishes]
