"""Testing a key's screen, dial and switch with its owner, and saving the settings found."""

from collections.abc import Sequence
from typing import Any

from wishkey.boards.check import screens
from wishkey.boards.models import Model
from wishkey.boards.remote import Remote
from wishkey.boards.ui import NO, YES, Pins, Question, SetupUI, confirm
from wishkey.refusal import Refusal

CLICKS = 5  # odd, so that no count of a half-step dial is also a count of a full-step one
_TRIES = 3


class WiringCheck:
    def __init__(self, remote: Remote, ui: SetupUI, model: Model) -> None:
        self._remote, self._ui, self._model = remote, ui, model
        self._is_ready_made = model.get("ready_made", False)

    def run(self) -> None:
        remote, ui, model = self._remote, self._ui, self._model
        shown = screens.show_test_picture(remote, model, {})
        stored = shown["settings"]
        pins = stored["pins"] | ({} if self._is_ready_made else ui.choose_pins(stored["pins"]))
        if pins != stored["pins"]:
            remote.call("storage.change_settings", {"pins": pins})
            shown = screens.show_test_picture(remote, model, {})
        if shown.get("address"):
            ui.success("doctor.screen", address=f"0x{shown['address']:02X}")
        elif model["display"] == "oled":
            self._problem("no_screen", pins)
        if not confirm(ui, "guided", YES):
            ui.step("doctor.not_guided")
            return
        changes = self._learn_dial(pins)
        self._check_switch(changes.get("pins", pins))
        if shown.get("address"):
            changes |= screens.choose_oled(remote, ui, model, stored)
        elif model["display"] == "round":
            if not (chosen := screens.choose_round(remote, ui, model, stored)):
                self._problem("dark_screen", pins)
            changes |= chosen or {}
        if changes:
            remote.call("storage.change_settings", changes)
            ui.success("doctor.saved")

    def _problem(self, name: str, pins: Pins) -> None:
        if self._is_ready_made:  # its messages are for each part, since no wire can be named
            part = next(part for part in ("dial", "switch", "screen") if part in name)
            self._ui.problem(Refusal(f"ready_made_{part}"))
        else:
            self._ui.problem(Refusal(f"wiring_{name}", **pins))

    def _watch(self, part: str, pins: Pins, request: str) -> Any:
        """The key watches only so long, but a slow hand must not be taken for a broken wire."""
        ui = self._ui
        message = f"doctor.ready_made.{request}" if self._is_ready_made else f"doctor.{request}"
        while True:
            seen = self._remote.call(
                f"wiring.watch_{part}",
                pins,
                on_start=lambda: ui.step(message, clicks=CLICKS),
                on_report=lambda seen: ui.show_inputs(pins, seen),
            )
            ui.show_inputs(pins, seen)
            has_moved = any(seen["changes"][name] for name in seen["awaited"])
            if has_moved or ui.ask(Question(f"tried_{part}", (YES, NO), NO)) != NO:
                return seen

    def _learn_dial(self, stored: Pins) -> dict[str, Any]:
        pins, request = stored, "turn"
        for _ in range(_TRIES):
            seen = self._watch("dial", pins, request)
            still = [name for name in ("dial_a", "dial_b") if not seen["changes"][name]]
            may_be_swapped = pins == stored and not self._is_ready_made
            if len(still) == 1 and seen["changes"]["switch"] >= CLICKS and may_be_swapped:
                pins = pins | {still[0]: pins["switch"], "switch": pins[still[0]]}
                request = "switch_swapped"
                continue
            if still:
                self._problem(f"{'dial' if still[1:] else still[0]}_still", stored)
                return {}
            levels = seen["levels"]["dial_a"], seen["levels"]["dial_b"]
            if learned := dial_settings(seen["steps"], levels):
                message = "doctor.dial_reversed" if learned["reversed"] else "doctor.dial"
                self._ui.success(message, **learned)
                return learned | {"pins": pins}
            request = "turn_again"
        self._problem("dial_unclear", stored)
        return {}

    def _check_switch(self, pins: Pins) -> None:
        seen = self._watch("switch", pins, "press")
        if seen["changes"]["switch"]:
            self._ui.success("doctor.switch")
        else:
            self._problem("switch_still" if seen["levels"]["switch"] else "switch_stuck", pins)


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
