from dataclasses import replace
from itertools import pairwise

import pytest

from shared_rules import datagrams
from tests.wireless.air import EVERYONE, Laptop
from wishkey.store.errors import StorageRefusal
from wishkey.store.pairings import Pairing
from wishkey.wireless.endpoint import parse_address


def clear_seats(laptop):
    laptop.table.arrange(lambda seating: replace(seating, seats=()))


def test_nothing_is_sent_with_no_paired_key(air, laptop):
    air.wait(5000)
    assert air.log == []


def test_a_key_is_found_by_broadcast_and_its_move_counts(laptop, key):
    key.say(key.moving("ready"))
    assert (laptop.seated, key.view["ask"]) == (["ka"], "start")
    assert laptop.switchboard.link_of(key.holder).name == "wi-fi ka"
    assert laptop.table.household.pairings.by_id["ka"].address == "192.0.2.2:8764"


def test_only_calls_are_broadcast_even_to_a_key_that_claims_the_broadcast_address(air, key):
    key.address = EVERYONE
    key.say(key.moving("ready"))
    air.wait(5000)
    broadcast = {(datagram[3], len(datagram)) for datagram, _, to in air.log if to == EVERYONE}
    assert broadcast == {(datagrams.CALL, 66)}


def test_nothing_is_sent_to_an_address_on_another_network(air, laptop, key):
    key.address = ("198.51.100.7", datagrams.PORT)
    pairing = laptop.table.household.pairings.by_id["ka"]
    laptop.table.household.pairings.keep(replace(pairing, address="198.51.100.7:8764"))
    air.wait(5000)
    assert key.address not in [to for _, _, to in air.log]


def test_a_heard_key_gets_a_line_each_second_and_no_calls(air, laptop, key):
    for _ in range(5):
        air.log.clear()
        air.wait(1000)
        assert {one[3] for one, _, to in air.log if to != laptop.endpoint.own} == {datagrams.TO_KEY}


def test_a_silent_keys_old_address_gets_only_calls(air, laptop, key):
    key.is_on = False
    air.wait(2100)
    air.log.clear()
    clear_seats(laptop)
    air.wait(3000)
    assert [one[3] for one, _, to in air.log if to == key.address] == [datagrams.CALL] * 3
    assert laptop.carrier.heard == set()


def test_calls_are_spread_so_that_no_keys_queue_overflows(air, laptop):
    for number in range(8):
        laptop.pair(f"k{number}").is_on = False
    counts = [0]
    for _ in range(30):
        air.wait(100)
        counts.append(len(air.log))
    assert max(after - before for before, after in pairwise(counts)) <= 2
    assert counts[-1] == 3 * 8


@pytest.mark.parametrize("who", ["key", "laptop", "both"])
def test_either_end_may_change_address(air, laptop, key, who):
    if who != "laptop":
        key.address = air.new_address()
    if who != "key":
        laptop.move_house()
    air.wait(4000)
    key.say(key.moving("ready"))
    assert key.view["ask"] == "start"
    assert parse_address(laptop.table.household.pairings.by_id["ka"].address) == key.address


def test_a_laptop_that_starts_again_finds_its_key(air, laptop, key):
    air.laptops.clear()
    again = Laptop(air, laptop.table)
    air.wait(1000)
    assert again.is_present(key.holder)


def test_an_outage_does_not_give_back_a_removed_seat_but_switching_on_does(air, laptop, key):
    clear_seats(laptop)
    key.is_on = False
    air.wait(5000)
    key.is_on = True
    air.wait(2000)
    assert (laptop.seated, key.view["ask"]) == ([], "join")
    key.switch_on()
    air.wait(4000)
    assert laptop.seated == ["ka"]


def test_a_cable_wins_from_its_first_line_and_the_key_keeps_its_id(air, laptop, key):
    key.plug_into(laptop)
    key.say()
    assert laptop.switchboard.link_of(key.holder) is key.cable.link
    air.log.clear()
    key.say(key.moving("ready"))
    air.wait(6000)
    assert {view["id"] for view in key.tap.views} == laptop.carrier.heard == {"ka"}
    assert key.view["ask"] == "start"
    assert not any(b"#wk1>" in datagram for datagram, _, _ in air.log)


def test_pulling_the_cable_keeps_the_seat_from_the_next_tick(air, laptop, key):
    key.plug_into(laptop)
    air.wait(3000)
    key.pull_cable()
    laptop.carrier.tick([laptop.endpoint])
    assert laptop.is_present(key.holder)
    key.say(key.moving("ready"))
    assert (laptop.seated, key.view["ask"]) == (["ka"], "start")


def test_pulling_the_cable_does_not_give_back_a_removed_seat(air, laptop):
    key = laptop.pair("ka")
    key.plug_into(laptop)
    key.say()
    air.wait(1000)
    clear_seats(laptop)
    key.pull_cable()
    air.wait(1000)
    assert (laptop.seated, laptop.is_present(key.holder)) == ([], True)


def refuse(*_):
    raise StorageRefusal("storage_full", file="games")


def test_a_move_refused_by_cable_does_not_count_by_radio(air, laptop, key, monkeypatch):
    key.plug_into(laptop)
    air.wait(1000)
    with monkeypatch.context() as full_disk:
        full_disk.setattr(laptop.switchboard, "play", refuse)
        key.say(key.moving("ready"))
    assert key.view["refused"] == [1, "storage"]
    key.pull_cable()
    air.wait(1000)
    assert key.view["ask"] == "zero"


def test_a_disk_that_will_not_keep_an_address_stops_no_key(air, laptop, key, monkeypatch):
    monkeypatch.setattr(laptop.table.household.pairings, "keep", refuse)
    key.address = air.new_address()
    air.wait(3000)
    assert laptop.is_present(key.holder)


@pytest.mark.parametrize("is_paired_anew", [False, True])
def test_an_unpaired_key_is_no_longer_heard(air, laptop, key, is_paired_anew):
    laptop.table.household.pairings.forget("ka")
    if is_paired_anew:
        laptop.table.household.pairings.keep(Pairing("ka", bytes(32), "Home"))
    air.wait(100)
    key.say(key.moving("ready"))
    assert (laptop.is_present(key.holder), laptop.carrier.heard) == (False, set())
    assert key.view["ask"] == "zero"


@pytest.mark.parametrize("has_new_secret", [False, True])
def test_a_key_is_heard_under_its_old_secret_until_it_is_heard_under_the_new(
    air, laptop, key, has_new_secret
):
    pairings = laptop.table.household.pairings
    pairings.propose(Pairing("ka", bytes(32), "New"))
    if has_new_secret:
        key.secret = bytes(32)
    key.switch_on()
    air.wait(4000)
    air.log.clear()
    key.say(key.moving("ready"))
    air.wait(2000)
    assert (key.view["ask"], pairings.by_id["ka"].secret) == ("start", key.secret)
    assert len(laptop.carrier.keys) == (1 if has_new_secret else 2)
    assert EVERYONE not in [to for _, _, to in air.log]


@pytest.mark.parametrize("text", [None, "", "key.local:8764", "192.0.2.2", "192.0.2.2:70000", ":x"])
def test_a_stored_address_that_makes_no_sense_is_none(text):
    assert parse_address(text) is None
