"""Whoever sits by the laptop: uses the page's buttons in a game, not always wisely."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from tools.soak.laptop import Laptop
from tools.soak.player import entry
from tools.soak.scenario import Scenario
from tools.soak.world import Failure
from wishkey.engine.moves import Move
from wishkey.engine.views import Phase, TableView
from wishkey.refusal import Refusal
from wishkey.store.errors import StorageRefusal
from wishkey.table import audience, gathering, lobby, regrouping
from wishkey.table.bot_seats import bot_has_floor
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import assign, rename
from wishkey.table.table import Table


class Host:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._world = scenario, scenario.world
        self._clicked: defaultdict[int, list[Move]] = defaultdict(list)  # by table
        rng = self._world.rng
        self._will_abandon = rng.random() < 0.08
        self._will_hurry, self._will_excuse = rng.random() < 0.35, rng.random() < 0.6
        self._latecomers = rng.choice((0, 1, 1, 2)) if scenario.rules.rounds > 1 else 0

    def act(self) -> None:
        laptop = self._scenario.awake
        if laptop is None:
            return
        try:
            for table in laptop.tables.all:
                if table.view:
                    self._tend_game(laptop, table, table.view)
        except StorageRefusal:
            check_trouble_shown(laptop)

    def _tend_game(self, laptop: Laptop, table: Table, view: TableView) -> None:
        # Otherwise the keys must carry the game, or a stuck one would go unnoticed.
        is_alone = not any(table.seating.seats[one].holder.is_person for one in view.round.seats)
        is_awaited = self._scenario.is_hosted and view.phase is Phase.END
        if is_alone or is_awaited or self._world.slips(0.02):
            self._press_on(table, view)
        elif self._world.slips(0.05):
            self._interfere(laptop, table, view)
        elif table.is_playing and self._world.slips(0.2):
            self._mind_company(laptop, table, view)

    def _mind_company(self, laptop: Laptop, table: Table, view: TableView) -> None:
        world, tally = self._world, self._world.tally
        if self._latecomers:
            self._latecomers -= 1
            self._scenario.add_key()
        elif asking := audience.latecomers(table):
            is_welcome = world.rng.random() < 0.8
            (audience.admit if is_welcome else audience.turn_down)(table, asking[0])
            tally[f"latecomers {'admitted' if is_welcome else 'turned down'}"] += 1
        elif self._will_excuse and world.slips(0.15):
            seat = world.rng.randrange(view.players)
            is_out = not table.seating.seats[seat].sits_out
            if not is_out or regrouping.may_sit_out(table.seating, view):
                audience.sit_out(table, seat, is_out)
        elif self._will_hurry and world.slips(0.15):
            if "all_rounds" in view.moves:
                self._click(table, "all_rounds")
            elif laptop.tables.are_several:
                gathering.last_round(laptop.tables)
            elif "last_round" in view.moves:
                self._click(table, "last_round")

    def _press_on(self, table: Table, view: TableView) -> None:
        if bot_has_floor(table):
            self._click(table, "nudge")
        elif view.phase is Phase.END:
            self._click(table, "rematch")
        elif kinds := [kind for kind in ("go_on", "confirm") if kind in view.moves]:
            self._click(table, kinds[0])
        elif "enter" in view.moves:
            entered = [view.round.stars[seat] for seat in view.round.seats]
            on_paper = self._scenario.paper_stars(view.turn, len(entered))
            self._click(table, "enter", **entry(self._world, on_paper, entered))

    def _interfere(self, laptop: Laptop, table: Table, view: TableView) -> None:
        rng, tally, clicked = self._world.rng, self._world.tally, self._clicked[table.number]
        number = rng.randrange(view.players)
        seat, spares = table.seating.seats[number], laptop.spare_keys()
        is_bots_own = seat.holder.kind is Kind.BOT and seat.away is None
        match rng.choice(("floor", "correct", "abandon", "again", "rename", "leave", "move")):
            case "floor" if "leave_floor" in view.moves:
                self._click(table, "leave_floor")
            case "correct" if "correct" in view.moves:
                index = rng.randrange(len(view.rounds))
                stars = self._scenario.possible_stars(len(view.rounds[index].seats))
                self._click(table, "correct", round=index, stars=stars)
            case "abandon" if self._will_abandon and "abandon" in view.moves:
                self._click(table, "abandon")
            case "again" if clicked:
                tally["old clicks sent again"] += 1
                self._send(table, rng.choice(clicked[-3:]))
            case "rename" if not is_bots_own:
                rename(table, number, f"Name {table.number}.{self._world.now_ms}")
                tally["renames"] += 1
            case "leave" if seat.holder.is_person:
                assign(table, number, stand_in(table))
                tally["seats left to a bot, or to nobody"] += 1
            case _ if spares and not is_bots_own:
                assign(table, number, rng.choice(spares))
                tally["seats moved to a spare key"] += 1
            case _ if seat.away:
                assign(table, number, seat.away)
                tally["seats handed back on the page"] += 1

    def _click(self, table: Table, kind: str, **facts: Any) -> None:
        assert table.view is not None
        fields = {"do": kind, "turn": table.view.turn, **facts}
        self._scenario.referees.sees_made("page", fields)
        self._clicked[table.number].append(move := Move.from_json(fields))
        self._send(table, move)

    def _send(self, table: Table, move: Move) -> None:
        with suppress(Refusal), self._scenario.referees.at(table).watching("page", move):
            play_for_table(table, move)


def stand_in(table: Table) -> Holder:
    return Holder.new(Kind.NOBODY) if table.seating.rules.paper else lobby.free_bot(table.seating)


def check_trouble_shown(laptop: Laptop) -> None:
    if not any(table.trouble for table in laptop.tables.all):
        raise Failure("the page does not say why nothing was saved") from None
