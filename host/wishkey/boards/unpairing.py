"""Ending a pairing: at both ends if the key is plugged in, and otherwise at the laptop's."""

from collections.abc import Collection

from wishkey.boards import wifi
from wishkey.boards.front import NO, YES, Front, Question
from wishkey.boards.laptop_radio import LaptopRadio
from wishkey.boards.listening import check_port
from wishkey.boards.remote import Remote


def unpair(port: str, front: Front, laptop: LaptopRadio) -> None:
    """Erase a key's password, whichever laptop it was paired with."""
    front.borrow(port)
    check_port(port)
    front.tell("flash.looking", port=port)
    remote = Remote(port)
    with remote.restarting_if_left():
        erased = remote.call("radio.erase", wifi.FILES)
        laptop.forget(erased["id"])
    remote.restart()
    front.well("pair.unpaired" if erased["was_paired"] else "pair.had_no_password", port=port)


def forget(key_ids: Collection[str], front: Front, laptop: LaptopRadio) -> bool:
    """Forget keys that are not plugged in, if the user agrees."""
    if front.ask(Question("forget", (YES, NO), NO, {"count": len(key_ids)})) != YES:
        return False
    for key_id in key_ids:
        laptop.forget(key_id)
    front.well("pair.forgotten", count=len(key_ids))
    return True
