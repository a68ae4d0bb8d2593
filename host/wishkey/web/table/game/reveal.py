"""What the page needs to play a reveal, and to give nothing away before its end."""

from dataclasses import dataclass

from shared_rules.asks import REVEAL_MS
from wishkey.engine.views import Phase, TableView


@dataclass(frozen=True)
class Reveal:
    id: str
    stars_before: list[int]  # by seat
    lasts_ms: int = REVEAL_MS


def reveal_of(view: TableView) -> Reveal | None:
    if view.phase is not Phase.REVEAL:
        return None
    stars = list(view.round.stars)
    for gift in view.round.gifts:
        if gift.receiver == view.speaker:
            stars[gift.giver] -= gift.stars
    return Reveal(f"{len(view.rounds)}-{view.speaker}", stars)
