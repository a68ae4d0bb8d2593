import pytest

from shared_rules import wire
from tests.shared_rules import wire_fuzz

BODY = {"text": "blåbær 🦄"}
LINE = wire.encode(wire.TO_KEY, BODY)


def test_a_line_is_a_prefix_json_in_raw_utf_8_and_a_crc():
    assert wire.encode(wire.TO_LAPTOP, {"id": "ø"}) == '#wk1< {"id":"ø"} eb135043\n'.encode()


@pytest.mark.parametrize("stream", [LINE, LINE[:-1] + b"\r\n", b">>> " + LINE, LINE[5:] + LINE])
def test_a_line_is_read_whole_and_a_byte_at_a_time(stream):
    reader = wire.Reader(wire.TO_KEY)
    assert reader.feed(stream) == [(1, BODY)]
    assert [one for byte in stream for one in reader.feed(bytes([byte]))] == [(1, BODY)]


def test_another_protocols_line_is_read_with_its_number():
    assert wire.Reader(wire.TO_KEY).feed(wire.encode(wire.TO_KEY, BODY, 2)) == [(2, BODY)]


def test_a_line_may_reach_the_limit_but_not_pass_it():
    room = wire.LONGEST_LINE - len(wire.encode(wire.TO_KEY, {"a": ""}))
    assert wire.Reader(wire.TO_KEY).feed(wire.encode(wire.TO_KEY, {"a": "x" * room}))
    with pytest.raises(ValueError, match="too long"):
        wire.encode(wire.TO_KEY, {"a": "x" * (room + 1)})
    too_long = wire_fuzz.signed(b'#wk1> {"a":"' + b"x" * (room + 1) + b'"}')
    assert wire.Reader(wire.TO_KEY).feed(too_long) == []


def test_rubbish_is_skipped_and_the_next_sound_line_is_read(run_on_both):
    assert int(run_on_both(wire_fuzz)) == wire_fuzz.ROUNDS
