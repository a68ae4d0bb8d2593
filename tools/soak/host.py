"""Whoever sits by the laptop: sets the table, and uses the page's buttons, not always wisely."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from tools.soak.laptop import Laptop
from tools.soak.player import entry
from tools.soak.scenario import Scenario
from tools.soak.world import Failure
from wishkey.engine.moves import Move
from wishkey.engine.views import Phase, TableView
from wishkey.refusal import Refusal
from wishkey.store.errors import StorageRefusal
from wishkey.table import lobby
from wishkey.table.bot_seats import bot_has_floor
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import assign, rename, sit
from wishkey.table.table import Table


class Host:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._world = scenario, scenario.world
        self._clicked: list[Move] = []
        self._will_abandon = self._world.rng.random() < 0.08

    def act(self) -> None:
        laptop = self._scenario.awake
        if laptop is None:
            return
        table = laptop.table
        try:
            if table.view:
                self._tend_game(laptop, table.view)
            elif not self._scenario.referee.is_over:
                self._set_table(table)
        except StorageRefusal:
            if table.trouble is None:
                raise Failure("the page does not say why nothing was saved") from None

    def _set_table(self, table: Table) -> None:
        scenario, seating = self._scenario, table.seating
        keyless = [seat for seat in seating.seats if not seat.holder.has_dial]
        ids = {player.board.id for player in scenario.players}
        if any(seat.holder.has_dial and seat.holder.id not in ids for seat in seating.seats):
            raise Failure("a key has lost its seat")
        if seating.rules != scenario.rules:
            table.arrange(lambda seating: replace(seating, rules=scenario.rules))
        elif len(keyless) < scenario.keyless_seats:
            sit(table, self._stand_in(table))

    def _tend_game(self, laptop: Laptop, view: TableView) -> None:
        table = laptop.table
        # Otherwise the keys must carry the game, or a stuck one would go unnoticed.
        is_alone = not any(seat.holder.is_person for seat in table.seating.seats)
        if is_alone or self._world.slips(0.02):
            self._press_on(table, view)
        elif self._world.slips(0.05):
            self._interfere(laptop, view)

    def _press_on(self, table: Table, view: TableView) -> None:
        if bot_has_floor(table):
            self._click(table, "nudge")
        elif view.phase is Phase.END:
            self._click(table, "rematch")
        elif kinds := [kind for kind in ("go_on", "confirm") if kind in view.moves]:
            self._click(table, kinds[0])
        elif "enter" in view.moves:
            on_paper = self._scenario.paper_stars()
            self._click(table, "enter", **entry(self._world, on_paper, list(view.round.stars)))

    def _interfere(self, laptop: Laptop, view: TableView) -> None:
        table, rng, tally = laptop.table, self._world.rng, self._world.tally
        number = rng.randrange(view.players)
        seat, spares = table.seating.seats[number], laptop.spare_keys()
        is_bots_own = seat.holder.kind is Kind.BOT and seat.away is None
        match rng.choice(("floor", "correct", "abandon", "again", "rename", "leave", "move")):
            case "floor" if "leave_floor" in view.moves:
                self._click(table, "leave_floor")
            case "correct" if "correct" in view.moves:
                self._click(table, "correct", round=0, stars=self._scenario.possible_stars())
            case "abandon" if self._will_abandon and "abandon" in view.moves:
                self._click(table, "abandon")
            case "again" if self._clicked:
                tally["old clicks sent again"] += 1
                self._send(table, rng.choice(self._clicked[-3:]))
            case "rename" if not is_bots_own:
                rename(table, number, f"Name {self._world.now_ms}")
                tally["renames"] += 1
            case "leave" if seat.holder.is_person:
                assign(table, number, self._stand_in(table))
                tally["seats left to a bot, or to nobody"] += 1
            case _ if spares and not is_bots_own:
                assign(table, number, rng.choice(spares))
                tally["seats moved to a spare key"] += 1
            case _ if seat.away:
                assign(table, number, seat.away)
                tally["seats handed back on the page"] += 1

    def _stand_in(self, table: Table) -> Holder:
        return (
            Holder.new(Kind.NOBODY) if self._scenario.rules.paper else lobby.free_bot(table.seating)
        )

    def _click(self, table: Table, kind: str, **facts: Any) -> None:
        assert table.view is not None
        fields = {"do": kind, "turn": table.view.turn, **facts}
        self._scenario.referee.sees_made("page", fields)
        self._clicked.append(Move.from_json(fields))
        self._send(table, self._clicked[-1])

    def _send(self, table: Table, move: Move) -> None:
        with suppress(Refusal), self._scenario.referee.watching("page", move):
            play_for_table(table, move)
