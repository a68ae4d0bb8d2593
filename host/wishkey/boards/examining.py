"""The doctor's visit to one board: port, MicroPython, firmware, and then the wiring."""

from typing import Any, Protocol

from wishkey.boards.calibration import CLICKS, dial_settings
from wishkey.boards.files import FOLDERS, build
from wishkey.boards.installing import start
from wishkey.boards.listening import check_port, listen
from wishkey.boards.remote import Remote
from wishkey.boards.survey import Survey, survey
from wishkey.refusal import Refusal

_TRIES = 3
_SCREENS = {"1": "ssd1306", "2": "sh1106"}
_TURN_OVER = "3"


class Person(Protocol):
    """Whoever has the key in hand. Each message is named in the catalogue's `doctor` table."""

    def tell(self, message: str, **fields: object) -> None: ...

    def well(self, message: str, **fields: object) -> None: ...

    def problem(self, refusal: Refusal) -> None: ...

    def agrees(self, question: str) -> bool: ...

    def choice(self, question: str) -> str: ...


def examine(port: str, person: Person) -> None:
    """Report on a board, and leave it running. A problem that ends the visit is raised."""
    check_port(port)
    person.well("port")
    status = listen(port)
    if status and status.crash:
        person.problem(Refusal("board_crashed", port=port, crash=status.crash))
    remote = Remote(port)
    try:
        found = survey(remote)
        person.well("micropython", version=found.micropython)
        _check_firmware(port, found)
        person.well("firmware", build=found.build)
        _check_wiring(remote, person)
    except BaseException as error:  # Ctrl-C too
        if not (isinstance(error, Refusal) and error.name == "board_no_repl"):
            remote.restart()
        raise
    start(remote)
    person.well("running")


def _check_firmware(port: str, found: Survey) -> None:
    if not found.has_our_main:
        begun = not found.has_foreign_main and f"{FOLDERS[0]}/" in found.hashes
        raise Refusal("firmware_unfinished" if begun else "firmware_missing", port=port)
    if found.build != build():
        raise Refusal("firmware_old", port=port)


def _check_wiring(remote: Remote, person: Person) -> None:
    shown = remote.call("wiring.show_test_picture", {})
    stored, address = shown["settings"], shown["address"]
    if address:
        person.well("screen", address=f"0x{address:02X}")
    else:
        person.problem(Refusal("wiring_no_screen", **stored["pins"]))
    if not person.agrees("guided"):
        person.tell("not_guided")
        return
    changes = _learn_dial(remote, person, stored["pins"])
    _check_switch(remote, person, stored["pins"])
    if address:
        changes |= _choose_screen(remote, person, stored)
    if changes:
        remote.call("storage.change_settings", changes)
        person.well("saved")


def _learn_dial(remote: Remote, person: Person, pins: dict[str, int]) -> dict[str, object]:
    for attempt in range(_TRIES):
        if attempt:
            person.tell("turn_again")
        seen = remote.call("wiring.watch_dial", on_start=lambda: person.tell("turn", clicks=CLICKS))
        if not all(seen["moved"]):
            still = "dial_b" if seen["moved"][0] else "dial_a" if seen["moved"][1] else "dial"
            person.problem(Refusal(f"wiring_{still}_still", **pins))
            return {}
        if learned := dial_settings(seen["steps"], seen["levels"]):
            person.well("dial_reversed" if learned["reversed"] else "dial", **learned)
            return learned
    person.problem(Refusal("wiring_dial_unclear", **pins))
    return {}


def _check_switch(remote: Remote, person: Person, pins: dict[str, int]) -> None:
    seen = remote.call("wiring.watch_switch", on_start=lambda: person.tell("press"))
    if seen["moved"][0]:
        person.well("switch")
    else:
        name = "wiring_switch_still" if seen["levels"][0] else "wiring_switch_stuck"
        person.problem(Refusal(name, **pins))


def _choose_screen(remote: Remote, person: Person, stored: dict[str, Any]) -> dict[str, object]:
    """Let the person judge, since a chip's status byte cannot be trusted to name it."""
    chosen = {"screen": stored["screen"], "upside_down": stored["upside_down"]}
    person.tell("picture")
    while answer := person.choice("which_screen"):
        chosen["screen"] = _SCREENS.get(answer, chosen["screen"])
        chosen["upside_down"] ^= answer == _TURN_OVER
        remote.call("wiring.show_test_picture", chosen)
    person.well("chip", chip=chosen["screen"].upper())
    return chosen
