"""The table's state, and its one writer: a change is committed before anyone can see it."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from shared_rules.deal import PAIR
from wishkey.catalogue import Catalogue
from wishkey.decks.shelf import Shelf
from wishkey.engine import moves, views
from wishkey.engine.game import Game
from wishkey.engine.moves import Event, Move
from wishkey.engine.setup import Setup
from wishkey.engine.views import Phase, SeatView, TableView
from wishkey.household.household import Household
from wishkey.pictures.faces import TABLES
from wishkey.record import Record, game_record
from wishkey.refusal import Refusal
from wishkey.store import games, people
from wishkey.store.errors import StorageRefusal
from wishkey.store.people import Person
from wishkey.table import blank_cards, faces, languages, lobby
from wishkey.table import seating as seating_store
from wishkey.table.dealing import deal_again, deal_from_shelf
from wishkey.table.reactions import Reactions
from wishkey.table.regrouping import regrouped
from wishkey.table.reveal import Reveal
from wishkey.table.seating import Holder, Kind, Seating
from wishkey.table.writing import Writing
from wishkey.ways import new_game
from wishkey.wish import Wish

log = logging.getLogger(__name__)

Dealer = Callable[[Shelf, Seating, str], Setup]
Change = Callable[[Seating], Seating]

_ENDINGS = {Phase.END: games.FINISHED, Phase.ABANDONED: games.ABANDONED}
ENDING_STAYS = timedelta(hours=3)  # through a restart; the next evening begins in the lobby


class Ending(NamedTuple):
    """A finished game, kept for the finale of a room with several tables."""

    view: TableView
    names: list[str]
    faces: list[str]
    stood_in_for: set[int]  # the seats that a bot finished


class Table:
    """Its seats and one game. `dealer` supplies each game's chance."""

    def __init__(
        self, household: Household, dealer: Dealer = deal_from_shelf, number: int = 0
    ) -> None:
        self.household, self.number = household, number
        self.view: TableView | None = None  # of the game; None in the lobby
        self.absent: frozenset[Holder] = frozenset()  # keys and phones that are not connected
        self.on_change: list[Callable[[], None]] = []
        self.reveal, self.reactions = Reveal(), Reactions()
        self.writing = Writing(self.announce)
        self.picks: dict[Holder, tuple[str, object]] = {}  # the audience's, and to which question
        self.before_podium: set[object] = set()  # open table pages that have yet to show it
        self.dealer = dealer
        self._game: Game | None = None
        self._held_news: bool | None = None  # during `as_one_change`, whether there is any
        self.load()
        household.tables.append(self)

    def load(self) -> None:
        db = self.household.db
        stored = seating_store.load(db, self.number)
        self.seating = faces.with_faces(db, stored, stored)  # the releases stored none
        self.trouble: StorageRefusal | None = None  # why the last write failed
        self.wants_rematch: set[int] = set()
        self.ending: Ending | None = None
        unfinished = games.unfinished(db, self.number)
        self.resumed = unfinished is not None  # until the game goes on
        if game_id := unfinished or self._just_ended():
            self._resume(games.load(db, game_id))
            log.info("resumed game %s", game_id)
        else:
            self.seating = lobby.reopened(self.seating)
            self._show(None)

    # Looking

    @property
    def say(self) -> Catalogue:
        return self.household.say

    def say_to(self, holder: Holder) -> Catalogue:
        return self.household.say_in(self.seating.language_of(holder))

    @property
    def title(self) -> str | None:
        """Return which of `TABLES` this is, if there are several."""
        return [*TABLES][self.number] if self.household.settings.tables > 1 else None

    @property
    def is_playing(self) -> bool:
        return self.view is not None and self.view.phase is not Phase.END

    def seat_in_play(self, holder: Holder) -> int | None:
        """Return a holder's seat, unless it sits this round out."""
        seat = self.seating.seat_of(holder)
        return seat if self.view is None or seat in self.view.round.seats else None

    @property
    def people(self) -> list[Person]:
        return [seat.person for seat in self.seating.seats if seat.person]

    @property
    def names(self) -> list[str]:
        return self.names_in(self.say)

    def names_in(self, say: Catalogue) -> list[str]:
        return lobby.names(self.seating, say)

    @property
    def faces(self) -> list[str]:
        return [seat.face for seat in self.seating.seats]

    def free_names(self) -> list[Person]:
        return lobby.free_names(self.household, self.seating)

    def seat_view(self, seat: int) -> SeatView:
        assert self._game is not None
        return views.seat_view(self._game, seat, self.view)

    def written_in_game(self) -> list[Wish]:
        """Return the game's cards that have no category, in an order that tells nothing."""
        game = self._game
        deals = [*(round_.deal for round_ in game.rounds), *game.to_deal] if game else []
        written = (wish for deal in deals for wish in deal.wishes if wish.category is None)
        return sorted(written, key=lambda wish: wish.text)

    def record(self) -> Record | None:
        return game_record(self._game, self.view, self.names) if self._game and self.view else None

    # Writing

    def arrange(self, change: Change) -> None:
        """Change the seating in the lobby."""
        if self.view:
            raise Refusal("game_running")
        self.reseat(change)

    def reseat(self, change: Change, others: Mapping["Table", Change] = {}) -> None:
        """Change the seating, that of `others`, and whatever else that writes, in one commit."""
        with self._writing():
            changes = {self: change, **others}.items()
            saved = {table: table._save(each(table.seating)) for table, each in changes}
        for table, seating in saved.items():
            table.seating = seating
        for table in saved:
            table.announce()

    def clear(self) -> None:
        """Send everybody away, after the game if there was one."""
        self.reopen_lobby()
        self.ending = None
        self.reseat(lambda old: Seating(rules=old.rules, revision=old.revision))

    def reload_people(self) -> None:
        """Follow a name that has been changed or deleted."""
        self.seating, self.ending = self._with_people(self.view.id if self.view else None), None
        self.announce()

    def begin(self) -> None:
        """Deal a game to those who are seated."""
        if self.view:
            raise Refusal("game_running")
        if reason := lobby.why_not_start(self.seating, self.absent):
            raise Refusal(reason)
        settings = self.household.settings
        with self._writing():
            seating = lobby.complete(self.household, self.seating)
            dealt = blank_cards.approved(seating) if settings.hosted else seating
            dealt = replace(dealt, rules=replace(dealt.rules, pair=len(dealt.seats) == PAIR))
            setup = self.dealer(self.household.shelf, dealt, self.say.language)
            seating = self._revised(seating)
            # The lobby after this game asks the same again, and no turn may come round twice.
            seats = tuple(replace(seat, turn=seating.revision) for seat in seating.seats)
            # The host's yes to a latecomer was for the game before, which had a seat left.
            audience = tuple(replace(one, is_admitted=False) for one in seating.audience)
            seating = replace(seating, seats=seats, audience=audience)
            seated = [seat.person for seat in seating.seats if seat.person]
            now, gathering = datetime.now().astimezone(), self.title and settings.gathering
            games.begin(self.household.db, self.number, setup, seated, now, gathering)
            seating_store.save(self.household.db, self.number, seating)
        log.info("game %s began: %d players, %s", setup.id, setup.players, setup.rules)
        self.seating, self.ending = seating, None
        self._show(new_game(setup))

    def commit(self, seat: int | None, move: Move) -> None:
        """Make one of the engine's moves, or raise a Refusal and change nothing."""
        game = self._game
        assert game is not None
        event, seating = moves.decide(game, seat, move), self.seating
        if event.kind in ("give", "rank") and seat is not None and self._has_stand_in(seat):
            event = replace(event, facts={**event.facts, "stand_in": True})
        with self._writing():
            if (
                event.kind == "go_on"
                and game.phase is Phase.RESULT
                and not moves.ending(game, event)
            ):
                event, seating = self._regroup(game, event)
            games.append(self.household.db, game.setup.id, game.events + 1, event)
            if phase := moves.ending(game, event):
                games.set_state(self.household.db, game.setup.id, _ENDINGS[phase])
                self._keep_team_score(phase)
                seating = lobby.revised(seating, self._after(phase))
                seating_store.save(self.household.db, self.number, seating)
        self.seating = seating
        moves.apply(game, event)
        log.info("event %d: %s by seat %s; now %s", game.events, event.kind, seat, game.phase)
        self.resumed = False
        if game.phase is Phase.ABANDONED:
            self.reopen_lobby()
        else:
            self._show(game)
        for listener in self.household.on_game_end if phase else ():
            listener()

    def reopen_lobby(self) -> None:
        had_ending, self.seating = self.seating.ended, lobby.reopened(self.seating)
        if had_ending:
            with suppress(StorageRefusal):  # at worst, a restart shows the ending once more
                seating_store.save(self.household.db, self.number, self.seating)
        self.wants_rematch = set()
        self._show(None)

    def miss(self, absent: frozenset[Holder]) -> None:
        """Note who is not connected. No game starts without them."""
        if absent != self.absent:
            self.absent = absent
            self.announce()

    def note_finale(self, page: object, is_ahead: bool) -> None:
        """Note whether a table page still has the podium ahead of it. Keys wait for those."""
        if is_ahead:
            self.before_podium.add(page)
        elif page in self.before_podium:
            self.before_podium.remove(page)
            self.announce()

    def announce(self) -> None:
        if self._held_news is not None:
            self._held_news = True
            return
        if self.view and not self.is_playing:
            away = {number for number, seat in enumerate(self.seating.seats) if seat.away}
            self.ending = Ending(self.view, self.names, self.faces, away)
        self.reveal.follow(self.view, self.seat_view)
        for listener in self.on_change:
            listener()

    @contextmanager
    def as_one_change(self) -> Iterator[None]:
        """Announce a move together with what follows at once, so that no key draws the between."""
        self._held_news = False
        try:
            yield
        finally:
            has_news, self._held_news = self._held_news, None
            if has_news:
                self.announce()

    # Inside

    def _save(self, seating: Seating) -> Seating:
        seating = self._revised(seating)
        seating_store.save(self.household.db, self.number, seating)
        return seating

    def _regroup(self, game: Game, going_on: Event) -> tuple[Event, Seating]:
        """Add to the event that begins a round who plays it, if that has changed."""
        assert self.view is not None
        seating, seats = regrouped(self.household, self.seating, self.view)
        if tuple(seats) == game.round.seats:
            return going_on, self.seating
        for number, seat in enumerate(seating.seats):
            if number not in game.seats and seat.person:
                games.add_seat(self.household.db, game.setup.id, number, seat.person)
        deals = deal_again(self.household.shelf, game, seats, self.say.language, seating.readers)
        facts = {"seats": seats, "deals": list(map(asdict, deals))}
        return replace(going_on, facts=facts), self._save(seating)

    def _revised(self, seating: Seating) -> Seating:
        seating = faces.with_faces(self.household.db, self.seating, seating)
        faces.remember_first_faces(self.household.db, seating)
        seating = languages.with_languages(self.household.db, self.seating, seating)
        return lobby.revised(self.seating, seating)

    def _with_people(self, game_id: str | None) -> Seating:
        db, seats = self.household.db, self.seating.seats
        found = [seat.person and people.get(db, seat.person.id) for seat in seats]
        pairs = zip(seats, games.players(db, game_id) if game_id else found, strict=True)
        return replace(self.seating, seats=tuple(replace(one, person=who) for one, who in pairs))

    def _has_stand_in(self, number: int) -> bool:
        seat = self.seating.seats[number]
        return seat.holder.kind is Kind.BOT and seat.away is not None

    def _keep_team_score(self, ending: Phase) -> None:
        assert self._game is not None and self.view is not None
        for way in self._game.ways if ending is Phase.END else ():
            if score := way.team_score(self.view):
                games.keep_team_score(self.household.db, self.view.id, way.rule, *score)

    def _after(self, ending: Phase) -> Seating:
        """Return the seating as a game ends. An abandoned one spends only the blanks it showed."""
        assert self._game is not None and self.view is not None
        shown = {wish.text for each in self.view.rounds for seat in each.shown for wish, _ in seat}
        dealt = {wish.text for each in self._game.rounds for wish in each.deal.wishes}
        is_played_out = ending is Phase.END
        spent = {text.casefold() for text in (dealt if is_played_out else shown)}
        return replace(
            blank_cards.erased(self.seating, spent),
            ended=datetime.now().astimezone().isoformat() if is_played_out else None,
        )

    def _just_ended(self) -> str | None:
        """Return the game whose ending was on show a short while ago."""
        if self.seating.ended is None:
            return None
        with self.household.db.reading():
            since = datetime.now().astimezone() - datetime.fromisoformat(self.seating.ended)
        return games.latest(self.household.db, self.number) if since < ENDING_STAYS else None

    def _resume(self, game: Game) -> None:
        with self.household.db.reading():
            self.seating = self._with_people(game.setup.id)
            self._show(game)
            for seat in game.seats:
                self.seat_view(seat)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self.household.db.transaction():
                yield
        except StorageRefusal as refusal:
            self.trouble = refusal
            self.announce()
            raise
        self.trouble = None

    def _show(self, game: Game | None) -> None:
        self._game, self.view = game, views.table_view(game) if game else None
        self.announce()
