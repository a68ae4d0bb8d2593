"""The RANK side of each seat's diary, as far as everyone has seen it."""

from dataclasses import dataclass

from shared_rules.deal import gift_count
from shared_rules.ranking import SLOTS
from wishkey.engine.views import TableView
from wishkey.wish import Wish


@dataclass(frozen=True)
class Diary:
    """The dicts are by the slot's stars."""

    rank: dict[int, Wish]
    face_down: tuple[int, ...]  # slots that may still hold a wish
    givers: dict[int, int]  # once it has been handed back


def diaries(view: TableView, round_index: int = -1) -> list[Diary]:
    round_, result = view.rounds[round_index], []
    for seat, shown in enumerate(round_.shown):
        # Which middle slot is empty is a secret too, so every slot above the last shown is covered.
        hides = seat in view.ranked and len(shown) < gift_count(view.players)
        last = shown[-1][1] if shown else 0
        result.append(
            Diary(
                rank={stars: wish for wish, stars in shown},
                face_down=tuple(stars for stars in SLOTS if hides and stars > last),
                givers={gift.stars: gift.giver for gift in round_.gifts if gift.receiver == seat},
            )
        )
    return result
