"""The one writer. It checks a move, commits it, and only then lets anyone see the result."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from shared_rules.deal import MOST_PLAYERS
from wishkey.bots import choices
from wishkey.bots.characters import CHARACTERS
from wishkey.catalogue import DEFAULT, Catalogue, catalogue, languages
from wishkey.decks.shelf import Shelf
from wishkey.engine import moves, views
from wishkey.engine.game import Game
from wishkey.engine.moves import Event, Move
from wishkey.engine.setup import Setup
from wishkey.engine.views import Phase, SeatView, TableView
from wishkey.record import Record, game_record
from wishkey.refusal import Refusal
from wishkey.store import games, people
from wishkey.store.database import Database, StorageRefusal
from wishkey.table import lobby, places
from wishkey.table import seating as seating_store
from wishkey.table.dealing import deal_from_shelf
from wishkey.table.places import Place
from wishkey.table.seating import BLANK_CARDS, Holder, Kind, Seating

log = logging.getLogger(__name__)

Dealer = Callable[[Shelf, Seating, str], Setup]


class Table:
    """`language` is used until the lobby picks one; `dealer` supplies each game's chance."""

    def __init__(
        self, db: Database, language: str = DEFAULT, dealer: Dealer = deal_from_shelf
    ) -> None:
        self.db = db
        self.shelf = Shelf(db)
        self.seating = seating_store.load(db)
        self.view: TableView | None = None  # of the game; None in the lobby
        self.trouble: StorageRefusal | None = None  # why the last write failed
        self.wants_rematch: set[int] = set()
        self.on_change: list[Callable[[], None]] = []
        self._language, self._dealer = language, dealer
        self._game: Game | None = None
        game_id = games.unfinished(db)
        if game_id:
            self._resume(games.load(db, game_id))
            log.info("resumed game %s", game_id)
        else:
            self.seating = lobby.reopened(self.seating)
        self.resumed = game_id is not None  # until the game goes on

    # Looking

    @property
    def say(self) -> Catalogue:
        chosen = self.seating.language
        return catalogue(chosen if chosen in languages() else self._language)

    @property
    def names(self) -> list[str]:
        return [
            seat.person.name if seat.person else lobby.guest_name(self.say, number)
            for number, seat in enumerate(self.seating.seats)
        ]

    @property
    def bot_has_floor(self) -> bool:
        """Say whether a bot is sharing, and so waits for someone to press."""
        view = self.view
        if view is None or view.phase is not Phase.SHARE or view.speaker is None:
            return False
        return self.seating.seats[view.speaker].holder.kind is Kind.BOT

    def record(self) -> Record | None:
        return game_record(self._game, self.view, self.names) if self._game and self.view else None

    def place(self, holder: Holder) -> Place:
        """Return all that a holder may know and do."""
        seat = self.seating.seat_of(holder)
        if seat is None:
            return self._place_without_seat(holder)
        if self.view is None:
            legal = lobby.legal_moves(self.seating, seat)
            return Place(places.ask(legal, None), lobby.turn(self.seating.seats[seat]), legal, seat)
        view = self._seat_view(seat)
        legal, turn = view.moves, view.turn
        if self.bot_has_floor and "rank" not in legal:
            legal += ("nudge",)
        if self.view.phase is Phase.END:
            has_asked = seat in self.wants_rematch
            legal, turn = ((), turn + "+") if has_asked else (("rematch",), turn)
        return Place(places.ask(legal, view), turn, legal, seat, view)

    # Moves

    def play(self, holder: Holder, move: Move) -> None:
        """Carry out a holder's move, or raise a Refusal and change nothing."""
        place = self.place(holder)
        if place.view and move.kind not in ("nudge", "rematch"):
            self._commit(place.seat, move)
        elif move.turn != place.turn:
            raise Refusal("stale_turn")
        elif move.kind not in place.moves:
            raise Refusal("out_of_turn")
        elif place.seat is None:
            self._take_seat(holder)
        elif move.kind == "nudge":
            self._nudge()
        elif move.kind == "rematch":
            self._ask_rematch(place.seat)
        elif move.kind == "start":
            self.start()
        else:
            seat = place.seat
            self.arrange(lambda seating: lobby.answer(self.db, seating, seat, move))
        self.let_bots_play()

    def play_for_table(self, move: Move) -> None:
        """Carry out a move made on the laptop's page."""
        if self.view is None or move.turn != self.view.turn:
            raise Refusal("stale_turn")
        if move.kind == "nudge" and self.bot_has_floor:
            self._nudge()
        elif move.kind == "rematch" and self.view.phase is Phase.END:
            self._reopen_lobby()
        else:
            self._commit(None, move)
        self.let_bots_play()

    def let_bots_play(self) -> None:
        """Make the moves of seats that no person holds. If the disk refuses, call again later."""
        try:
            while found := next(self._bot_moves(), None):
                self._commit(*found)
        except StorageRefusal:
            pass  # `trouble` tells the table, and the move that led here did count

    # Seats

    def arrange(self, change: Callable[[Seating], Seating]) -> None:
        """Change the seating in the lobby."""
        if self.view:
            raise Refusal("game_running")
        self.reseat(change)

    def reseat(self, change: Callable[[Seating], Seating]) -> None:
        """Change the seating, and whatever else `change` writes, in one commit."""
        with self._writing():
            seating = lobby.revised(self.seating, change(self.seating))
            seating_store.save(self.db, seating)
        self.seating = seating
        self.announce()

    def choose_language(self, language: str | None) -> None:
        chosen = language and catalogue(language).language
        self.reseat(lambda seating: replace(seating, language=chosen))

    def assign(self, seat: int, holder: Holder) -> None:
        """Give a seat to another holder. The old one learns nothing more, unless it comes back."""
        old = self.seating.seats[seat]
        if self.seating.seat_of(holder) is not None:
            raise Refusal("holder_seated")
        if self.view and holder.kind is (Kind.BOT if self.view.rules.paper else Kind.NOBODY):
            raise Refusal("bots_with_paper" if self.view.rules.paper else "seat_without_holder")
        away = (old.away or old.holder) if holder.kind is Kind.BOT else None

        def change(seating: Seating) -> Seating:
            for number, other in enumerate(seating.seats):
                if other.away == holder:
                    seating = seating.with_seat(number, away=None)
            asks_name = old.asks_name and holder.has_dial
            return seating.with_seat(seat, holder=holder, away=away, asks_name=asks_name)

        self.reseat(change)
        log.info("seat %d is now held by: %s", seat, holder.kind)
        if self.wants_rematch:
            self._reopen_lobby_if_all_ask()
        self.let_bots_play()

    def rename(self, seat: int, name: str) -> None:
        view, before = self.view, self.seating.seats[seat].person
        if view is None or before is None:
            self.arrange(lambda seating: lobby.named(self.db, seating, seat, name))
            return

        def change(seating: Seating) -> Seating:
            checked = lobby.checked_name(seating, seat, name)
            person = people.rename(self.db, people.find(self.db, checked) or before, checked)
            games.reseat(self.db, view.id, seat, person)
            if person.id != before.id:
                people.drop_if_unplayed(self.db, before)
            return seating.with_seat(seat, person=person)

        self.reseat(change)

    def start(self) -> None:
        if self.view:
            raise Refusal("game_running")
        with self._writing():
            seating = lobby.complete(self.db, self.seating, self.say)
            setup = self._dealer(self.shelf, seating, self.say.language)
            if not setup.rules.paper:
                seating = replace(seating, blanks=("",) * BLANK_CARDS)
            seating = lobby.revised(self.seating, seating)
            # The lobby after this game asks the same again, and no turn may come round twice.
            seats = tuple(replace(seat, turn=seating.revision) for seat in seating.seats)
            seating = replace(seating, seats=seats)
            seated = [seat.person for seat in seating.seats if seat.person]
            games.begin(self.db, setup, seated, datetime.now().astimezone())
            seating_store.save(self.db, seating)
        log.info("game %s began: %d players, %s", setup.id, setup.players, setup.rules)
        self.seating = seating
        self._show(Game(setup))
        self.let_bots_play()

    def carry_on(self) -> None:
        """Take up the offer of the unfinished game."""
        self.resumed = False
        self.announce()

    def announce(self) -> None:
        for listener in self.on_change:
            listener()

    # Inside

    def _resume(self, game: Game) -> None:
        with self.db.reading():
            if len(self.seating.seats) != len(game.seats):
                raise ValueError("the seating is not this game's")
            self._show(game)
            for seat in game.seats:
                self._seat_view(seat)

    def _commit(self, seat: int | None, move: Move) -> None:
        game = self._game
        assert game is not None
        event = moves.decide(game, seat, move)
        with self._writing():
            games.append(self.db, game.setup.id, game.events + 1, event)
            if state := _ending(game, event):
                games.set_state(self.db, game.setup.id, state)
        moves.apply(game, event)
        log.info("event %d: %s by seat %s; now %s", game.events, event.kind, seat, game.phase)
        self.resumed = False
        if game.phase is Phase.ABANDONED:
            self._reopen_lobby()
        else:
            self._show(game)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self.db.transaction():
                yield
        except StorageRefusal as refusal:
            self.trouble = refusal
            self.announce()
            raise
        self.trouble = None

    def _show(self, game: Game | None) -> None:
        self._game, self.view = game, views.table_view(game) if game else None
        self.announce()

    def _seat_view(self, seat: int) -> SeatView:
        assert self._game is not None
        return views.seat_view(self._game, seat, self.view)

    def _place_without_seat(self, holder: Holder) -> Place:
        turn = f"free.{self.seating.revision}"
        for seat in self.seating.seats:
            if seat.away == holder:
                return Place("away", turn, ("come_back",))
        if self.view is None and holder.has_dial and len(self.seating.seats) < MOST_PLAYERS:
            return Place("join", turn, ("join",))
        return Place("spare", turn)

    def _take_seat(self, holder: Holder) -> None:
        for number, seat in enumerate(self.seating.seats):
            if seat.away == holder:
                self.assign(number, holder)
                return
        self.arrange(lambda seating: lobby.sit(self.db, seating, holder))

    def _nudge(self) -> None:
        assert self.view is not None and self.view.speaker is not None
        move = choices.sharing_move(self._seat_view(self.view.speaker))
        assert move is not None
        self._commit(self.view.speaker, move)

    def _ask_rematch(self, seat: int) -> None:
        self.wants_rematch.add(seat)
        self._reopen_lobby_if_all_ask()

    def _reopen_lobby_if_all_ask(self) -> None:
        # The ending stays up until every person has had enough of it.
        seats = enumerate(self.seating.seats)
        if all(number in self.wants_rematch for number, one in seats if one.holder.is_person):
            self._reopen_lobby()
        else:
            self.announce()

    def _reopen_lobby(self) -> None:
        # Nothing needs saving: starting up with no unfinished game comes to the same seating.
        self.seating = lobby.reopened(self.seating)
        self.wants_rematch = set()
        self._show(None)

    def _bot_moves(self) -> Iterator[tuple[int, Move]]:
        if self.view is None:
            return
        holders = [seat.holder for seat in self.seating.seats]
        # People share first. A bot then takes the floor, but shows nothing until it is nudged.
        people_are_done = not any(holders[seat].is_person for seat in self.view.waiting_for)
        for seat in self.view.waiting_for:
            if holders[seat].is_person:
                continue
            view = self._seat_view(seat)
            character = CHARACTERS.get(holders[seat].id, CHARACTERS["Pixel"])
            if move := choices.choose(view, character, self.view.id):
                yield seat, move
            elif people_are_done and "take_floor" in view.moves:
                yield seat, Move("take_floor", view.turn)


def _ending(game: Game, event: Event) -> str | None:
    """Return the state in which an event is about to leave the stored game, if it ends it."""
    if event.kind == "abandon":
        return games.ABANDONED
    is_last_result = game.phase is Phase.RESULT and len(game.rounds) == game.rules.rounds
    return games.FINISHED if is_last_result and event.kind == "go_on" else None
