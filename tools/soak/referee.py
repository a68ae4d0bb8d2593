"""Checks what the app stores and sends against what the players really did.

It keeps its own account, from the stored events, and never asks the engine what is allowed.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tools.soak.expected import ExpectedGame, Round
from tools.soak.world import Failure, World
from wishkey.engine.moves import Move
from wishkey.engine.setup import Setup
from wishkey.engine.views import TableView
from wishkey.store.database import Database
from wishkey.table.moves import BESIDE_A_GAME, IN_THE_LOBBY, WITHOUT_A_SEAT
from wishkey.table.seating import Seating
from wishkey.table.table import Table

WISH = re.compile(rb"Wish \d+\.")  # how every wish in the soak's deck begins

_EVENTS = "SELECT kind, seat, facts FROM events WHERE number >= ? ORDER BY number"
_SAID_TO_ANY_KEY = {"view", "id", "was", "lang", "turn", "ask", "moves", "refused"}
_INDIRECT = {*WITHOUT_A_SEAT, *IN_THE_LOBBY, *BESIDE_A_GAME}  # no event of theirs
_CHOICES = ("cards", "stars", "points", "whose", "round", "wish")


class Referee:
    def __init__(self, world: World) -> None:
        self.setup: Setup | None = None
        self.events: list[tuple[str, int | None, str]] = []
        self.in_hand: tuple[str, Move] | None = None  # the move before the table, and its sender
        self.committed_at = 0
        self._world = world
        self._rounds = [Round()]
        self._stage = 0  # counts the game's steps that end a question for every seat
        self._asked_in: dict[str, int] = {}  # the stage that each event's turn belongs to
        self._made: list[tuple[str, dict[str, Any]]] = []  # moves made, and not yet counted
        self._announced: tuple[TableView | None, Seating] = None, Seating()
        self._events_announced = 0

    @property
    def round_index(self) -> int:
        return len(self._rounds) - 1

    @property
    def is_over(self) -> bool:
        if self.setup is None:
            return False
        return len(self._rounds) > self.setup.rules.rounds or self.events[-1][0] == "abandon"

    # No move counts twice, late, changed or unmade

    def sees_made(self, sender: str, move: dict[str, Any]) -> None:
        self._made.append((sender, move))

    @contextmanager
    def watching(self, sender: str, move: Move) -> Iterator[None]:
        """Note which move is before the table."""
        self.in_hand = sender, move
        try:
            yield
        finally:
            self.in_hand = None

    def sees_commit(self, db: Database) -> None:
        self.committed_at = self._world.now_ms
        rows = db.rows(_EVENTS, len(self.events))
        if self.in_hand:  # any commits after its first are the bots' replies
            self._count(*self.in_hand, rows)
            self.in_hand = None
        for kind, seat, facts in rows:
            self.events.append((kind, seat, facts))
            self._follow(kind, seat, json.loads(facts))

    def _count(self, sender: str, move: Move, rows: list[Any]) -> None:
        if move.kind == "join" and not move.facts:
            return  # plugging in made it
        if (sender, move.facts) not in self._made:
            raise Failure(f"a move counted twice, or was never made: {move.facts}")
        self._made.remove((sender, dict(move.facts)))
        # A ranking that was taken back stays open while others share.
        if move.kind != "rank" and self._asked_in.get(move.turn, self._stage) != self._stage:
            raise Failure(f"a move from an earlier phase counted: {move.facts}")
        chosen = {name: move.facts[name] for name in _CHOICES if name in move.facts}
        stored = [(kind, json.loads(facts)) for kind, _, facts in rows]
        if move.kind not in _INDIRECT and stored != [(move.kind, chosen)]:
            raise Failure(f"{move.facts} was stored as {stored}")
        self._world.tally["moves counted"] += 1

    def _follow(self, kind: str, seat: Any, facts: dict[str, Any]) -> None:
        round_ = self._rounds[-1]
        if kind == "setup":
            self.setup = Setup.from_json(facts)
        elif kind == "give":
            round_.given[seat] = facts["cards"]
        elif kind == "rank":
            round_.rankings[seat] = facts["stars"]
        elif kind == "take_back":
            del (round_.rankings if self._is_delivered() else round_.given)[seat]
            round_.guesses = [one for one in round_.guesses if one[1] != seat]
        elif kind in ("take_floor", "leave_floor"):
            round_.speaker = seat if kind == "take_floor" else None
        elif kind == "guess":
            if (
                round_.speaker in (None, seat, *round_.shown)
                or (seat, round_.speaker) in round_.guesses
            ):
                raise Failure("a guess counted twice, or after guessing had closed")
            round_.guesses.append((seat, round_.speaker))
        elif kind == "enter":
            round_.entered[facts["whose"]] = facts["stars"]
        elif kind == "correct":
            self._rounds[facts["round"]].entered = dict(enumerate(facts["stars"]))
        elif kind == "count":
            round_.counted.add(seat)
        elif kind == "show":
            round_.shown.append(seat)
        elif kind == "hand_back":
            round_.handed_back.append(seat)
        elif kind == "go_on" and self._has_counted():
            self._rounds.append(Round())
        is_last_gift = kind == "give" and self._is_delivered()
        self._stage += is_last_gift or kind in ("setup", "hand_back", "go_on", "confirm", "abandon")
        assert self.setup is not None
        self._asked_in[f"{self.setup.id}.{len(self.events) - 1}"] = self._stage

    def _last_but_guesses(self) -> int:
        return max(number for number, (kind, _, _) in enumerate(self.events) if kind != "guess")

    def _has_counted(self) -> bool:
        kinds = (kind for kind, _, _ in reversed(self.events[:-1]) if kind != "correct")
        return next(kinds) == "count"

    def _is_delivered(self) -> bool:
        return self.setup is not None and len(self._rounds[-1].given) == self.setup.players

    # Nothing that was acknowledged is lost

    def sees_announced(self, table: Table) -> None:
        view = table.view
        self._announced, self._events_announced = (view, table.seating), len(self.events)
        if view is None:
            return
        if _event_number(view.turn) >= len(self.events):
            raise Failure(f"an answer went out before its commit: event {view.turn}")
        round_ = self._rounds[len(view.rounds) - 1]
        shown = [round_.shown.count(seat) for seat in range(view.players)]
        givers_known = {gift.receiver for gift in view.round.gifts}
        if list(map(len, view.round.shown)) != shown or givers_known != set(round_.handed_back):
            raise Failure("a secret leaked: the table shows other wishes than were shared")
        judged = view.by_way["guess"].rounds[-1] if "guess" in view.by_way else ()
        known = {one for one in round_.guesses if one[1] in round_.handed_back}
        if {(guess.guesser, guess.speaker) for guess in judged} != known:
            raise Failure("a secret leaked, or a guess was lost: the table shows other guesses")

    def sees_restart(self, table: Table) -> None:
        """Check that the table is as it was last seen, or on by a move that nobody heard of."""
        view, seating = self._announced
        self.sees_history(table.household.db)
        if table.seating.revision < seating.revision:
            raise Failure("a change of seats was lost")
        if table.view is None:
            if self.setup and not self.is_over:
                raise Failure("the unfinished game was not offered")
        elif _event_number(table.view.turn) != self._last_but_guesses():
            raise Failure("the game did not resume at its last stored move")
        elif view and self._events_announced == len(self.events) and view != table.view:
            raise Failure("the resumed game differs")
        elif view and table.seating.revision == seating.revision and table.seating != seating:
            raise Failure("the resumed seats differ")
        self.sees_announced(table)

    def sees_history(self, db: Database) -> None:
        if db.rows(_EVENTS, 0) != self.events:
            raise Failure("stored moves were lost or rewritten")

    # Every key shows the right screen

    def sees_held(self, table: Table, seat: int, view: Mapping[str, object]) -> None:
        """Check the view in a key that has had time to catch up."""
        if self.setup is None or table.view is None:
            due: dict[str, Any] = {"total": 0} if "total" in view else {}
        else:
            account = ExpectedGame(self.setup, self._rounds)
            due = account.screen(seat, table.names)
            if view["ask"] == "count":
                due |= {"seat": seat, "stars": account.stars(self.round_index)}
        for name, value in due.items():
            if view.get(name) != value:
                raise Failure(f"seat {seat}'s key has the wrong {name}, not {value}: {view}")

    # No secret leaks

    def sees_sent(self, table: Table, key_id: str, line: bytes, view: dict[str, Any]) -> None:
        """Check a line on its way to the key that really is at the other end."""
        seats = table.seating.seats
        seat = next((n for n, one in enumerate(seats) if one.holder.id == key_id), None)
        if seat is None:
            away = {"says"} if view["ask"] == "away" else set()
            if set(view) - _SAID_TO_ANY_KEY - away:
                raise Failure(f"a secret leaked to a key with no seat: {view}")
            return
        wishes = WISH.findall(line)
        if wishes and not set(wishes) <= self._may_see(seat):
            raise Failure(f"a secret leaked to seat {seat}: {view}")
        if isinstance(view.get("stars"), list) and not self._are_stars_public():
            raise Failure(f"a secret leaked to seat {seat}: the stars, in {view}")

    def _may_see(self, seat: int) -> set[bytes]:
        assert self.setup is not None
        wishes = list(self.setup.deals[self.round_index].hands[seat])
        if self._is_delivered():
            account, round_ = ExpectedGame(self.setup, self._rounds), self._rounds[-1]
            wishes += [wish for wish, _ in account.received(self.round_index, seat)]
            if round_.speaker is not None:
                wishes += account.public_gifts(self.round_index, round_.speaker)
        return set(WISH.findall(" ".join(wish.text for wish in wishes).encode()))

    def _are_stars_public(self) -> bool:
        assert self.setup is not None
        return self.setup.rules.paper or len(self._rounds[-1].handed_back) == self.setup.players


def _event_number(turn: str) -> int:
    return int(turn.rpartition(".")[2])
