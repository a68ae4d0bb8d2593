"""Ending a pairing: at both ends if the key is plugged in, and otherwise at the laptop's."""

from collections.abc import Collection

from wishkey.boards import wifi
from wishkey.boards.pair.laptop_radio import LaptopRadio
from wishkey.boards.serial_status import connect
from wishkey.boards.ui import NO, SetupUI, confirm


def unpair(port: str, ui: SetupUI, laptop: LaptopRadio) -> None:
    """Erase a key's password, whichever laptop it was paired with."""
    remote = connect(port, ui)
    with remote.restart_on_error():
        erased = remote.call("radio.erase", wifi.FILES)
        laptop.forget(erased["id"])
    remote.restart()
    ui.success("pair.unpaired" if erased["was_paired"] else "pair.had_no_password", port=port)


def forget(key_ids: Collection[str], ui: SetupUI, laptop: LaptopRadio) -> bool:
    """Forget keys that are not plugged in, if the user agrees."""
    if not confirm(ui, "forget", NO, count=len(key_ids)):
        return False
    for key_id in key_ids:
        laptop.forget(key_id)
    ui.success("pair.forgotten", count=len(key_ids))
    return True
