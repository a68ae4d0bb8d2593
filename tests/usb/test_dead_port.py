"""A port that stays open and carries nothing, as it may after the laptop's sleep."""

import asyncio
from queue import Empty, SimpleQueue

import pytest

from shared_rules import wire
from tests.link.conftest import room  # noqa: F401
from tools.drivers.patience import PATIENCE_S
from wishkey.usb import serial_port
from wishkey.usb.ports import DEAD_AFTER_SCANS, PICO_USB_ID

HOUR_MS = 3_600_000


class Handle:
    """One opening of a port."""

    in_waiting = 0

    def __init__(self):
        self.incoming, self.is_open = SimpleQueue(), True

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.is_open = False

    def read(self, count):
        try:
            return self.incoming.get(timeout=0.005) if count else b""
        except Empty:
            return b""

    def write(self, data):
        pass

    def reset_output_buffer(self):
        pass


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.002)


class Cable:
    def __init__(self, room):  # noqa: F811
        self.room, self.handles = room, []

    def open(self, device):
        assert not any(handle.is_open for handle in self.handles)
        self.handles.append(Handle())
        return self.handles[-1]

    def scan(self, times):
        for _ in range(times):
            self.room.ports.update([("COM5", PICO_USB_ID)])

    async def speak(self):
        """Send a status through the newest handle, and wait until it is heard."""
        [link] = self.room.switchboard.links
        before = link.status
        self.handles[-1].incoming.put(wire.encode(wire.TO_LAPTOP, {"id": "k1", "view": None}))
        await until(lambda: link.status is not before)

    def run(self, story):
        async def plugged_in():
            self.scan(1)
            try:
                await until(lambda: self.handles)
                await story()
            finally:
                await self.room.ports.lend("COM5")

        asyncio.run(plugged_in())


@pytest.fixture
def cable(room, monkeypatch):  # noqa: F811
    cable = Cable(room)
    monkeypatch.setattr(serial_port, "open_port", cable.open)
    return cable


def test_a_dead_port_is_reopened_until_its_key_is_heard_on_the_same_link(cable):
    async def story():
        await cable.speak()
        [link] = cable.room.switchboard.links
        cable.room.skipped_ms += HOUR_MS
        for count in (2, 3):
            cable.scan(DEAD_AFTER_SCANS)
            await until(lambda count=count: len(cable.handles) == count)
        await cable.speak()
        assert cable.room.switchboard.links == [link]
        assert not link.is_quiet(cable.room.now_ms())

    cable.run(story)


def test_a_key_that_speaks_soon_after_each_sleep_keeps_its_port(cable):
    async def story():
        for _ in range(3):
            await cable.speak()
            cable.scan(1)
            cable.room.skipped_ms += HOUR_MS
            cable.scan(DEAD_AFTER_SCANS - 1)
        await cable.speak()
        await cable.speak()
        assert len(cable.handles) == 1

    cable.run(story)


def test_a_board_that_never_spoke_as_a_key_is_left_alone(cable):
    async def story():
        cable.room.skipped_ms += HOUR_MS
        cable.scan(3 * DEAD_AFTER_SCANS)
        await cable.speak()
        await cable.speak()
        assert len(cable.handles) == 1

    cable.run(story)
