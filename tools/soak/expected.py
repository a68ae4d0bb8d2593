"""The referee's model of a game, built from the stored events and never from a view."""

from dataclasses import dataclass, field
from typing import Any

from shared_rules.deal import receivers
from shared_rules.scoring import points_under
from wishkey.engine.setup import Setup
from wishkey.key_text import for_key
from wishkey.link.key_names import key_names
from wishkey.wish import Wish


@dataclass
class Round:
    given: dict[int, list[int]] = field(default_factory=dict)
    rankings: dict[int, list[int]] = field(default_factory=dict)
    shown: list[int] = field(default_factory=list)  # a seat, once for each wish it has shown
    speaker: int | None = None
    guesses: list[tuple[int, int | None]] = field(default_factory=list)  # by whom, about whom
    handed_back: list[int] = field(default_factory=list)
    entered: dict[int, int] = field(default_factory=dict)
    counted: set[int] = field(default_factory=set)


class ExpectedGame:
    def __init__(self, setup: Setup, rounds: list[Round]) -> None:
        self._setup, self._rounds = setup, rounds[: setup.rules.rounds]
        self._seats = range(setup.players)

    def screen(self, seat: int, names: list[str]) -> dict[str, Any]:
        """Return what a seat's key must hold now, as far as the events settle it."""
        index, now = len(self._rounds) - 1, self._rounds[-1]
        due: dict[str, Any] = {"total": self._total(seat)}
        if self._setup.rules.paper:
            return due
        if seat not in now.given:
            whole = key_names(tuple(names)).whole
            to = [whole[one] for one in receivers(seat, len(self._seats), index)]
            hand = _on_key(list(self._setup.deals[index].hands[seat]))
            due |= {"ask": "give", "wishes": hand, "receivers": to, "round": index + 1}
        elif len(now.given) < len(self._seats):
            due |= {"ask": "gave"}
        elif seat not in now.rankings:
            due |= {"ask": "rank", "wishes": _on_key([w for w, _ in self.received(index, seat)])}
        return due

    def stars(self, index: int) -> list[int]:
        round_ = self._rounds[index]
        stars = [round_.entered.get(seat, 0) for seat in self._seats]
        for seat in round_.handed_back:
            gifts = zip(self.received(index, seat), round_.rankings[seat], strict=True)
            for (_, giver), earned in gifts:
                stars[giver] += earned
        return stars

    def received(self, index: int, seat: int) -> list[tuple[Wish, int]]:
        """Return a seat's gifts, each with its giver, in the order that it gets them."""
        deal, gifts = self._setup.deals[index], []
        for giver, cards in sorted(self._rounds[index].given.items()):
            pairs = zip(cards, receivers(giver, len(self._seats), index), strict=True)
            gifts += [(deal.hands[giver][card], giver) for card, to in pairs if to == seat]
        return [gifts[number] for number in deal.shuffles[seat]]

    def public_gifts(self, index: int, speaker: int) -> list[Wish]:
        """Return those of a speaker's gifts that everyone may see."""
        round_, wishes = self._rounds[index], [wish for wish, _ in self.received(index, speaker)]
        if self._setup.rules.guess:
            return wishes
        ranked = sorted(zip(round_.rankings.get(speaker, ()), wishes, strict=False))
        return [wish for _, wish in ranked[: round_.shown.count(speaker)]]

    def _total(self, seat: int) -> int:
        counted = [n for n, round_ in enumerate(self._rounds) if seat in round_.counted]
        return sum(points_under(vars(self._setup.rules), self.stars(n))[seat] for n in counted)


def _on_key(wishes: list[Wish]) -> list[list[str | None]]:
    return [[for_key(wish.text), wish.category] for wish in wishes]
