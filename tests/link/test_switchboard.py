from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from shared_rules import wire
from tools.drivers.seeded_table import play_until, seat
from wishkey.engine.moves import Move
from wishkey.engine.setup import Setup
from wishkey.link.link import QUIET_MS, RESEND_MS
from wishkey.store import people
from wishkey.table.playing import play
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import assign
from wishkey.web.setup.attached import attached
from wishkey.wish import LONGEST_NAME, LONGEST_WISH, Wish


@pytest.fixture
def playing(room, line):
    """A key that holds its hand, at a table with two people."""
    key, *_ = seat(room.table, [Kind.KEY, Kind.SCREEN, Kind.SCREEN])
    play_until(room.table, "give")
    return line(key.id).say()


def test_nothing_is_written_to_a_port_until_a_key_has_spoken_on_it(room, line):
    other = line()
    other.send(b"MicroPython v1.25.0\r\n>>> " + wire.encode(wire.TO_KEY, {"id": "echo"}))
    seat(room.table, [Kind.BOT])
    assert other.tap.views == []


def test_new_keys_each_get_an_id_and_then_a_seat(room, line):
    lines = [line().say(), line().say()]
    for one in lines:
        one.id = one.view["id"]
        assert one.say().view["ask"] == "zero"
    assert [one.holder.id for one in room.table.seating.seats] == [one.id for one in lines]
    assert lines[0].id != lines[1].id


def test_a_key_keeps_its_seat_on_another_port(room, line, playing):
    room.switchboard.detach(playing.link)
    assert line(playing.id).say().view["wishes"] == playing.view["wishes"]


def test_a_key_with_copied_settings_gets_its_own_id_and_never_the_others_hand(room, line, playing):
    copy = line(playing.id)
    for _ in range(4):
        room.skipped_ms += QUIET_MS // 2
        playing.say()
        copy.say()
    assert [view["ask"] for view in copy.tap.views] == ["hello"]
    assert copy.view["id"] != playing.id


def test_a_replaced_key_learns_nothing_more(room, line, playing):
    spare = line("spare").say()
    assert "wishes" not in spare.view
    assign(room.table, 0, Holder(Kind.KEY, "spare"))
    assert spare.view["ask"] == "give"
    told = len(playing.tap.views)
    play_until(room.table, "end")
    later = playing.tap.views[told - 1 :]
    assert {(view["ask"], *view) for view in later} == {("join", *playing.view)}
    assert set(playing.view) == {"view", "id", "lang", "turn", "ask", "moves"}


def test_a_move_that_is_sent_again_counts_once(room, playing):
    give = playing.move("give", cards=[0, 1, 2, 3])
    playing.move("take_back", n=2)
    playing.say(move=give)
    assert room.table.view.gave == frozenset()


@pytest.mark.parametrize(
    ("kind", "facts", "why"),
    [("give", {"cards": [0, 0, 1, 2]}, "illegal_gifts"), ("count", {"points": 3}, "out_of_turn")],
)
def test_a_refused_move_is_named_to_the_key_and_changes_nothing(room, playing, kind, facts, why):
    before = room.table.view
    playing.move(kind, n=7, **facts)
    assert (playing.view["refused"], room.table.view) == ([7, why], before)


def test_a_view_is_sent_again_at_a_bounded_rate_and_only_while_it_is_missing(room, playing):
    for _ in range(10 * RESEND_MS):
        room.skipped_ms += 1
        playing.say(view=None)
    assert len(playing.tap.views) == 11
    room.skipped_ms += 10 * RESEND_MS
    assert len(playing.say().tap.views) == 11


def test_older_firmware_plays_and_is_named_with_the_button_that_mends_it(room, playing):
    playing.say(build="older").move("give", cards=[0, 1, 2, 3])
    playing.say(build="older")
    [notice] = attached(room)[0].notices
    assert notice.text.startswith("Maja's key") and notice.task == "update"
    assert room.table.view.gave == {0}


def test_a_key_of_another_protocol_is_named_and_sent_nothing(room, line):
    other = line("future").say(protocol=2)
    assert (other.tap.views, room.table.seating.seats) == ([], ())
    [notice] = attached(room)[0].notices
    assert "cannot play here" in notice.text and notice.task == "update"


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=6,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(st.sampled_from(["build", "view", "counter", "crash", "screen"]), anything),
    st.dictionaries(st.sampled_from(["do", "turn", "n", "cards", "new"]), anything, min_size=1),
)
@pytest.mark.slow
def test_senseless_fields_change_nothing(room, playing, status, facts):
    before = room.table.view
    playing.say(**status, move={"do": "give", "turn": playing.view["turn"], "n": 1, **facts})
    assert room.table.view == before


@pytest.mark.parametrize("letter", ["★", '"', "ﷺ"])
def test_the_worst_case_fits_one_line(room, line, letter):
    """`encode` refuses a longer line, so it is enough that every view of a game is sent."""
    table = room.table
    wishes = [Wish(letter * LONGEST_WISH, "c" * 40)] * 200
    names = [letter * (LONGEST_NAME - 1) + chr(65 + number) for number in range(26)]
    for name in names:
        people.add(table.household.db, name, people.PLAYER)
    table.dealer = lambda _, seating, __: Setup.shuffled(
        "g" * 12, seating.rules, 8, wishes, Random(1)
    )
    seat(table, [Kind.SCREEN] * 7, names=names)
    key = line("k" * 40).say()
    play(table, Holder(Kind.KEY, key.id), Move("name", key.view["turn"], {"person": 26}))
    play_until(table, "result")
    sizes = [len(wire.encode(wire.TO_KEY, view)) for view in key.tap.views]
    assert 1000 < max(sizes) <= wire.LONGEST_LINE


def test_turning_a_key_lights_up_its_seat_and_moves_its_counter(room, line):
    key, holder = line("k1").say(counter=13, gestures=0), Holder(Kind.KEY, "k1")
    assert (room.was_just_touched(holder), room.counter(holder)) == (False, 13)
    key.say(counter=14, gestures=1)
    assert (room.was_just_touched(holder), room.counter(holder)) == (True, 14)
    room.skipped_ms += QUIET_MS + 1
    assert (room.was_just_touched(holder), room.is_present(holder)) == (False, False)
