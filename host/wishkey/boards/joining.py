"""Following a newly paired key by its cable, until the laptop hears it by radio too."""

from collections import Counter
from contextlib import closing
from dataclasses import replace

from wishkey.boards.front import Front
from wishkey.boards.laptop_radio import LaptopRadio
from wishkey.boards.listening import statuses
from wishkey.link.status import Radio
from wishkey.refusal import Refusal
from wishkey.store.pairings import Pairing
from wishkey.wish import tidy

# How many heartbeats, two a second, a key may spend in each state. Going by the key's own clock
# gives a slow, emulated board its time. A refusal can heal, so not even that is believed at once.
PATIENCE = {
    "joining": 120,
    "refused": 8,
    "no_network": 8,
    "no_address": 8,
    "no_laptop": 30,
    "broken": 2,
}


class NetworkRefusal(Refusal):
    """The key is sound, and another would fare no better."""


def await_joining(port: str, pairing: Pairing, front: Front, laptop: LaptopRadio) -> None:
    fields = {"port": port, "network": tidy(pairing.network)}
    front.tell("pair.joining", **fields)
    beats: Counter[str] = Counter()
    before = None
    with closing(statuses(port)) as lines:
        for status in lines:
            front.check_wanted()
            radio = status.radio
            if radio and radio.address and radio.address != pairing.address:
                pairing = replace(pairing, address=radio.address)
                laptop.keep(pairing)  # some networks carry no broadcasts
                front.well("pair.joined", **fields)
                front.tell("pair.calling", **fields)
            if radio and laptop.is_heard(pairing.key_id):
                front.well("pair.weak" if radio.is_weak else "pair.heard", **fields)
                return
            state = _state_of(radio)
            beats[state] += status == before  # a turning dial sends lines of its own
            before = status
            if beats[state] >= PATIENCE[state]:
                raise _failure(state, laptop, fields)


def _state_of(radio: Radio | None) -> str:
    if radio is None:
        return "broken"
    if radio.address:
        return "no_laptop"  # whatever the key has heard, the laptop has not heard it
    return radio.state if radio.state in PATIENCE else "joining"


def _failure(state: str, laptop: LaptopRadio, fields: dict[str, str]) -> Refusal:
    if state == "broken":
        return Refusal("pair_broken", **fields)
    trouble = laptop.trouble() if state == "no_laptop" else None
    return NetworkRefusal(trouble or f"pair_{state}", **fields)
