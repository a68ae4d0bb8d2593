"""Testing a key's screen, dial and switch with its owner, and saving the settings found."""

from collections.abc import Sequence
from typing import Any

from wishkey.boards.remote import Remote
from wishkey.boards.ui import NO, YES, Pins, Question, SetupUI, confirm
from wishkey.refusal import Refusal

CLICKS = 5  # odd, so that no count of a half-step dial is also a count of a full-step one
_TRIES = 3
_TURN_OVER, _LOOKS_RIGHT = "turn_over", "right"
# Scripts answer the doctor by number, so a new answer goes after the old ones.
_SCREEN_ANSWERS = ("ssd1306", "sh1106", _TURN_OVER, "ssd1309", _LOOKS_RIGHT)


def check_wiring(remote: Remote, ui: SetupUI) -> None:
    shown = remote.call("wiring.show_test_picture", {})
    stored = shown["settings"]
    pins = stored["pins"] | ui.choose_pins(stored["pins"])
    if pins != stored["pins"]:
        remote.call("storage.change_settings", {"pins": pins})
        shown = remote.call("wiring.show_test_picture", {})
    if shown["address"]:
        ui.success("doctor.screen", address=f"0x{shown['address']:02X}")
    else:
        ui.problem(Refusal("wiring_no_screen", **pins))
    if not confirm(ui, "guided", YES):
        ui.step("doctor.not_guided")
        return
    changes = _learn_dial(remote, ui, pins)
    _check_switch(remote, ui, changes.get("pins", pins))
    if shown["address"]:
        changes |= _choose_screen(remote, ui, stored)
    if changes:
        remote.call("storage.change_settings", changes)
        ui.success("doctor.saved")


def _watch(remote: Remote, ui: SetupUI, part: str, pins: Pins, request: str) -> Any:
    """The key watches only so long, but a slow hand must not be taken for a broken wire."""
    while True:
        seen = remote.call(
            f"wiring.watch_{part}",
            pins,
            on_start=lambda: ui.step(request, clicks=CLICKS),
            on_report=lambda seen: ui.show_inputs(pins, seen),
        )
        ui.show_inputs(pins, seen)
        has_moved = any(seen["changes"][name] for name in seen["awaited"])
        if has_moved or ui.ask(Question(f"tried_{part}", (YES, NO), NO)) != NO:
            return seen


def _learn_dial(remote: Remote, ui: SetupUI, stored: Pins) -> dict[str, Any]:
    pins, request = stored, "doctor.turn"
    for _ in range(_TRIES):
        seen = _watch(remote, ui, "dial", pins, request)
        still = [name for name in ("dial_a", "dial_b") if not seen["changes"][name]]
        if len(still) == 1 and seen["changes"]["switch"] >= CLICKS and pins == stored:
            pins = pins | {still[0]: pins["switch"], "switch": pins[still[0]]}
            request = "doctor.switch_swapped"
            continue
        if still:
            ui.problem(Refusal(f"wiring_{'dial' if still[1:] else still[0]}_still", **stored))
            return {}
        levels = seen["levels"]["dial_a"], seen["levels"]["dial_b"]
        if learned := dial_settings(seen["steps"], levels):
            ui.success("doctor.dial_reversed" if learned["reversed"] else "doctor.dial", **learned)
            return learned | {"pins": pins}
        request = "doctor.turn_again"
    ui.problem(Refusal("wiring_dial_unclear", **stored))
    return {}


def _check_switch(remote: Remote, ui: SetupUI, pins: Pins) -> None:
    seen = _watch(remote, ui, "switch", pins, "doctor.press")
    if seen["changes"]["switch"]:
        ui.success("doctor.switch")
    else:
        name = "wiring_switch_still" if seen["levels"]["switch"] else "wiring_switch_stuck"
        ui.problem(Refusal(name, **pins))


def _choose_screen(remote: Remote, ui: SetupUI, stored: dict[str, Any]) -> dict[str, object]:
    """Let the person judge, since a chip's status byte cannot be trusted to name it."""
    chosen = {"screen": stored["screen"], "upside_down": stored["upside_down"]}
    while True:
        fields = {"chip": chosen["screen"].upper()}
        answer = ui.ask(Question("screen", _SCREEN_ANSWERS, _LOOKS_RIGHT, fields))
        if answer in (None, _LOOKS_RIGHT):
            ui.success("doctor.chip", **fields)
            return chosen
        if answer == _TURN_OVER:
            chosen["upside_down"] = not chosen["upside_down"]
        else:
            chosen["screen"] = answer
        remote.call("wiring.show_test_picture", chosen)


def dial_settings(steps: int, levels: Sequence[int]) -> dict[str, object] | None:
    """Return the settings under which `steps` quarter steps, ending at `levels`, are CLICKS
    clicks clockwise. Return None if no dial would have done that."""
    steps_per_click, spare = divmod(abs(steps), CLICKS)
    a, b = levels
    if spare or steps_per_click not in (1, 2, 4) or (a != b and steps_per_click > 1):
        return None
    return {
        "steps_per_click": steps_per_click,
        "rest_level": a if steps_per_click == 4 else 1,  # the others rest at both levels in turn
        "reversed": steps < 0,
    }
