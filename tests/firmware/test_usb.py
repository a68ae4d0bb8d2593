"""The USB line against a model of MicroPython's send buffer. tests/pico has the real one."""

import importlib
import select
import sys
from types import SimpleNamespace

import pytest

from wishkey.sim.standins import machine

PICO, PICO_2 = "Raspberry Pi Pico with RP2040", "Raspberry Pi Pico 2 W with RP2350"
SOF_RD, EP2_IN_BUFFER_CONTROL, AVAILABLE = 0x50110048, 0x50100090, 0x400
EP2_IN_CONTROL, ENABLE = 0x50100010, 1 << 31
ROOM = 256
STEP_MS = 0.02  # what each touch of the hardware takes
LINE = bytes(range(100))


class Cable:
    """Plays the registers, the poll and the output stream."""

    def __init__(self, clock):
        self.clock, self.heard, self.waiting = clock, b"", b""
        self.is_read, self.last_frame_at, self.looks = True, None, 0
        self.is_set_up, self.writes = True, []

    def suspend(self):
        self.is_read, self.last_frame_at = False, int(self.clock.ms)

    def wake(self):
        self.is_read, self.last_frame_at = True, None
        self.heard, self.waiting = self.heard + self.waiting, b""

    def __getitem__(self, address):
        self.clock.ms += STEP_MS
        if address == EP2_IN_CONTROL:
            return ENABLE if self.is_set_up else 0
        if address == EP2_IN_BUFFER_CONTROL:
            return AVAILABLE if self.waiting else 0
        assert address == SOF_RD
        self.looks += 1
        return int(self.clock.ms if self.last_frame_at is None else self.last_frame_at) % 2048

    def register(self, stream, events):
        pass

    def ipoll(self, timeout):
        self.clock.ms += STEP_MS
        is_suspended = self.last_frame_at is not None and self.clock.ms >= self.last_frame_at + 3
        return [True] if is_suspended or len(self.waiting) < ROOM else []

    def write(self, data):
        self.clock.ms += STEP_MS
        assert len(self.waiting + data) <= ROOM, "this write would never return"
        self.writes.append(len(data))
        if self.is_read:
            self.heard += data
        else:
            self.waiting += data


@pytest.fixture
def cable(clock):
    return Cable(clock)


@pytest.fixture
def start(cable, monkeypatch):
    """Return a function that powers a board on, and returns its `Console` class."""

    def start(board=PICO, has_mem32=True):
        monkeypatch.setattr(sys.implementation, "_machine", board, raising=False)
        if has_mem32:
            monkeypatch.setattr(machine, "mem32", cable, raising=False)
        usb = importlib.import_module("scorekey.drivers.usb")
        stream = SimpleNamespace(buffer=cable)
        monkeypatch.setattr(usb, "sys", SimpleNamespace(stdin=stream, stdout=stream))
        monkeypatch.setattr(
            usb, "select", SimpleNamespace(**vars(select) | {"poll": lambda: cable})
        )
        return importlib.reload(importlib.import_module("scorekey.chips.rp2.console")).Console

    return start


def send(usb, cable, data, passes=80, gap_ms=5):
    usb.unsent += data
    for _ in range(passes):
        usb.flush_some()
        cable.clock.ms += gap_ms


@pytest.mark.parametrize("gap_ms", [0.3, 1, 2.5, 5, 30])
def test_a_laptop_gets_the_whole_line_however_slow_the_loop_is(start, cable, gap_ms):
    usb = start()()
    send(usb, cable, LINE, passes=17, gap_ms=gap_ms)
    assert cable.heard == LINE


def test_a_laptop_that_keeps_up_gets_whole_packets(start, cable):
    usb = start()()
    send(usb, cable, LINE)
    cable.writes.clear()
    send(usb, cable, LINE)
    assert (cable.writes, cable.heard) == ([64, 36], 2 * LINE)


def test_an_endpoint_that_is_not_set_up_is_not_taken_for_an_empty_one(start, cable):
    cable.is_set_up = False
    send(start()(), cable, LINE)
    assert (set(cable.writes), cable.heard) == ({1}, LINE)


@pytest.mark.parametrize("passes", range(1, 5))
def test_a_laptop_that_stops_reading_is_given_no_more_than_there_is_room_for(start, cable, passes):
    usb = start()()
    send(usb, cable, LINE * 6, passes)
    cable.is_read = False
    send(usb, cable, b"")
    assert len(cable.waiting) == ROOM
    cable.wake()
    cable.writes.clear()
    send(usb, cable, b"")
    assert (cable.writes[0], cable.heard) == (1, LINE * 6)


@pytest.mark.parametrize("board", [PICO, PICO_2])
def test_a_sleep_in_mid_line_holds_the_rest_until_the_laptop_wakes(start, cable, board):
    usb = start(board)()
    send(usb, cable, LINE * 5, passes=2)
    cable.suspend()
    send(usb, cable, b"")
    assert len(cable.heard) < len(LINE)
    cable.wake()
    send(usb, cable, b"")
    assert cable.heard == LINE * 5


def test_nothing_is_written_among_the_first_frames_after_a_sleep(start, cable):
    usb = start()()
    send(usb, cable, LINE)
    cable.suspend()
    cable.clock.ms += 10
    send(usb, cable, LINE)
    cable.wake()
    send(usb, cable, b"", passes=6)
    assert cable.heard == LINE
    send(usb, cable, b"")
    assert cable.heard == 2 * LINE


@pytest.mark.parametrize("gap_ms", [0.1, 0.7, 1.3, 2.9, 5, 30])
@pytest.mark.parametrize("phase_ms", [0, 0.3, 0.6, 0.9])
def test_nothing_is_written_when_a_sleep_finds_the_buffer_full(start, cable, gap_ms, phase_ms):
    usb = start()()
    cable.is_read = False
    while len(cable.waiting) < ROOM:
        send(usb, cable, LINE, passes=1, gap_ms=0.1)
    cable.clock.ms += phase_ms
    cable.suspend()
    unsent = usb.unsent
    send(usb, cable, b"", passes=60, gap_ms=gap_ms)
    assert usb.unsent == unsent


def test_a_key_that_starts_again_after_a_crash_knows_that_the_laptop_sleeps(start, cable):
    new_usb = start()
    send(new_usb(), cable, LINE)
    cable.clock.ms += 2048 - cable.clock.ms % 2048  # frame 0, as before any laptop
    cable.suspend()
    cable.clock.ms += 10
    send(new_usb(), cable, LINE * 5)
    assert cable.waiting == b""


def test_a_long_sleep_costs_one_look_on_each_pass(start, cable):
    usb = start()()
    cable.suspend()
    send(usb, cable, LINE)
    cable.looks = 0
    send(usb, cable, b"", passes=10)
    assert cable.looks == 10


def test_a_frame_number_that_never_moves_does_not_silence_the_key(start, cable):
    cable.last_frame_at = 0
    send(start()(), cable, LINE)
    assert cable.heard == LINE


@pytest.mark.parametrize("sign", [{"last_frame_at": 7}, {"is_set_up": True}])
def test_on_cells_there_is_no_laptop_until_either_register_shows_one(start, cable, sign):
    cable.last_frame_at, cable.is_set_up = 0, False
    usb = start()()
    assert not usb.may_have_laptop()
    vars(cable).update(sign)
    assert usb.may_have_laptop()


@pytest.mark.parametrize(
    ("board", "has_mem32"),
    [("linux [GCC 12] version", True), ("Generic module with ESP32S3", True), (PICO, False)],
)
def test_another_chips_memory_is_left_alone(start, cable, board, has_mem32):
    send(start(board, has_mem32)(), cable, LINE)
    assert (cable.heard, cable.looks) == (LINE, 0)
