"""The host before the games: opens and sets the tables, mixes people, and may start them all."""

from contextlib import suppress

from shared_rules.deal import PAIR
from tools.soak.host import check_trouble_shown, stand_in
from tools.soak.scenario import Scenario
from tools.soak.world import Failure
from wishkey.store.errors import StorageRefusal
from wishkey.table import gathering, seats
from wishkey.table.seating import Seat
from wishkey.table.table import Table
from wishkey.table.tables import Tables


class Organiser:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._world = scenario, scenario.world
        rng, are_several = self._world.rng, scenario.tables > 1
        self._starts = scenario.is_hosted or (are_several and rng.random() < 0.5)
        self._mixings = rng.choice((0, 1, 2)) if are_several else 0
        self._is_set = False
        self._must_be_even = rng.random() < 0.6  # as they are, if they were open before anyone came
        assert scenario.laptop is not None
        if self._must_be_even:
            self._choose_settings(scenario.laptop.tables)

    def act(self) -> None:
        scenario, laptop = self._scenario, self._scenario.awake
        if laptop is None or all(referee.setup for referee in scenario.referees.all):
            return
        tables, holders = laptop.tables, {player.board.holder for player in scenario.players}
        if any(seat.holder not in holders for table in tables.all for seat in _keys(table)):
            raise Failure("a key has lost its seat")
        if not self._choose_settings(tables):
            return
        try:
            if not self._is_set:
                self._set(tables)
            elif self._starts:
                self._start(tables)
        except StorageRefusal:
            check_trouble_shown(laptop)

    def _choose_settings(self, tables: Tables) -> bool:
        with suppress(StorageRefusal):  # which is the answer to the click
            tables.household.choose(hosted=self._scenario.is_hosted)
            if self._must_be_even or self._are_all_seated(tables):
                gathering.resize(tables, self._scenario.tables)
            return len(tables.all) == self._scenario.tables
        return False

    def _are_all_seated(self, tables: Tables) -> bool:
        return sum(len(_keys(table)) for table in tables.all) == len(self._scenario.players)

    def _set(self, tables: Tables) -> None:
        scenario, first = self._scenario, tables.first
        smallest, *_ = by_size = sorted(tables.all, key=lambda table: len(_keys(table)))
        if any(table.seating.rules != scenario.rules for table in tables.all):
            gathering.set_rules(tables, vars(scenario.rules))
        elif len(first.seating.seats) - len(_keys(first)) < scenario.keyless_seats:
            seats.sit(first, stand_in(first))
        elif not self._are_all_seated(tables):
            return
        elif self._must_be_even and len(_keys(by_size[-1])) > len(_keys(smallest)) + 1:
            raise Failure("the keys were not spread evenly")
        elif self._mixings:
            self._mix(tables, by_size[-1])
        elif not _keys(smallest):
            gathering.move(tables, _keys(by_size[-1])[0].id, smallest)
        elif scenario.rules.paper and (
            short := [table for table in tables.all if len(table.seating.seats) < PAIR]
        ):
            seats.sit(short[0], stand_in(short[0]))
        else:
            self._is_set, scenario.seats_may_start = True, not self._starts

    def _mix(self, tables: Tables, largest: Table) -> None:
        rng, tally = self._world.rng, self._world.tally
        self._mixings, self._must_be_even = self._mixings - 1, False
        if rng.random() < 0.5:
            gathering.shuffle(tables, rng)
            tally["tables shuffled"] += 1
        else:
            to = rng.choice([table for table in tables.all if table is not largest])
            gathering.move(tables, rng.choice(_keys(largest)).id, to)
            tally["keys moved to another table"] += 1

    def _start(self, tables: Tables) -> None:
        """Start every table once. After a death, some may have started, and even finished."""
        referees = self._scenario.referees
        waiting = [table for table in tables.all if not referees.at(table).setup]
        if not all(map(gathering.can_start, waiting)):
            return
        if tables.are_several and not referees.has_begun:
            gathering.start_all(tables, None)
            self._world.tally["tables started together"] += len(waiting)
        else:
            seats.start(waiting[0])


def _keys(table: Table) -> list[Seat]:
    return [seat for seat in table.seating.seats if seat.holder.has_dial]
