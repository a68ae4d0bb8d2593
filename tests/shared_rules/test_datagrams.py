import hmac
import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from shared_rules import datagrams, wire
from tests.shared_rules import datagram_fuzz, hmac_vectors
from tests.shared_rules.datagram_fuzz import KEY, LAPTOP, SECRET, counting, introduced


def test_hmac_gives_rfc_4231s_answers(run_on_both):
    assert run_on_both(hmac_vectors).split() == [due for _, _, due in hmac_vectors.CASES]


@given(st.integers(0, 130), st.binary(max_size=200))
def test_hmac_agrees_with_pythons_own(length, message):
    for key in (bytes(range(length)), bytes(range(64)), bytes(range(65))):
        assert datagrams.Hmac(key).of(message) == hmac.digest(key, message, "sha256")


def test_rubbish_changes_nothing_and_the_next_sound_line_is_read(run_on_both):
    assert int(run_on_both(datagram_fuzz)) == datagram_fuzz.ROUNDS


def test_the_longest_line_crosses_in_three_frames():
    parts = introduced()[0].send(bytes(wire.LONGEST_LINE), LAPTOP)
    assert len(parts) == 3
    assert max(map(len, parts)) == datagrams.LARGEST


def test_a_line_that_was_overtaken_is_dropped():
    laptop, key = introduced()
    (early,), (late,) = laptop.send(b"early", LAPTOP), laptop.send(b"late", LAPTOP)
    assert [key.receive(one, LAPTOP, KEY)[0] for one in (late, early)] == [b"late", None]


def test_parts_of_two_lines_are_never_joined():
    laptop, key = introduced()
    old, new = laptop.send(b"a" * 2000, LAPTOP), laptop.send(b"b" * 2000, LAPTOP)
    taken = [key.receive(one, LAPTOP, KEY)[0] for one in (old[0], new[1], old[1], new[0])]
    assert taken == [None, None, None, b"b" * 2000]


def test_a_key_whose_first_lines_were_lost_is_reached_by_a_later_call():
    laptop, key = datagrams.LaptopEnd(SECRET, counting(1)), datagrams.KeyEnd(SECRET, counting(256))
    answer = key.receive(laptop.call(LAPTOP), LAPTOP, KEY)[1]
    key.receive(laptop.receive(answer, KEY, LAPTOP)[1], LAPTOP, KEY)
    answered = []
    for _ in range(5):
        laptop.note_unanswered()
        answered.append(bool(key.receive(laptop.call(LAPTOP), LAPTOP, KEY)[1]))
    assert answered == [False] * 4 + [True]


def test_the_wire_pages_datagrams_are_the_ones_sent():
    laptop, key = datagrams.LaptopEnd(SECRET, counting(1)), datagrams.KeyEnd(SECRET, counting(256))
    call = laptop.call(LAPTOP)
    answer = key.receive(call, LAPTOP, KEY)[1]
    reply = laptop.receive(answer, KEY, LAPTOP)[1]
    key.receive(reply, LAPTOP, KEY)
    sent = [call, answer, reply, *key.send(wire.encode(wire.TO_LAPTOP, {}), KEY)]
    page = (Path(__file__).parents[2] / "docs" / "wire.md").read_text(encoding="utf-8")
    shown = re.findall(r"^776b31 [0-9a-f ]+\n(?: +[0-9a-f]+\n)+", page, re.MULTILINE)
    assert list(map(bytes.fromhex, shown)) == sent
