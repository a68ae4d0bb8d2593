"""What a way to play may declare. Each default adds nothing to the boxed game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from wishkey.wish import Wish

if TYPE_CHECKING:
    from wishkey.engine.awards import Award
    from wishkey.engine.game import Game, Gift, Round
    from wishkey.engine.views import RoundView, SeatView, TableView

Facts = Mapping[str, Any]


@dataclass(frozen=True)
class MoveRule:
    """Each function is given the game, and the seat that moves or None for the laptop."""

    allowed: Callable[[Game, Any], bool]
    apply: Callable[[Game, Any, Facts], None]
    # Returns only the facts to keep, so that nothing else a holder sends is ever stored.
    check: Callable[[Game, Any, Facts], Facts] = lambda game, seat, facts: {}
    # It means the same whatever others do meanwhile, so their moves do not make it stale.
    lasts: bool = False


@dataclass(frozen=True)
class Choice:
    """A question to the table, which the game never waits for. Its words are `choose.<move>`.

    A seat that is offered `move` answers with an option's index, as the fact named `fact`.
    """

    move: str
    fact: str
    options: tuple[Wish | str, ...]  # a string names a message
    about: int  # the seat whose name is in its words


class Team(NamedTuple):
    """A lane of the standings, and a step of the podium. With no seats, it is the deck."""

    seats: tuple[int, ...]
    points: list[int]  # by round
    place: int = 0

    @property
    def total(self) -> int:
        return sum(self.points)


class Banner(NamedTuple):
    """The table page's headline and advice, and what its big button does."""

    headline: str
    advice: str
    move: str | None = None


class Way:
    """Its parts of pages are the macros of `ways/<folder>/parts.html`."""

    rule: str  # the house rule that switches it on
    folder: str
    deals = True  # whether the laptop deals the cards
    is_chosen = True  # in the lobby, and not by who sits at the table
    best_is_personal = False  # its team score is compared only with the same players'
    needs_deal = False  # if so, it is off while another way has the cards
    first_phase: str | None = None  # of each round
    steps: tuple[str, ...] = ()  # of a round, as the table page lists them
    moves: Mapping[str, MoveRule] = {}
    seat_moves: Mapping[str, tuple[str, ...]] = {}  # by phase
    laptop_moves: Mapping[str, tuple[str, ...]] = {}

    def state(self, round_: Round) -> dict[int, Any]:
        """Return what this way keeps of a round."""
        return round_.by_way[self.rule]

    # In the engine

    def after(self, game: Game, kind: str, seat: int | None) -> None:
        """Follow any move."""

    def stars(self, game: Game, round_: Round) -> list[int] | None:
        return None

    def to_show(self, gifts: list[Gift]) -> list[Gift]:
        """Return those of a speaker's gifts that are shown one by one. Both run from 1 star up."""
        return gifts

    def done(self, game: Game) -> Iterable[int] | None:
        """Return, in a phase of its own, the seats that are not waited for."""
        return None

    def at_stake(self, game: Game, moves: Sequence[str]) -> object:
        """Return what a seat with these moves must have seen. A change gives it a new turn."""
        return None

    # What may be seen

    def public(self, game: Game) -> Any:
        """Return all of its state that anyone may know, which becomes `view.by_way[rule]`."""
        return None

    def choice(self, game: Game) -> Choice | None:
        return None

    # From the views

    def refuse_seats(self, kinds: Sequence[str], is_starting: bool) -> str | None:
        """Return the name of a refusal, if holders of these kinds cannot play this way."""
        return None

    def key_fields(self, view: SeatView, ask: str, names: Sequence[str]) -> Facts:
        return {}

    def banner(self, view: TableView, say: Callable[..., str]) -> Banner | None:
        return None

    def teams(self, view: TableView, rounds: Sequence[RoundView]) -> list[Team] | None:
        """Return who plays against whom, if it is not each seat for itself."""
        return None

    def verdict(self, view: TableView) -> tuple[str, bool] | None:
        """Name the ending of a game that all win or lose together, and say whether they won."""
        return None

    def awards(self, view: TableView) -> Iterable[Award]:
        return ()

    def foreseen(self, view: TableView) -> Iterable[Wish]:
        """Return the wishes that must not be called a surprise."""
        return ()

    def team_score(self, view: TableView) -> tuple[int, int] | None:
        """Return the hits and tries of the table as a team, to be kept if the game ends."""
        return None

    def amend_record(self, record: dict[str, Any], view: TableView) -> None:
        """Add its part. This is called for every game, whether the way is on or not."""
