"""What the page needs to play a reveal, and to give nothing away before its end."""

from dataclasses import dataclass

from shared_rules.asks import REVEAL_MS
from wishkey.engine.views import Phase, TableView
from wishkey.wish import Wish


@dataclass(frozen=True)
class Reveal:
    id: str
    stars_before: list[int]  # by seat
    guess_score_before: tuple[int, int]
    guessers: dict[Wish, list[str]]
    lasts_ms: int = REVEAL_MS


def reveal_of(view: TableView, names: list[str]) -> Reveal | None:
    if view.phase is not Phase.REVEAL:
        return None
    stars = list(view.round.stars)
    for gift in view.round.gifts:
        if gift.receiver == view.speaker:
            stars[gift.giver] -= gift.stars
    right, made = view.guess_score
    guessers: dict[Wish, list[str]] = {}
    for guess in view.round.guesses:
        if guess.speaker == view.speaker:
            guessers.setdefault(guess.wish, []).append(names[guess.guesser])
            right, made = right - guess.is_right, made - 1
    return Reveal(f"{len(view.rounds)}-{view.speaker}", stars, (right, made), guessers)
