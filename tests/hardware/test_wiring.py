"""wiring.yml, the guide, the pictures and the firmware describe the same nine wires."""

import re
from pathlib import Path
from xml.etree import ElementTree

import yaml

from hardware import electronics, openscad, pin_picture, wiring
from hardware.wiring import PICO_PINS
from scorekey.pins import PINS

GUIDE = Path(__file__).parents[2] / "docs" / "build-a-key.md"
WIRES = wiring.wires()
ENDS = {(wire.module, wire.label): PICO_PINS[wire.pin] for wire in WIRES}


def test_the_signals_go_to_the_pins_that_the_firmware_reads():
    signals = {
        "dial_a": ("Dial", "CLK"),
        "dial_b": ("Dial", "DT"),
        "switch": ("Dial", "SW"),
        "sda": ("Screen", "SDA"),
        "scl": ("Screen", "SCL"),
    }
    assert {name: ENDS[end] for name, end in signals.items()} == {
        name: f"GP{number}" for name, number in PINS.items()
    }


def test_both_modules_get_ground_and_3_3_volts():
    assert ENDS["Screen", "VCC"] == "3V3"
    assert ENDS["Dial", "+"] == "ADC_VREF"
    assert ENDS["Screen", "GND"] == ENDS["Dial", "GND"] == "GND"


def test_no_two_wires_share_a_pin_or_a_colour():
    assert len({w.pin for w in WIRES}) == len({w.colour for w in WIRES}) == len(ENDS) == len(WIRES)


def test_the_source_calls_the_picos_pins_by_their_real_names():
    pico = yaml.safe_load(wiring.SOURCE.read_text("utf-8"))["connectors"]["Pico"]
    assert pico["pinlabels"] == [PICO_PINS[pin] for pin in pico["pins"]]


def test_the_guides_table_lists_exactly_these_wires():
    rows = re.findall(
        r"^\| (\w+) \| (Screen|Dial) `(\S+)` \| (\d+) \| (\w+) \|", GUIDE.read_text("utf-8"), re.M
    )
    assert rows == [(w.colour, w.module, w.label, str(w.pin), PICO_PINS[w.pin]) for w in WIRES]


def test_the_guide_counts_its_way_to_the_right_pins():
    rows = re.findall(r"\| (\d+) \| \w+ \| (left|right), (\d+)th \|", GUIDE.read_text("utf-8"))
    counted = [int(count) if side == "right" else 41 - int(count) for _, side, count in rows]
    assert counted == [wire.pin for wire in WIRES]


def test_the_pin_picture_puts_each_wire_level_with_its_pin_as_the_pico_lies_in_the_case():
    svg = ElementTree.fromstring(pin_picture.draw(WIRES))
    at = {t.text: (int(t.get("x")), int(t.get("y"))) for t in svg.iterfind("{*}text")}
    for wire in WIRES:
        pin_x, pin_y = at[str(wire.pin)]
        words_x, words_y = at[f"{wire.module} {wire.label} ({wire.colour})"]
        assert abs(words_y - pin_y) <= 2
        # With the USB end (-X) at the top, +Y is on the right.
        on_the_right = electronics.pico_pin(openscad.sizes(1.3), wire.pin)[1] > 0
        assert (pin_x > pin_picture.CENTRE) == (words_x > pin_x) == on_the_right
