"""Nobody else on the network can move for a key, take its seat or draw its view.

Each trial returns whether harm was done: never as things are, and always without its check.
"""

import tracemalloc
from random import Random

import pytest

from shared_rules import datagrams
from tests.wireless.air import Laptop
from wishkey.link.status import Status
from wishkey.wireless.radio_link import RadioLink


def is_ready(laptop):
    return laptop.table.seating.seats[0].zeroed


def deliver(air, datagram, sender, to):
    air.send(datagram, sender, to)
    air.settle()


def forged_move(air, laptop, key):
    (sound,) = key.end.send(b"", key.address)
    forged = sound[:-32] + key.moving("ready") + sound[-32:]
    deliver(air, forged, key.address, laptop.endpoint.own)
    return is_ready(laptop)


def forged_view(air, laptop, key):
    sound = next(one for one, _, _ in air.log if b"#wk1>" in one)
    views, numbered_anew = len(key.tap.views), sound[:28] + b"\0\0\1\0" + sound[32:]
    deliver(air, numbered_anew, laptop.endpoint.own, key.address)
    return len(key.tap.views) > views


def replayed_status(air, laptop, key):
    key.say(key.status(counter=3))
    recorded = air.log[-1]
    key.say(key.status(counter=4))
    deliver(air, *recorded)
    return laptop.counter(key.holder) != 4


def replayed_view(air, laptop, key):
    recorded = next(one for one in air.log if b"#wk1>" in one[0])
    key.say(key.moving("ready"))
    deliver(air, *recorded)
    return key.view["ask"] != "start"


def replayed_to_a_restarted_key(air, laptop, key):
    key.switch_on()
    for recorded in [one for one in air.log if one[1] == laptop.endpoint.own]:
        deliver(air, *recorded)
    return bool(key.tap.views)


def replayed_to_a_restarted_laptop(air, laptop, key):
    key.is_on, air.laptops[:] = False, []
    again = Laptop(air, laptop.table)
    again.carrier.follow_pairings()
    for recorded, sender, _ in [one for one in air.log if one[1] == key.address]:
        deliver(air, recorded, sender, again.endpoint.own)
    return again.is_present(key.holder)


def relayed_move(air, laptop, key):
    stranger = air.new_address()
    (caught,) = key.end.send(key.moving("ready"), key.address)
    deliver(air, caught, stranger, laptop.endpoint.own)
    return any(to == stranger for _, _, to in air.log)


def relayed_call(air, laptop, key):
    stranger, call = air.new_address(), air.log[0][0]
    key.switch_on()
    deliver(air, call, stranger, key.address)
    return any(to == stranger for _, _, to in air.log)


def another_keys_line(air, laptop, key):
    other = laptop.pair("kb")
    air.wait(1000)
    key.is_on = False
    air.wait(3000)
    other.say(key.moving("ready"))
    return is_ready(laptop) or any(view["id"] == "ka" for view in other.tap.views)


def another_keys_line_behind_its_own(air, laptop, key):
    other = laptop.pair("kb")
    air.wait(1000)
    key.is_on = False
    air.wait(3000)
    other.say(other.status() + key.moving("ready"))
    return is_ready(laptop)


def another_keys_secret(air, laptop, key):
    other = laptop.pair("kb")
    air.wait(1000)
    other.end.pairing, other.end._session = key.end.pairing, key.end._session
    other.say(key.moving("ready"))
    return is_ready(laptop)


def another_familys_table(air, laptop, key):
    """They share even a key's id, and their laptop calls every key by its public name."""
    theirs = Laptop(air)
    their_key = theirs.pair("ka")
    air.wait(2000)
    assert (theirs.seated, their_key.end.peer) == (["ka"], theirs.endpoint.own)
    their_key.say(their_key.moving("ready"))
    assert is_ready(theirs)
    their_key.is_on, key.end.pairing = False, their_key.end.pairing
    air.wait(5000)
    return is_ready(laptop) or key.end.peer != laptop.endpoint.own


def without_the_signature(monkeypatch):
    monkeypatch.setattr(datagrams._End, "_is_signed", lambda *_: True)


def without_the_address_in_the_signature(monkeypatch):
    monkeypatch.setattr(datagrams._End, "_mac", lambda end, _, body: end._hmac.of(body))


def without_the_numbers(monkeypatch):
    monkeypatch.setattr(datagrams._Session, "take", lambda _, datagram: datagram.payload)


def without_the_nonces(monkeypatch):
    take = datagrams._End._take

    def trusting(end, datagram, sender, _):
        return take(end, datagram, sender, not (end._session and end._session.has(datagram)))

    monkeypatch.setattr(datagrams._End, "_take", trusting)


def without_the_check_of_the_line(monkeypatch):
    monkeypatch.setattr(RadioLink, "own_status", lambda *_: Status.parse(1, {}))


TRIALS = {
    forged_move: without_the_signature,
    forged_view: without_the_signature,
    replayed_status: without_the_numbers,
    replayed_view: without_the_numbers,
    replayed_to_a_restarted_key: without_the_nonces,
    replayed_to_a_restarted_laptop: without_the_nonces,
    relayed_move: without_the_address_in_the_signature,
    relayed_call: without_the_address_in_the_signature,
    another_keys_line: without_the_check_of_the_line,
    another_keys_line_behind_its_own: without_the_check_of_the_line,
    another_keys_secret: without_the_signature,
    another_familys_table: without_the_signature,
}


@pytest.mark.parametrize("trial", TRIALS)
def test_it_changes_nothing(air, laptop, key, trial):
    assert not trial(air, laptop, key)


@pytest.mark.parametrize("trial", TRIALS)
def test_it_does_harm_once_its_check_is_removed(air, laptop, request, monkeypatch, trial):
    TRIALS[trial](monkeypatch)
    assert trial(air, laptop, request.getfixturevalue("key"))


def test_a_replayed_answer_does_not_end_a_session_that_has_come_back(air, laptop, key):
    key.is_on = False
    air.wait(2500)
    call, key.is_on = air.log[-1], True
    key.say()
    air.log.clear()
    deliver(air, *call)
    assert [datagram[3] for datagram, _, _ in air.log] == [datagrams.CALL, datagrams.ANSWER]


def test_a_flood_from_many_addresses_is_not_answered_and_grows_no_memory(air, laptop, key):
    rng, (sound, _, _), sent = Random(1), air.log[-1], len(air.log)

    def flood(count):
        for _ in range(count):
            junk = sound[: rng.choice((0, 4, 12, 28))] + rng.randbytes(rng.randrange(1400))
            sender = f"192.0.2.{rng.randrange(256)}", rng.randrange(2**16)
            laptop.carrier.receive(junk, sender, laptop.endpoint)

    tracemalloc.start()
    try:
        flood(500)
        before = tracemalloc.get_traced_memory()[0]
        flood(5000)
        grown = tracemalloc.get_traced_memory()[0] - before
    finally:
        tracemalloc.stop()
    assert grown < 2500  # less than a byte for each
    assert len(air.log) == sent
    key.say(key.moving("ready"))
    assert is_ready(laptop)
