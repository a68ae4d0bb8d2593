"""Showing a key's test picture, and letting its owner say how it looks."""

from typing import Any

from wishkey.boards.models import Model
from wishkey.boards.remote import Remote
from wishkey.boards.ui import Question, SetupUI

_TURN_OVER, _LOOKS_RIGHT = "turn_over", "right"
# Scripts answer the doctor by number, so a new answer goes after the old ones.
_OLED_ANSWERS = ("ssd1306", "sh1106", _TURN_OVER, "ssd1309", _LOOKS_RIGHT)
_QUARTER_TURNS = {"points_right": 1, "points_down": 2, "points_left": 3}  # clockwise
_SWITCHES = {"backwards": "mirrored", "blue": "red_first"}
_ROUND_ANSWERS = (*_SWITCHES, *_QUARTER_TURNS, "dark", _LOOKS_RIGHT)


def show_test_picture(remote: Remote, model: Model, changes: dict[str, Any]) -> Any:
    """Return the `settings` that it was drawn with, and an OLED's `address` or 0."""
    return remote.call(f"{model['display']}.show_test_picture", changes)


def choose_oled(
    remote: Remote, ui: SetupUI, model: Model, stored: dict[str, Any]
) -> dict[str, object]:
    """Let the person judge, since a chip's status byte cannot be trusted to name it."""
    chosen = {"screen": stored["screen"], "upside_down": stored["upside_down"]}
    while True:
        fields = {"chip": chosen["screen"].upper()}
        answer = ui.ask(Question("screen", _OLED_ANSWERS, _LOOKS_RIGHT, fields))
        if answer in (None, _LOOKS_RIGHT):
            ui.success("doctor.chip", **fields)
            return chosen
        if answer == _TURN_OVER:
            chosen["upside_down"] = not chosen["upside_down"]
        else:
            chosen["screen"] = answer
        show_test_picture(remote, model, chosen)


def choose_round(
    remote: Remote, ui: SetupUI, model: Model, stored: dict[str, Any]
) -> dict[str, object] | None:
    """Return None if it stays dark. It has no wire to answer on, so only its owner can tell."""
    chosen = {name: stored[name] for name in ("turned", *_SWITCHES.values())}
    while True:
        show_test_picture(remote, model, chosen)
        answer = ui.ask(Question("round_screen", _ROUND_ANSWERS, _LOOKS_RIGHT))
        if answer in _SWITCHES:
            chosen[_SWITCHES[answer]] = not chosen[_SWITCHES[answer]]
        elif answer in _QUARTER_TURNS:
            sense = -1 if chosen["mirrored"] else 1  # a mirrored panel turns the other way
            chosen["turned"] = (chosen["turned"] - sense * _QUARTER_TURNS[answer]) % 4
        elif answer == "dark":
            return None
        else:
            ui.success("doctor.round_screen")
            return chosen
