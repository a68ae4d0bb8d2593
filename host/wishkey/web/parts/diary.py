"""The RANK side of a seat's diary, as far as everyone has seen it."""

from shared_rules.deal import gift_count
from shared_rules.ranking import SLOTS
from wishkey.engine.views import TableView


class Diary:
    """`rank` has wishes by their stars, and so has `givers` once they have been handed back."""

    def __init__(self, view: TableView, seat: int, round_index: int = -1) -> None:
        shown, gifts = view.rounds[round_index].shown[seat], view.rounds[round_index].gifts
        self.rank = {stars: wish for wish, stars in shown}
        self.givers = {gift.stars: gift.giver for gift in gifts if gift.receiver == seat}
        # Which middle slot is empty is a secret too, so every slot above the last shown is covered.
        hides = seat in view.ranked and len(shown) < gift_count(view.players)
        self.face_down = [stars for stars in SLOTS if hides and stars > max(self.rank, default=0)]
