import pytest

from shared_rules import wire
from tools.drivers.seeded_table import seeded_table
from tools.drivers.wire_tap import Tap
from wishkey.boards.firmware import build
from wishkey.room import Room


class StillRoom(Room):
    """Its clock moves only when a test skips time."""

    def now_ms(self):
        return self.skipped_ms


class Line:
    """A cable on which the test speaks for the key."""

    def __init__(self, room, key_id):
        self.room, self.id, self.tap = room, key_id, Tap()
        self.link = room.switchboard.attach(f"port-{len(room.switchboard.links)}", self.tap.to_key)

    @property
    def view(self):
        return self.tap.views[-1]

    def send(self, data):
        self.room.switchboard.hear(self.link, data)

    def say(self, protocol=wire.PROTOCOL, **fields):
        held = self.view["view"] if self.tap.views else None
        status = {"id": self.id, "build": build(), "view": held, **fields}
        self.send(wire.encode(wire.TO_LAPTOP, status, protocol))
        return self

    def move(self, kind, n=1, **facts):
        move = {"do": kind, "turn": self.view["turn"], "n": n, **facts}
        self.say(move=move)
        return move


@pytest.fixture
def room():
    return StillRoom(seeded_table())


@pytest.fixture
def line(room):
    return lambda key_id="": Line(room, key_id)
