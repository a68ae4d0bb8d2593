"""A stored game, read back."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime

from shared_rules.ranking import SLOTS
from wishkey.catalogue import Catalogue, catalogue
from wishkey.engine.views import Gift, RoundView, TableView, table_view
from wishkey.history.player_stats import PlayerStats, Summary, display_names
from wishkey.record import Record, game_record
from wishkey.refusal import Refusal
from wishkey.store import games, people, summaries
from wishkey.store.database import Database
from wishkey.store.errors import StorageRefusal
from wishkey.store.people import Person
from wishkey.ways import WAYS, verdict
from wishkey.wish import Wish

_GAMES_AT_ONCE = 100
_TURN_S = 0.01  # of work on the history, before yielding to the event loop


@dataclass(frozen=True)
class PastGame:
    number: int
    started: datetime
    view: TableView
    record: Record
    stand_ins: set[tuple[str, int, int]]  # the kind, round and seat of a bot's moves for a person
    faces: list[str]

    @property
    def names(self) -> list[str]:
        return [player["name"] for player in self.record["players"]]

    @property
    def rounds(self) -> list[RoundView]:
        """Return the rounds that were played to their end."""
        return [round_ for round_ in self.view.rounds if round_.finished]

    @property
    def favourites(self) -> list[Wish]:
        """Return the wishes that got the most stars. A game with paper cards has none."""
        return [gift.wish for one in self.rounds for gift in one.gifts if gift.stars == SLOTS[-1]]

    @property
    def winners(self) -> list[int]:
        """Return nobody if all lost together, though the record has those with most points."""
        together = verdict(self.view)
        return [] if together and not together[1] else list(self.record["winners"])

    @property
    def file_name(self) -> str:
        return f"wishkey-{self.started.date()}-{self.number}"

    def outcome(self, say: Catalogue) -> str:
        """Say who won, or that the game was not played to its end."""
        names = [self.names[seat] for seat in self.winners]
        if together := verdict(self.view):
            return say(f"history.{together[0]}", names=say.join(self.names))
        if not names:
            return say("history.unfinished")
        return say("history.won", count=len(names), names=say.join(names))

    def giver(self, index: int, gift: Gift) -> int | str:
        """Return the seat that chose a gift, or else the message that says what did."""
        if gift.giver is None:
            return "pair.the_deck"
        return "history.a_bot" if ("give", index, gift.giver) in self.stand_ins else gift.giver

    def summary(self, seat: int) -> Summary:
        return {
            "finished": self.record["finished"],
            "won": seat in self.winners,
            "points": self.record["totals"][seat],
            "ranked": [
                (asdict(gift.wish), gift.stars, self.giver(index, gift))
                for index, round_ in enumerate(self.rounds)
                for gift in round_.gifts
                if gift.receiver == seat and ("rank", index, seat) not in self.stand_ins
            ],
        }


class History:
    """Read access to stored games and players. Long reads yield to the event loop."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._turn_ends = 0.0

    def ended(self) -> list[str]:
        return games.ended(self._db)

    def best_team_score(self, besides: str, rule: str) -> tuple[int, int] | None:
        way = next(way for way in WAYS if way.rule == rule)
        return games.best_team_score(self._db, besides, way)

    def players(self) -> list[Person]:
        return people.remembered(self._db)

    def has_played(self, person: Person) -> bool:
        return games.has_history(self._db, person)

    def player(self, person_id: int) -> Person:
        person = people.get(self._db, person_id)
        if person is None or person.kind != people.PLAYER:
            raise Refusal("no_such_player")
        return person

    def gathering_of(self, game_id: str) -> str | None:
        return games.gathering_of(self._db, game_id)

    def is_unfinished(self, game_id: str) -> bool:
        return games.is_unfinished(self._db, game_id)

    def game(self, game_id: str, say: Catalogue | None = None) -> PastGame:
        """Return a game, with its guests named in the language of `say`."""
        db = self._db
        game, seated = games.load(db, game_id), games.players(db, game_id)
        view = table_view(game)
        return PastGame(
            games.number(db, game_id),
            games.started(db, game_id),
            view,
            game_record(game, view, display_names(seated, say or catalogue())),
            {(kind, each.index, seat) for each in game.rounds for kind, seat in each.stand_ins},
            people.faces_of(seated),
        )

    async def readable(self, ids: Sequence[str], say: Catalogue) -> dict[str, PastGame | None]:
        """Return games by their ids. A damaged one is None, and does not hide the others."""
        found: dict[str, PastGame | None] = dict.fromkeys(ids)
        for game_id in ids:
            with suppress(Refusal):
                found[game_id] = self.game(game_id, say)
            await self._yield_to_loop()
        return found

    async def player_stats(self, person: Person) -> PlayerStats:
        stats, before = PlayerStats(person), None
        while player_games := summaries.player_games(self._db, person, before, _GAMES_AT_ONCE):
            for sitting in player_games:
                if sitting.summary:
                    stats.add(sitting, sitting.summary)
                elif by_seat := self._summarise(sitting.game_id):
                    stats.add(sitting, by_seat[sitting.seat])
                await self._yield_to_loop()
            before = player_games[-1].number
        return stats

    async def summarise_missing(self) -> None:
        """Summarise the games that have no summary, so that no player's page has to."""
        for game_id in summaries.missing(self._db):
            self._summarise(game_id)
            await self._yield_to_loop()

    def _summarise(self, game_id: str) -> list[Summary]:
        try:
            game = self.game(game_id)
        except Refusal:
            return []
        by_seat = [game.summary(seat) for seat in range(game.view.players)]
        with suppress(StorageRefusal):  # they are only a cache
            summaries.keep(self._db, game_id, by_seat)
        return by_seat

    async def _yield_to_loop(self) -> None:
        if time.monotonic() > self._turn_ends:
            await asyncio.sleep(0.001)  # a move needs several passes of the loop, and 0 gives one
            self._turn_ends = time.monotonic() + _TURN_S
