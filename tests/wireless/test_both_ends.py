"""The firmware's own key and carrier against the laptop's, on a network that is only memory."""

from collections import deque
from dataclasses import replace

import pytest

from scorekey.key import DIM_AFTER_MS, HEARTBEAT_MS
from scorekey.radio.wireless_key import CABLE_WINS_MS
from shared_rules import datagrams, pictures
from tests.wireless.air import Laptop
from tools.drivers.seeded_table import play_until
from wishkey.link.link import QUIET_MS
from wishkey.sim.wireless_key import FaultlessChip, new_wireless_key, radio_fields
from wishkey.store.pairings import Pairing
from wishkey.table.seating import Holder, Kind
from wishkey.wireless import radio_link
from wishkey.wireless.radio_link import POLL_MS

SECRET, HOLDER, STEP_MS = bytes(range(datagrams.SECRET)), Holder(Kind.KEY, "ka"), 50


class Chip(FaultlessChip):
    def __init__(self, air):
        self.air, self.address, self.waiting = air, air.new_address(), deque()

    def host(self):
        return self.address[0]

    def has_input(self):
        return bool(self.waiting)

    def receive(self):
        return self.waiting.popleft()

    def send(self, datagram, to):
        self.air.send(datagram, self.address, to)


class Board:
    """The next `to_lose` datagrams for it are lost."""

    def __init__(self, air, model="pico"):
        self.air, self.chip, self.now = air, Chip(air), 0
        self.address, self.is_on, self.to_lose, self.cable = self.chip.address, True, 0, None
        self.key, self.carrier = new_wireless_key(
            {"id": "ka"}, radio_fields(SECRET), self.chip, 0, model
        )
        air.keys.append(self)

    def receive(self, datagram, sender):
        if self.to_lose:
            self.to_lose -= 1
        else:
            self.chip.waiting.append((datagram, sender))

    def plug_into(self, laptop):
        board = laptop.switchboard
        self.cable = board, board.attach("port", lambda line: self.key.receive(line, self.now))

    def pull_cable(self):
        self.cable[0].detach(self.cable[1])
        self.cable = None

    def wait(self, ms, watch=lambda: None):
        """Return all that `watch` returned meanwhile."""
        seen = set()
        for _ in range(ms // STEP_MS):
            self.now += STEP_MS
            for laptop in self.air.laptops:
                laptop.skipped_ms += STEP_MS
                laptop.carrier.tick([laptop.endpoint])
            self.air.settle()
            while self.is_on and (
                self.carrier.receive(self.now) or self.carrier.work(self.now, True)
            ):
                pass
            if (line := self.carrier.line_for_cable()) and self.cable:
                self.cable[0].hear(self.cable[1], line)
            self.air.settle()
            seen.add(watch())
        return seen

    def presence(self, ms):
        return self.wait(ms, lambda: tuple(one.is_present(HOLDER) for one in self.air.laptops))


@pytest.fixture
def board(air, laptop):
    laptop.table.household.pairings.keep(Pairing("ka", SECRET, "Home"))
    return Board(air)


@pytest.fixture
def sleeper(air, board):
    board.wait(DIM_AFTER_MS + 2 * POLL_MS)
    assert board.key.is_asleep and board.key.view["ask"] == "zero"
    air.log.clear()
    return board


def test_a_key_on_another_laptops_cable_plays_only_there_until_it_is_pulled(air, laptop, board):
    board.wait(2000)
    other = Laptop(air)
    board.plug_into(other)
    board.wait(2 * HEARTBEAT_MS)
    assert len(board.wait(10_000, lambda: board.key.view["view"][0])) == 1
    assert board.presence(5000) == {(False, True)}
    board.key.turn(3, board.now)
    board.key.press(board.now)
    board.wait(HEARTBEAT_MS)
    assert [one.table.seating.seats[0].zeroed for one in (laptop, other)] == [False, True]
    board.pull_cable()
    board.wait(CABLE_WINS_MS + HEARTBEAT_MS)
    assert (board.presence(5000), board.key.view["ask"]) == ({(True, False)}, "zero")


def test_a_key_that_starts_on_another_laptops_cable_takes_no_seat_by_radio(air, laptop, board):
    board.plug_into(other := Laptop(air))
    board.wait(5000)
    assert (laptop.seated, other.seated) == ([], ["ka"])


def test_a_key_is_never_absent_as_its_own_laptops_cable_goes_in_and_out(laptop, board):
    board.wait(2000)
    board.plug_into(laptop)
    assert board.presence(5000) == {(True,)}
    board.pull_cable()
    assert board.presence(5000) == {(True,)}


def test_a_sleeping_key_and_its_laptop_speak_rarely_and_neither_misses_the_other(
    air, laptop, sleeper
):
    def both_ends():
        link = laptop.switchboard.link_of(HOLDER)
        return link and link.status.radio.state

    assert sleeper.wait(10 * POLL_MS, both_ends) == {"linked"}
    assert len(air.log) == 2 * 10


def test_a_sleeping_key_is_not_absent_for_a_few_lost_datagrams(sleeper):
    sleeper.to_lose = 5
    assert sleeper.presence(3 * POLL_MS) == {(True,)}


@pytest.mark.parametrize("lost", [0, 1, 2])
@pytest.mark.parametrize("later_ms", range(0, POLL_MS, 1300))
def test_a_question_wakes_a_sleeping_key_within_two_seconds(laptop, sleeper, later_ms, lost):
    sleeper.wait(later_ms)
    sleeper.to_lose = lost
    laptop.table.arrange(lambda seating: replace(seating, seats=()))
    sleeper.wait(2000)
    assert (sleeper.key.view["ask"], sleeper.key.is_asleep) == ("join", False)


def test_a_sleeping_key_that_is_switched_off_is_missed(laptop, sleeper):
    sleeper.is_on = False
    sleeper.wait(POLL_MS + QUIET_MS + STEP_MS)
    assert not laptop.is_present(HOLDER)


def test_a_sleeping_key_keeps_up_with_a_laptop_that_knows_nothing_of_sleep(sleeper, monkeypatch):
    monkeypatch.setattr(radio_link.RadioLink, "_keep_alive_ms", lambda _: radio_link.KEEP_ALIVE_MS)
    monkeypatch.setattr(radio_link, "POLL_MS", 0)
    sleeper.wait(QUIET_MS)
    assert sleeper.presence(10_000) == {(True,)}


def test_pictures_come_by_radio_through_losses_and_a_change_to_the_cable(air, laptop):
    laptop.table.household.pairings.keep(Pairing("ka", SECRET, "Home"))
    board = Board(air, "m5dial")
    board.wait(3000)
    play_until(laptop.table, "give")
    held = board.key.painter.pictures
    for _ in range(40):
        board.to_lose = 1
        board.wait(2 * HEARTBEAT_MS, lambda: board.key.tick(board.now))
        if len(held) > 3 and not board.cable:
            board.plug_into(laptop)
    view = board.key.view
    assert board.cable and held.keys() >= {*pictures.of_wishes(view), *pictures.of_faces(view)}


def test_a_full_heap_costs_a_picture_and_not_the_radio(air, laptop):
    def no_gap():
        del board.chip.receive
        raise MemoryError

    laptop.table.household.pairings.keep(Pairing("ka", SECRET, "Home"))
    board = Board(air, "m5dial")
    board.wait(3000)
    play_until(laptop.table, "give")
    board.wait(4000, lambda: board.key.tick(board.now))
    held = set(board.key.painter.pictures)
    board.chip.receive = no_gap
    assert board.presence(4000) == {(True,)}
    assert held - set(board.key.painter.pictures) == {board.key.view["wishes"][-1][2]}
