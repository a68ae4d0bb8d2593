"""The key's end of the radio, on a chip that is only memory."""

from collections import deque
from itertools import count

import pytest

from scorekey.key import DIM_AFTER_MS
from scorekey.pairing import Pairing
from scorekey.radio.carrier import CHECK_MS, Carrier
from scorekey.radio.joining import BROKEN_MS, SILENCE_MS, UP
from shared_rules import datagrams, wire
from tools.screens import paired_key

LAPTOP, KEY = ("192.0.2.1", 50000), ("192.0.2.2", datagrams.PORT)
STORED = {"format": 1, "network": "Home", "password": "hush-hush", "secret": "ab" * 32}
VIEW = {"view": [1, 1], "id": "k", "lang": "en", "turn": "1", "ask": "join", "moves": ["join"]}


class Chip:
    """Its noise is the worst there is: always the same."""

    def __init__(self, noise=b""):
        self.waiting, self.sent, self.calls, self.fails = deque(), [], [], None
        self._answers = {
            "link": lambda: UP,
            "host": lambda: KEY[0],
            "signal": lambda: -63,
            "entropy": lambda: noise,
            "has_input": lambda: bool(self.waiting),
            "receive": lambda: (self.waiting.popleft(), LAPTOP),
            "send": lambda datagram, to: self.sent.append(datagram),
        }

    def __getattr__(self, name):
        def call(*arguments):
            self.calls.append((name, *arguments))
            if name == self.fails:
                raise OSError(1)
            return self._answers.get(name, lambda *_: None)(*arguments)

        return call


class Bench:
    def __init__(self, chip=None, stored=STORED):
        self.chip, self.key, self.now = chip or Chip(), paired_key({}, "joining"), 0
        pairing, numbers = Pairing(stored), count()
        self.carrier = Carrier(self.key, pairing, self.chip, 0)
        self.laptop = datagrams.LaptopEnd(pairing.secret, lambda: next(numbers).to_bytes(8))
        self.by_cable, self.by_radio = [], []

    def wait(self, ms, may_block=True):
        for _ in range(ms // 50):
            self.now += 50
            self.carrier.has_input()
            self.carrier.receive(self.now)
            while self.carrier.work(self.now, may_block):
                pass
            self.by_cable += filter(None, [self.carrier.line_for_cable()])
            while self.chip.sent:
                line, reply = self.laptop.receive(self.chip.sent.pop(0), KEY, LAPTOP)
                self.by_radio += filter(None, [line])
                self.chip.waiting += filter(None, [reply])
        return self

    def link(self):
        self.wait(3 * CHECK_MS).chip.waiting.append(self.laptop.call(LAPTOP))
        return self.wait(CHECK_MS)

    def nonce(self):
        self.wait(3 * CHECK_MS).chip.waiting.append(self.laptop.call(LAPTOP))
        self.carrier.receive(self.now)
        return datagrams._Datagram(self.chip.sent[-1]).reply

    @property
    def radio(self):
        return wire.decode(wire.TO_LAPTOP, self.by_cable[-1])[1]["radio"]


def test_both_carriers_get_the_same_line_with_the_radios_state_and_never_the_password():
    bench = Bench().link()
    assert bench.by_radio[-1] == bench.by_cable[-1]
    assert bench.radio == {
        "state": "linked",
        "network": "Home",
        "address": "192.0.2.2:8764",
        "signal": -65,
    }
    assert b"hush" not in b"".join(bench.by_cable)


def test_a_new_session_gets_a_line_without_waiting_for_the_heartbeat():
    bench = Bench().link()
    bench.by_radio.clear()
    while not bench.wait(50).by_radio:
        pass
    bench.chip.waiting.append(bench.laptop.call(LAPTOP))
    assert len(bench.wait(150).by_radio) == 2


def test_the_chip_is_not_started_while_a_hand_is_on_the_dial():
    bench = Bench().wait(5000, may_block=False)
    assert (bench.chip.calls, bench.radio["state"]) == ([], "joining")
    assert bench.wait(CHECK_MS).chip.calls[0][0] == "start"


def test_a_flood_costs_one_datagram_a_pass_and_the_status_still_goes_out():
    bench = Bench().link()
    forged = bench.laptop.call(LAPTOP)[:-1] + b"?"
    bench.chip.waiting += [b"", b"junk", forged, bytes(datagrams.LARGEST + 1)] * 100
    bench.by_radio.clear()
    bench.wait(50 * 20)
    assert (len(bench.chip.waiting), len(bench.by_radio)) == (400 - 20, 2)


def test_nothing_is_sent_to_the_address_of_a_laptop_that_has_gone():
    bench = Bench().link().wait(SILENCE_MS + CHECK_MS)
    bench.by_radio.clear()
    assert (bench.wait(2000).by_radio, bench.radio["state"]) == ([], "no_laptop")


@pytest.mark.parametrize(
    "method",
    ["start", "join", "link", "host", "signal", "power_save", "has_input", "receive", "send"],
)
def test_whatever_the_chip_raises_the_cable_is_told_and_the_radio_comes_back(method):
    bench = Bench()
    bench.chip.fails = method
    assert bench.link().radio["state"] == "broken"
    bench.chip.fails = None
    assert bench.wait(BROKEN_MS).link().radio["state"] == "linked"


def test_the_radio_dozes_only_while_the_key_is_idle_and_a_question_still_reaches_it():
    bench = Bench().link()
    for _ in range(DIM_AFTER_MS // 1000):
        bench.chip.waiting += bench.laptop.send(b"", LAPTOP)
        bench.wait(1000)
    bench.chip.waiting += bench.laptop.send(wire.encode(wire.TO_KEY, VIEW), LAPTOP)
    bench.wait(2 * CHECK_MS)
    assert [call[1] for call in bench.chip.calls if call[0] == "power_save"] == [False, True, False]


def test_a_nonce_depends_on_the_noise_the_secret_and_every_nonce_before_it():
    used = Bench().link()
    nonces = [
        Bench().nonce(),
        Bench(Chip(noise=b"1")).nonce(),
        Bench(stored=STORED | {"secret": "cd" * 32}).nonce(),
        used.nonce(),
    ]
    assert len(set(nonces)) == 4


@pytest.mark.parametrize(
    "damage",
    [
        {"format": 2},
        {"network": ""},
        {"network": "å" * 17},
        {"password": None},
        {"secret": "ab"},
        {"secret": "xy" * 32},
        {"port": 0},
        {"port": "8764"},
        {"country": 47},
    ],
)
def test_a_senseless_pairing_is_refused(damage):
    with pytest.raises(ValueError):
        Pairing(STORED | damage)
