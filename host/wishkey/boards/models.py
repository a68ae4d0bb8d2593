"""The boards that can be a key, as `models.toml` lists them."""

import tomllib
from pathlib import Path
from typing import Literal, NotRequired, TypedDict


class Model(TypedDict):
    """A plain dict, since the firmware reads it as JSON."""

    name: str
    chip: Literal["rp2", "esp32"]
    display: Literal["oled", "round"]
    ready_made: NotRequired[bool]
    pins: dict[str, int]
    settings: dict[str, object]


_ROWS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
MODELS: dict[str, Model] = {name: {"name": name} | row for name, row in _ROWS.items()}
PICO = MODELS["pico"]


def parts_of(model: Model) -> set[str]:
    """Name the modules and packages of the firmware that only some models have, for this one."""
    in_colour = {"pictures"} if model["display"] == "round" else set()
    return {model["chip"], model["display"], *in_colour, *({"buzzer"} & model["pins"].keys())}
