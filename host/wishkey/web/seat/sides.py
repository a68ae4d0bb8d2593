"""The lists of wishes under a phone's question."""

from wishkey.catalogue import Catalogue
from wishkey.engine.views import Phase, SeatView
from wishkey.wish import Wish

Line = tuple[int, Wish, str]  # stars, the wish, and whom it is from or for
Sides = dict[str, list[Line]]


def sides(view: SeatView, names: list[str], say: Catalogue) -> Sides:
    table, round_ = view.table, view.table.round
    by_seat: dict[int | None, str] = {None: say("pair.the_deck"), **dict(enumerate(names))}
    givers = {gift.wish: say("game.from", name=by_seat[gift.giver]) for gift in round_.gifts}
    is_speaking, is_revealed = table.speaker == view.seat, table.phase is Phase.REVEAL
    # The wish being shared, and a whole reveal, are shown large above these.
    own = () if is_speaking and is_revealed else zip(view.received, view.ranking, strict=False)
    is_listening = table.speaker is not None and not is_speaking and not is_revealed
    shown = round_.shown[table.speaker or 0][:-1] if is_listening else ()
    return {
        "speakers": [(stars, wish, givers.get(wish, "")) for wish, stars in shown],
        "rank": [(stars, wish, givers.get(wish, "")) for wish, stars in own],
        "score": [
            (gift.stars, gift.wish, say("seat.for", name=names[gift.receiver]))
            for gift in round_.gifts
            if gift.giver == view.seat and gift.receiver != table.speaker
        ],
    }
