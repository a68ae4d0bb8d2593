"""Reads the wiring's sources as lists of wires, and has WireViz draw them."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

from hardware.openscad import BuildError

SOURCE = Path(__file__).parent / "wiring.yml"
BATTERY_SOURCE = Path(__file__).parent / "wiring-batteries.yml"

_HEADER = """
    GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
    GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 ADC_VREF 3V3 3V3_EN GND
    VSYS VBUS
"""
PICO_PINS = dict(enumerate(_HEADER.split(), start=1))
FIVE_VOLT_PINS = (39, 40)

# The ten colours of a jumper ribbon, by WireViz's codes.
COLOURS = {
    "BK": ("black", "#26262b"),
    "BN": ("brown", "#87552f"),
    "RD": ("red", "#d92f2f"),
    "OG": ("orange", "#f5861f"),
    "YE": ("yellow", "#eec91c"),
    "GN": ("green", "#2a9d4b"),
    "BU": ("blue", "#2b6fdb"),
    "VT": ("purple", "#8b45c9"),
    "GY": ("grey", "#8d9096"),
    "WH": ("white", "#d4d4d8"),
}


@dataclass(frozen=True)
class Wire:
    pin: int  # counted round the Pico's header
    module: str
    label: str  # as printed on the module
    place: int  # along the module's header, from 0
    colour: str
    paint: str
    length: float  # mm


def wires() -> list[Wire]:
    source = yaml.safe_load(SOURCE.read_text("utf-8"))
    found = []
    for steps in source["connections"]:
        (_, pins), (cable, cores), (module, labels) = (step.popitem() for step in steps)
        bundle = source["cables"][cable]
        for pin, core, label in zip(pins, cores, labels, strict=True):
            place = source["connectors"][module]["pinlabels"].index(label)
            colour, paint = COLOURS[bundle["colors"][core - 1]]
            found.append(Wire(pin, module, label, place, colour, paint, bundle["length"] * 1000))
    return found


def battery_wires() -> list[Wire]:
    """The jumpers that run from a lever connector to the Pico."""
    source = yaml.safe_load(BATTERY_SOURCE.read_text("utf-8"))
    found = []
    for start, middle, end in source["connections"]:
        if "Pico" in end:
            (lever,), (cable,), (pin,) = start, middle, end["Pico"]
            module, label = lever.split()
            bundle = source["cables"][cable]
            colour, paint = COLOURS[bundle["colors"][0]]
            found.append(Wire(pin, module, label, 0, colour, paint, bundle["length"] * 1000))
    return found


def draw_diagram(output: Path, source: Path = SOURCE) -> None:
    options = ["--format", "s", "--output-dir", str(output.parent), "--output-name", output.stem]
    done = subprocess.run(
        [sys.executable, "-m", "wireviz.wv_cli", *options, str(source)],
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise BuildError(f"WireViz failed on {source.name}:\n{done.stderr.strip()}")
