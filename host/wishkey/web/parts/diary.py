"""The RANK side of a seat's diary, as far as everyone has seen it."""

from shared_rules.ranking import SLOTS
from wishkey.engine.views import TableView


class Diary:
    """`rank` has wishes by their stars, and so has `givers` once they have been handed back."""

    def __init__(self, view: TableView, seat: int, round_index: int = -1) -> None:
        shown, gifts = view.rounds[round_index].shown[seat], view.rounds[round_index].gifts
        self.rank = {stars: wish for wish, stars in shown}
        self.givers = {gift.stars: gift.giver for gift in gifts if gift.receiver == seat}
        # Which middle slot is empty is a secret too, so it is covered until it has been passed.
        passed = max(self.rank) if SLOTS[0] in self.rank else 0
        hidden = [stars for stars in SLOTS if stars > passed and stars not in self.rank]
        self.face_down = hidden if seat in view.ranked else []
