"""The wiring's sources, the guides, the pictures and the firmware describe the same wires."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from hardware import electronics, openscad, pin_picture, wiring
from hardware.wiring import PICO_PINS
from wishkey.boards.models import PICO

GUIDE = Path(__file__).parents[2] / "docs" / "guide" / "build-a-key.md"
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
        name: f"GP{number}" for name, number in PICO["pins"].items()
    }


def test_both_modules_get_ground_and_3_3_volts():
    assert ENDS["Screen", "VCC"] == "3V3"
    assert ENDS["Dial", "+"] == "ADC_VREF"
    assert ENDS["Screen", "GND"] == ENDS["Dial", "GND"] == "GND"


def test_no_two_wires_share_a_pin_or_a_colour():
    assert len({w.pin for w in WIRES}) == len({w.colour for w in WIRES}) == len(ENDS) == len(WIRES)


@pytest.mark.parametrize("source", [wiring.SOURCE, wiring.BATTERY_SOURCE], ids=lambda p: p.name)
def test_the_source_calls_the_picos_pins_by_their_real_names(source):
    pico = yaml.safe_load(source.read_text("utf-8"))["connectors"]["Pico"]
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


CIRCUIT = wiring.BATTERY_SOURCE.read_text("utf-8")
VSYS, CELLS = ("Pico", 39), ("Holder", "+")


def reached_from(start, circuit):
    """Everywhere that current can flow to: both ways along a wire, and one way through a diode."""
    steps = {(("Diode", "plain end"), ("Diode", "banded end"))}
    for first, _, last in yaml.safe_load(circuit)["connections"]:
        a, b = ((name, pin) for end in (first, last) for name, (pin,) in end.items())
        steps |= {(a, b), (b, a)}
    reached = {start}
    while more := {b for a, b in steps if a in reached} - reached:
        reached |= more
    return reached


def turned_round(circuit):
    return re.sub(
        r"Diode: \[(plain|banded)",
        lambda end: "Diode: [" + ("banded" if end[1] == "plain" else "plain"),
        circuit,
    )


def bypassed(circuit):
    return circuit.replace("[Lever 2: [1], White", "[Lever 1: [1], White")


def test_the_cells_feed_vsys_and_usb_cannot_charge_them():
    assert {pin for name, pin in reached_from(CELLS, CIRCUIT) if name == "Pico"} == {39}
    assert CELLS not in reached_from(VSYS, CIRCUIT)
    grounded = reached_from(("Holder", "-"), CIRCUIT)
    assert [PICO_PINS[pin] for name, pin in grounded if name == "Pico"] == ["GND"]


@pytest.mark.parametrize("mistake", [turned_round, bypassed])
def test_usb_would_charge_the_cells_past_a_reversed_or_bypassed_diode(mistake):
    assert CELLS in reached_from(VSYS, mistake(CIRCUIT))


@pytest.mark.parametrize(
    ("circuit", "lit"),
    [
        (CIRCUIT, [True, False]),
        (turned_round(CIRCUIT), [False, True]),
        (bypassed(CIRCUIT), [True, True]),
    ],
    ids=["right", "reversed", "bypassed"],
)
def test_the_guides_check_of_the_diode_tells_each_mistake_from_the_right_wiring(circuit, lit):
    assert [VSYS in reached_from(CELLS, tried) for tried in (circuit, turned_round(circuit))] == lit


def test_the_cells_take_free_pins_and_their_page_counts_its_way_to_them():
    wires = wiring.battery_wires()
    assert not {wire.pin for wire in wires} & {wire.pin for wire in WIRES}
    page = GUIDE.with_name("batteries.md").read_text("utf-8")
    rows = re.findall(
        r"^\| Lever (\d) \|.*\| (\w+) jumper, to pin (\d+) \((\w+)\): (left|right), (\d+)",
        page,
        re.M,
    )
    assert [row[:4] for row in rows] == [
        (wire.label, wire.colour, str(wire.pin), PICO_PINS[wire.pin]) for wire in wires
    ]
    counted = [int(count) if side == "right" else 41 - int(count) for *_, side, count in rows]
    assert counted == [wire.pin for wire in wires]
