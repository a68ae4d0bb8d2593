"""Trying a key's screen, dial and switch with its owner, and saving what that teaches."""

from typing import Any

from wishkey.boards.calibration import CLICKS, dial_settings
from wishkey.boards.front import NO, YES, Front, Pins, Question
from wishkey.boards.remote import Remote
from wishkey.refusal import Refusal

_TRIES = 3
_TURN_OVER, _LOOKS_RIGHT = "turn_over", "right"
# Scripts answer the doctor by number, so a new answer goes after the old ones.
_SCREEN_ANSWERS = ("ssd1306", "sh1106", _TURN_OVER, "ssd1309", _LOOKS_RIGHT)


def check_wiring(remote: Remote, front: Front) -> None:
    shown = remote.call("wiring.show_test_picture", {})
    stored = shown["settings"]
    pins = stored["pins"] | front.choose_pins(stored["pins"])
    if pins != stored["pins"]:
        remote.call("storage.change_settings", {"pins": pins})
        shown = remote.call("wiring.show_test_picture", {})
    if shown["address"]:
        front.well("doctor.screen", address=f"0x{shown['address']:02X}")
    else:
        front.problem(Refusal("wiring_no_screen", **pins))
    if front.ask(Question("guided", (YES, NO), YES)) != YES:
        front.tell("doctor.not_guided")
        return
    changes = _learn_dial(remote, front, pins)
    _check_switch(remote, front, changes.get("pins", pins))
    if shown["address"]:
        changes |= _choose_screen(remote, front, stored)
    if changes:
        remote.call("storage.change_settings", changes)
        front.well("doctor.saved")


def _watch(remote: Remote, front: Front, part: str, pins: Pins, request: str) -> Any:
    """The key watches only so long, but a slow hand must not be taken for a broken wire."""
    while True:
        seen = remote.call(
            f"wiring.watch_{part}",
            pins,
            on_start=lambda: front.tell(request, clicks=CLICKS),
            on_news=lambda seen: front.show_inputs(pins, seen),
        )
        front.show_inputs(pins, seen)
        has_moved = any(seen["changes"][name] for name in seen["awaited"])
        if has_moved or front.ask(Question(f"tried_{part}", (YES, NO), NO)) != NO:
            return seen


def _learn_dial(remote: Remote, front: Front, stored: Pins) -> dict[str, Any]:
    pins, request = stored, "doctor.turn"
    for _ in range(_TRIES):
        seen = _watch(remote, front, "dial", pins, request)
        still = [name for name in ("dial_a", "dial_b") if not seen["changes"][name]]
        if len(still) == 1 and seen["changes"]["switch"] >= CLICKS and pins == stored:
            pins = pins | {still[0]: pins["switch"], "switch": pins[still[0]]}
            request = "doctor.switch_swapped"
            continue
        if still:
            front.problem(Refusal(f"wiring_{'dial' if still[1:] else still[0]}_still", **stored))
            return {}
        levels = seen["levels"]["dial_a"], seen["levels"]["dial_b"]
        if learned := dial_settings(seen["steps"], levels):
            front.well("doctor.dial_reversed" if learned["reversed"] else "doctor.dial", **learned)
            return learned | {"pins": pins}
        request = "doctor.turn_again"
    front.problem(Refusal("wiring_dial_unclear", **stored))
    return {}


def _check_switch(remote: Remote, front: Front, pins: Pins) -> None:
    seen = _watch(remote, front, "switch", pins, "doctor.press")
    if seen["changes"]["switch"]:
        front.well("doctor.switch")
    else:
        name = "wiring_switch_still" if seen["levels"]["switch"] else "wiring_switch_stuck"
        front.problem(Refusal(name, **pins))


def _choose_screen(remote: Remote, front: Front, stored: dict[str, Any]) -> dict[str, object]:
    """Let the person judge, since a chip's status byte cannot be trusted to name it."""
    chosen = {"screen": stored["screen"], "upside_down": stored["upside_down"]}
    while True:
        fields = {"chip": chosen["screen"].upper()}
        answer = front.ask(Question("screen", _SCREEN_ANSWERS, _LOOKS_RIGHT, fields))
        if answer in (None, _LOOKS_RIGHT):
            front.well("doctor.chip", **fields)
            return chosen
        if answer == _TURN_OVER:
            chosen["upside_down"] = not chosen["upside_down"]
        else:
            chosen["screen"] = answer
        remote.call("wiring.show_test_picture", chosen)
