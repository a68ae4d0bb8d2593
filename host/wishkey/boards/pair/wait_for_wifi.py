"""Reading a newly paired key's status by cable, until the laptop hears it by radio too."""

from collections import Counter
from contextlib import closing
from dataclasses import replace

from wishkey.boards.pair.laptop_radio import LaptopRadio
from wishkey.boards.serial_status import status_lines
from wishkey.boards.ui import SetupUI
from wishkey.link.status import Radio
from wishkey.refusal import Refusal
from wishkey.store.pairings import Pairing
from wishkey.wish import tidy

# How many heartbeats, two a second, a key may spend in each state. Going by the key's own clock
# gives a slow, emulated board its time. A key names a failure only after several whole attempts.
MAX_HEARTBEATS = {
    "joining": 120,
    "refused": 1,
    "no_network": 1,
    "no_address": 1,
    "no_laptop": 30,
    "broken": 2,
}


class NetworkRefusal(Refusal):
    """The fault is the network's, so another key would fail too."""


def wait_for_wifi(port: str, pairing: Pairing, ui: SetupUI, laptop: LaptopRadio) -> None:
    fields = {"port": port, "network": tidy(pairing.network)}
    ui.step("pair.joining", **fields)
    beats: Counter[str] = Counter()
    before = None
    with closing(status_lines(port)) as lines:
        for status in lines:
            ui.raise_if_cancelled()
            radio = status.radio
            if radio and radio.address and radio.address != pairing.address:
                pairing = replace(pairing, address=radio.address)
                laptop.propose(pairing)  # some networks carry no broadcasts
                ui.success("pair.joined", **fields)
                ui.step("pair.calling", **fields)
            if radio and radio.address and laptop.is_heard(pairing):
                ui.success("pair.weak" if radio.is_weak else "pair.heard", **fields)
                return
            state = _state_of(radio)
            beats[state] += status == before  # a turning dial sends lines of its own
            before = status
            if beats[state] >= MAX_HEARTBEATS[state]:
                raise _failure(state, laptop, fields)


def _state_of(radio: Radio | None) -> str:
    if radio is None:
        return "broken"
    if radio.address:
        return "no_laptop"  # whatever the key has heard, the laptop has not heard it
    return radio.state if radio.state in MAX_HEARTBEATS else "joining"


def _failure(state: str, laptop: LaptopRadio, fields: dict[str, str]) -> Refusal:
    if state == "broken":
        return Refusal("pair_broken", **fields)
    trouble = laptop.trouble() if state == "no_laptop" else None
    return NetworkRefusal(trouble or f"pair_{state}", **fields)
