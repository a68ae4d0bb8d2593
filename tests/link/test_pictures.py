"""Pictures, from the laptop to the firmware's own key with a colour screen."""

from base64 import b64encode
from concurrent.futures import Future
from dataclasses import replace
from random import Random
from zlib import crc32

import pytest

from scorekey.key import HEARTBEAT_MS
from scorekey.pictures import STILL_MS
from shared_rules import pictures, wire
from tests.link.conftest import StillRoom
from tools.drivers.seeded_table import play_until, seat, seeded_table, step
from wishkey.boards.firmware import board_files
from wishkey.engine.setup import Rules
from wishkey.link.key_view import key_view
from wishkey.pictures import bitmaps
from wishkey.pictures.bitmaps import face_bitmap, wish_bitmap
from wishkey.pictures.faces import FACES
from wishkey.sim.round_screen import pixels
from wishkey.sim.simulated_key import new_key
from wishkey.store import people
from wishkey.table.seating import Kind
from wishkey.wish import Wish

IN_COLOUR, STEP_MS = [pictures.WORD], 50


class Dial:
    """A Dial on a cable. A line each way takes a step, unless `loses` says so."""

    def __init__(self, room, holder):
        self.holder, self.sent, self.loses = holder, [], lambda: False
        self.plug_into(room)
        self.restart()

    def plug_into(self, room):
        self.room, self._inbox = room, []
        self.link = room.switchboard.attach("port", self._inbox.append)

    def restart(self):
        self.key = new_key({"id": self.holder.id}, self.room.now_ms(), "m5dial")

    def wait(self, ms):
        for _ in range(ms // STEP_MS):
            self.room.skipped_ms += STEP_MS
            now = self.room.now_ms()
            while self._inbox:
                self.sent.append(self._inbox.pop(0))
                if not self.loses():
                    self.key.receive(self.sent[-1], now)
            self.key.tick(now)
            if (line := self.key.status_line(now)) and not self.loses():
                self.room.switchboard.hear(self.link, line)
        return self

    @property
    def held(self):
        return {name: bytes(one[:]) for name, one in self.key.painter.pictures.items()}

    @property
    def pieces(self):
        return [line for line in self.sent if b'"picture"' in line]

    @property
    def due(self):
        view = key_view(self.room.table, self.holder, IN_COLOUR)
        return {one: one.bitmap() for one in pictures.of_faces(view) + pictures.of_wishes(view)}


@pytest.fixture
def holders(room):
    holders = seat(room.table, [Kind.KEY] * 5, Rules(rounds=1, guess=True))
    play_until(room.table, "give")
    return holders


@pytest.fixture
def dial(room, holders):
    return Dial(room, holders[0])


def test_the_words_come_first_and_then_each_picture_once_in_short_lines(dial):
    assert dial.wait(STILL_MS).key.view["ask"] == "give" and not dial.pieces
    assert dial.wait(3000).held == dial.due and len(dial.due) == 5 + 4
    assert len(set(dial.pieces)) == len(dial.pieces) and max(map(len, dial.pieces)) < 800
    assert dial.link.status.wants is None


def test_a_picture_that_arrives_is_shown(dial):
    dial.wait(STILL_MS).key.press(10_000)
    dial.room.skipped_ms = 10_000
    words, before = dial.key.frame().words, pixels(dial.key.frame())
    after = dial.wait(3000).key.frame()
    assert after.words == words and (shown := pixels(after)) != before
    dial.key.painter.pictures.update(dial.due)
    assert pixels(dial.key.dialogue.frame(0)) == shown


def test_a_view_has_the_faces_of_whom_it_names(room, holders):
    view, table = key_view(room.table, holders[0], IN_COLOUR), room.table
    worn = dict(zip(table.names, map(FACES.get, table.faces), strict=True))
    assert {name: (colour, one.bitmap()) for name, (colour, one) in view["faces"].items()} == {
        name: (worn[name].colour, face_bitmap(*worn[name])) for name in view["receivers"]
    }


def test_the_remembered_players_are_offered_with_their_faces(room, line):
    db = room.table.household.db
    people.keep_face_and_speech(db, people.add(db, "Gran", people.PLAYER), "owl", False)
    people.add(db, "Tom", people.PLAYER)
    view = line("k").say(knows=IN_COLOUR).view
    assert (view["ask"], [*view["faces"]]) == ("name", ["Gran"])
    assert view["faces"]["Gran"][0] == FACES["owl"].colour


def dealing(wish):
    def edit(setup):
        return replace(setup, deals=tuple(one.with_wishes(wish) for one in setup.deals))

    return seeded_table(edit=edit)


@pytest.mark.parametrize(("own", "drawn"), [("🦄🌈", "🦄🌈"), (None, "🪄✨")])
def test_a_familys_own_wish_has_its_picture(own, drawn):
    room = StillRoom(dealing(lambda wish: Wish(f"Our {wish.text}", "pets", own)))
    holder, *_ = seat(room.table, [Kind.KEY] * 3)
    play_until(room.table, "give")
    dial = Dial(room, holder).wait(2000)
    assert dial.held[dial.key.view["wishes"][0][2]] == wish_bitmap(drawn, None)


@pytest.mark.parametrize("letters", range(170, 201, 10))
def test_pictures_never_make_a_line_too_long(letters):
    table = dealing(lambda wish: Wish((wish.text[-4:] + "€" * letters)[:200]))
    holder, *_ = seat(table, [Kind.KEY] * 5, names=["€" * 19 + str(n) for n in range(5)])
    play_until(table, "give")
    view = {**key_view(table, holder, IN_COLOUR), "view": [2**30, 2**30], "large": True}
    assert wire.encode(wire.TO_KEY, {**view, "refused": [2**30, "illegal_gifts"]})


def test_nothing_is_asked_for_while_the_dial_turns(dial):
    dial.wait(STILL_MS)
    for _ in range(20):
        dial.key.turn(1, dial.room.now_ms())
        dial.wait(STILL_MS - STEP_MS)
    assert not dial.pieces


def test_no_piece_is_sent_while_a_view_is_on_its_way(holders, line):
    key = line(holders[0].id).say(knows=IN_COLOUR)
    wants = [key.view["wishes"][0][2], 0]
    assert key.say(knows=IN_COLOUR, wants=wants, view=None).link.pieces_sent == 0
    assert key.say(knows=IN_COLOUR, wants=wants).link.pieces_sent == 1


class Background:
    """Draws only when the test says so."""

    def __init__(self):
        self.jobs = []

    def submit(self, draw):
        self.jobs.append((Future(), draw))
        return self.jobs[-1][0]

    def finish(self):
        future, draw = self.jobs.pop()
        future.set_result(draw())


@pytest.mark.parametrize(("moves_on", "pieces"), [(False, 1), (True, 0)])
def test_no_status_waits_for_a_drawing(room, holders, line, moves_on, pieces):
    background = room.switchboard.background = Background()
    key = line(holders[0].id).say(knows=IN_COLOUR)
    for _ in range(3):
        key.say(knows=IN_COLOUR, wants=[key.view["wishes"][0][2], 0])
    assert (key.link.pieces_sent, len(background.jobs)) == (0, 1)
    if moves_on:
        play_until(room.table, "rank")
    background.finish()
    room.tick()
    room.tick()
    assert key.link.pieces_sent == pieces


def test_a_picture_that_cannot_be_drawn_holds_up_no_other(room, dial, monkeypatch):
    background = room.switchboard.background = Background()
    monkeypatch.setattr(bitmaps, "face_bitmap", lambda *_: 1 / 0)
    for _ in range(20):
        if dial.wait(HEARTBEAT_MS) and background.jobs:
            background.finish()
    assert sorted(map(bool, dial.held.values())) == [False] * 4 + [True] * 5


def test_a_key_gets_no_picture_from_another_hand_nor_from_its_own_last_view(room, holders, line):
    key, other = (line(holder.id).say(knows=IN_COLOUR) for holder in holders[:2])
    own, others = (pictures.of_wishes(one.view) for one in (key, other))
    for picture in others:
        key.say(knows=IN_COLOUR, wants=[picture, 0])
    other.say(knows=IN_COLOUR, wants=[others[0], 0])
    play_until(room.table, "rank")
    key.say(knows=IN_COLOUR, wants=[own[0], 0])
    assert (key.link.pieces_sent, other.link.pieces_sent) == (0, 1)


@pytest.mark.parametrize("wants", [7, [], ["a"], [[], 0], ["a", "0"], ["a", -1], {"a": 0}])
def test_a_request_that_makes_no_sense_is_ignored(holders, line, wants):
    key = line(holders[0].id).say(knows=IN_COLOUR).say(knows=IN_COLOUR, wants=wants)
    assert (key.link.status.wants, key.link.pieces_sent) == (None, 0)


def test_lost_lines_are_asked_for_again(dial):
    rng = Random(1)
    dial.loses = lambda: rng.random() < 0.2
    assert dial.wait(60 * HEARTBEAT_MS).held == dial.due
    assert len(set(dial.pieces)) < len(dial.pieces)


@pytest.mark.parametrize("which", ["key", "laptop"])
def test_either_end_may_restart_in_the_middle_of_a_picture(room, dial, which):
    while not (dial.link.status and dial.link.status.wants and dial.link.status.wants[1]):
        dial.wait(STEP_MS)
    if which == "key":
        dial.restart()
    else:
        dial.plug_into(StillRoom(seeded_table(db=room.table.household.db)))
        dial.room.skipped_ms = room.skipped_ms
    assert dial.wait(4000).held == dial.due and len(dial.due) == 9


def test_a_key_holds_only_the_wishes_of_its_view_and_some_faces(room, dial):
    faces = set()
    while room.table.view.phase != "end":
        faces |= set(pictures.of_faces(dial.wait(2500).key.view))
        assert dial.held.keys() == faces | set(pictures.of_wishes(dial.key.view))
        step(room.table)


def showing(key, count, **fields):
    view = {"view": [0, count], "id": "k", "lang": "en", "turn": "1", "ask": "gave", "moves": []}
    key.receive(wire.encode(wire.TO_KEY, view | fields), 0)
    return key


def wants_after(key, **piece):
    key.tick(STILL_MS)
    key.receive(wire.encode(wire.TO_KEY, piece), STILL_MS)
    key.tick(STILL_MS)
    return key._status().get("wants")


def test_it_keeps_the_faces_that_it_saw_last():
    key = new_key({}, 0, "m5dial")
    for number in range(20):
        showing(key, number, faces={"Maja": ["#ffffff", str(number)]})
        wants_after(key, picture=str(number), at=0, data="AA==", check=crc32(b"\0"))
    assert [*key.painter.pictures] == list(map(str, range(20 - pictures.MOST_FACES, 20)))


@pytest.mark.parametrize(
    ("piece", "wants"),
    [
        ({"data": "AAAA"}, ("a", 3)),
        ({"data": "AAAA", "at": 3}, ("a", 0)),
        ({"data": "AAAA", "picture": "b"}, ("a", 0)),
        ({"data": "AAAA", "check": 1}, ("a", 0)),
        ({"data": "A"}, ("a", 0)),
        ({"data": 7}, ("a", 0)),
        ({}, ("a", 0)),
        ({"data": b64encode(bytes(pictures.LARGEST + 1)).decode()}, ("b", 0)),
    ],
)
def test_a_key_takes_only_the_piece_that_is_due_and_no_picture_that_is_too_large(piece, wants):
    key = showing(new_key({}, 0, "m5dial"), 1, wishes=[["A", None, "a"], ["B", None, "b"]])
    assert wants_after(key, **{"picture": "a", "at": 0, **piece}) == wants
    assert not key.painter.pictures


def test_a_key_with_the_oled_has_none_of_this(room, holders):
    status = wire.decode(wire.TO_LAPTOP, new_key({}, 0).status_line(0))[1]
    view = key_view(room.table, holders[0], status["knows"])
    assert "faces" not in view and {len(wish) for wish in view["wishes"]} == {2}
    assert [path for path in board_files("pico") if "pictures" in path] == []
