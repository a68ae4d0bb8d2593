"""Checks what the app stores and sends at one table against what the players really did.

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
from wishkey.engine.setup import Deal, Setup
from wishkey.engine.views import TableView
from wishkey.store.database import Database
from wishkey.table.moves import BESIDE_A_GAME, IN_THE_LOBBY, WITHOUT_A_SEAT
from wishkey.table.seating import Holder, Seating
from wishkey.table.table import Table

WISH = re.compile(rb"Wish \d+\.")  # how every wish in the soak's deck begins

_EVENTS = """SELECT kind, seat, facts FROM events
    WHERE game IN (SELECT number FROM games WHERE at_table = ?) AND number >= ? ORDER BY number"""
_SAID_TO_ANY_KEY = {"view", "id", "was", "lang", "turn", "ask", "moves", "refused"}
_INDIRECT = {*WITHOUT_A_SEAT, *IN_THE_LOBBY, *BESIDE_A_GAME}  # no event of theirs
_SEAT_IN_TURN = re.compile(r"\.\d\.")
_CHOICES = ("cards", "stars", "points", "whose", "round", "wish")


class Referee:
    """`made` has the moves that have been made and not yet counted, each with its sender."""

    def __init__(self, world: World, table: int, made: list[tuple[str, dict[str, Any]]]) -> None:
        self.setup: Setup | None = None
        self.events: list[tuple[str, int | None, str]] = []
        self.in_hand: tuple[str, Move] | None = None  # the move before the table, and its sender
        self.rounds = [Round()]
        self.is_over = False
        self._world, self._table, self._made = world, table, made
        self._deals: list[Deal] = []  # of the rounds to come
        self._is_cut_short = False
        self._stage = 0  # counts the game's steps that end a question for every seat
        self._asked_in: dict[str, int] = {}  # the stage that each event's turn belongs to
        self._announced: tuple[TableView | None, Seating] = None, Seating()
        self._events_announced = 0

    @property
    def _account(self) -> ExpectedGame:
        assert self.setup is not None
        return ExpectedGame(self.setup.rules, self.rounds)

    # No move counts twice, late, changed or unmade

    @contextmanager
    def watching(self, sender: str, move: Move) -> Iterator[None]:
        """Note which move is before the table."""
        self.in_hand = sender, move
        try:
            yield
        finally:
            self.in_hand = None

    def sees_commit(self, db: Database) -> None:
        rows = db.rows(_EVENTS, self._table, len(self.events))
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
        asked_in = self._asked_in.get(_SEAT_IN_TURN.sub(".", move.turn), self._stage)
        if move.kind != "rank" and asked_in != self._stage:
            raise Failure(f"a move from an earlier phase counted: {move.facts}")
        chosen = {name: move.facts[name] for name in _CHOICES if name in move.facts}
        stored = [(kind, json.loads(facts)) for kind, _, facts in rows]
        if move.kind == "go_on" and stored and "seats" in stored[0][1]:
            chosen |= {name: stored[0][1][name] for name in ("seats", "deals")}  # checked below
        if move.kind not in _INDIRECT and stored != [(move.kind, chosen)]:
            raise Failure(f"{move.facts} was stored as {stored}")
        self._world.tally["moves counted"] += 1

    def _follow(self, kind: str, seat: Any, facts: dict[str, Any]) -> None:
        round_ = self.rounds[-1]
        if kind == "setup":
            self.setup = Setup.from_json(facts)
            first, *self._deals = self.setup.deals
            self.rounds = [Round(0, list(range(self.setup.players)), first)]
        elif kind == "give":
            round_.given[seat] = facts["cards"]
        elif kind == "rank":
            round_.rankings[seat] = facts["stars"]
        elif kind == "take_back":
            del (round_.rankings if round_.is_delivered else round_.given)[seat]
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
            round_.entered[round_.seats[facts["whose"]]] = facts["stars"]
        elif kind == "correct":
            corrected = self.rounds[facts["round"]]
            corrected.entered = dict(zip(corrected.seats, facts["stars"], strict=True))
        elif kind == "count":
            if facts["points"] != self._account.points(round_, seat):
                raise Failure(f"seat {seat} counted the wrong points for {round_.stars()}: {facts}")
            round_.counted.add(seat)
        elif kind == "show":
            if self.setup and self.setup.rules.favourites and seat in round_.shown:
                raise Failure("a speaker showed more than the favourite")
            round_.shown.append(seat)
        elif kind == "hand_back":
            round_.handed_back.append(seat)
        elif kind in ("last_round", "all_rounds"):
            self._is_cut_short = kind == "last_round"
        elif kind == "abandon":
            self.is_over = True
        elif kind == "go_on" and round_.is_finished:
            self.is_over = self._is_cut_short or not self._deals
            if not self.is_over:
                self._begin_round(facts)
        is_last_gift = kind == "give" and round_.is_delivered
        self._stage += is_last_gift or kind in ("setup", "hand_back", "go_on", "confirm", "abandon")
        assert self.setup is not None
        self._asked_in[f"{self.setup.id}.{len(self.events) - 1}"] = self._stage

    def _last_but_guesses(self) -> int:
        return max(number for number, (kind, _, _) in enumerate(self.events) if kind != "guess")

    def _begin_round(self, facts: dict[str, Any]) -> None:
        """Those who sit out must leave, if three remain, and those who were admitted come in."""
        before, (_, seating) = self.rounds[-1].seats, self._announced
        due = [number for number, seat in enumerate(seating.seats) if not seat.sits_out]
        admitted = sum(one.is_admitted for one in seating.audience)
        due += range(len(seating.seats), len(seating.seats) + admitted)
        seats = facts.get("seats", before)
        if seats != (due if len(due) >= 3 else sorted({*due, *before})):
            raise Failure(f"the wrong seats were dealt in: {seats}, and not {due}")
        deal, *self._deals = map(Deal.from_json, facts["deals"]) if seats != before else self._deals
        self.rounds.append(Round(len(self.rounds), seats, deal))

    # Nothing that was acknowledged is lost

    def sees_announced(self, table: Table) -> None:
        view = table.view
        self._announced, self._events_announced = (view, table.seating), len(self.events)
        if view is None:
            return
        if _event_number(view.turn) >= len(self.events):
            raise Failure(f"an answer went out before its commit: event {view.turn}")
        round_, seats = self.rounds[-1], range(view.players)
        if (len(view.rounds), view.phase == "end") != (len(self.rounds), self.is_over):
            raise Failure("the game ended too soon, or went on too long")
        if round_.is_finished and view.totals != list(map(self._account.total, seats)):
            raise Failure(f"the table shows the wrong totals: {view.totals}")
        shown = list(map(round_.count_public, seats))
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
        if db.rows(_EVENTS, self._table, 0) != self.events:
            raise Failure("stored moves were lost or rewritten")

    # Every key shows the right screen

    def sees_held(self, table: Table, seat: int, view: Mapping[str, object]) -> None:
        """Check the view in a key that has had time to catch up."""
        if self.setup is None or table.view is None:
            due: dict[str, Any] = {"total": 0} if "total" in view else {}
        else:
            due, round_ = self._account.screen(seat, table.names), self.rounds[-1]
            if view["ask"] == "count":
                due |= {"seat": round_.seats.index(seat), "stars": round_.stars()}
        for name, value in due.items():
            if view.get(name) != value:
                raise Failure(f"seat {seat}'s key has the wrong {name}, not {value}: {view}")

    # No secret leaks

    def sees_sent(self, table: Table, holder: Holder, line: bytes, view: dict[str, Any]) -> None:
        seat, round_ = table.seating.seat_of(holder), self.rounds[-1]
        if seat is None or (table.view and seat not in round_.seats):
            check_seatless(view)
            return
        wishes = WISH.findall(line)
        if wishes and not set(wishes) <= self._may_see(seat):
            raise Failure(f"a secret leaked to seat {seat}: {view}")
        if isinstance(view.get("stars"), list) and not self._are_stars_public():
            raise Failure(f"a secret leaked to seat {seat}: the stars, in {view}")

    def _may_see(self, seat: int) -> set[bytes]:
        wishes = self._account.may_see(seat) if self.setup and not self.is_over else []
        return set(WISH.findall(" ".join(wish.text for wish in wishes).encode()))

    def _are_stars_public(self) -> bool:
        assert self.setup is not None
        round_ = self.rounds[-1]
        return self.setup.rules.paper or len(round_.handed_back) == len(round_.seats)


def check_seatless(view: dict[str, Any]) -> None:
    """Check what is sent to a key that is spare, away, in the audience or sitting out."""
    away = {"says", "faces"} if view["ask"] == "away" else set()
    if set(view) - _SAID_TO_ANY_KEY - away:
        raise Failure(f"a secret leaked to a key with no seat: {view}")


def _event_number(turn: str) -> int:
    return int(turn.rpartition(".")[2])
