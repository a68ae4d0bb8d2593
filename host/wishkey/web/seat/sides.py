"""The lists of wishes under a touch page's question."""

from wishkey.catalogue import Catalogue
from wishkey.engine.views import Phase, SeatView
from wishkey.wish import Wish

Line = tuple[int, Wish, str]  # stars, the wish, and whom it is from or for
Sides = dict[str, list[Line]]


def sides(view: SeatView, names: list[str], say: Catalogue, is_private: bool) -> Sides:
    """On the laptop others look on, so there a RANK side has only what has been shown."""
    table, round_ = view.table, view.table.round
    givers = {gift.wish: say("game.from", name=names[gift.giver]) for gift in round_.gifts}
    own = zip(view.received, view.ranking, strict=False) if is_private else round_.shown[view.seat]
    shown = () if table.speaker is None else round_.shown[table.speaker]
    if table.phase is Phase.SHARE:
        shown = shown[:-1]  # the last is shown large
    if table.speaker == view.seat and (table.phase is Phase.REVEAL or not is_private):
        own = ()  # they would stand twice
    elif table.speaker == view.seat:
        shown = ()
    return {
        "speakers": [(stars, wish, givers.get(wish, "")) for wish, stars in shown],
        "rank": [(stars, wish, givers.get(wish, "")) for wish, stars in own],
        "score": [
            (gift.stars, gift.wish, say("seat.for", name=names[gift.receiver]))
            for gift in round_.gifts
            if gift.giver == view.seat and gift.receiver != table.speaker
        ],
    }
