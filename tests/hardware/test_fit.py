"""The bought parts fit the committed STL files, are held there, and can be put there."""

from math import pi

import numpy as np
import pytest

from hardware import electronics, fit, jumpers, openscad, wiring
from hardware.assembly import SCREENS, STL, assemble, assemble_on_batteries
from hardware.fit import hits, together
from hardware.solids import block, load, rod, union

pytestmark = pytest.mark.parametrize("screen", SCREENS)

UP, DOWN = (0, 0, 1), (0, 0, -1)
SIDEWAYS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)]


# For the rules that concern the back. The battery back's own are in test_battery_fit.py.
either_back = pytest.mark.parametrize(
    "build", [assemble, assemble_on_batteries], ids=["cable", "cells"]
)


@pytest.fixture
def build():
    return assemble


@pytest.fixture
def key(build, screen):
    return build(screen)


@pytest.fixture
def s(screen):
    return openscad.sizes(screen)


@either_back
def test_nothing_intersects_anything_else(key):
    assert {"Pico", "screen", "dial", "USB plug", "Screen SDA wire", "Dial CLK wire"} < set(key)
    assert all(body.solid.volume() > 10 for body in key.values())
    assert fit.clashes(key) == {}


@pytest.mark.parametrize(
    ("name", "move", "obstacle"),
    [
        ("Pico", (0, 0, -0.3), "back"),
        ("screen", (1, 0, 0), "front"),
        ("dial", (0, 1, 0), "front"),
        ("USB plug", (0, 1, 0), "back"),
        ("Screen SDA wire", (0, 0, -5), "back"),
        ("Dial CLK wire", (0, 0, 4), "front"),
        ("knob", (-12, 0, 0), "dial"),
    ],
)
def test_the_fit_check_fails_when_a_part_is_moved(key, name, move, obstacle):
    assert frozenset((name, obstacle)) in fit.clashes({**key, name: key[name].moved(*move)})


@either_back
def test_the_halves_meet_all_the_way_round(key, s):
    rims = key["back"].solid.slice(s.seam - 0.01) ^ key["front"].solid.slice(s.seam + 0.01)
    outline = key["front"].solid.project()
    edge = (outline - outline.offset(-1)) - rod(s.ring_hole[0], 0, 14, 0, 1).project()
    openings = union(
        [
            block(s.tip_x, 0, 10, s.usb_plug[1] + 1, 0, 1),
            block(s.screen_x, 0, 50, 30, 0, 1),
            rod(0, 0, 12, 0, 1),
            *(rod(x, y, 6, 0, 1) for x, y in s.hood_screws),
        ]
    )
    assert edge.area() > 400
    assert (edge - openings.project() - rims).area() < 0.1


@pytest.mark.parametrize("way", SIDEWAYS)
@pytest.mark.parametrize(
    ("part", "seat"),
    [
        ("front", "back"),
        ("Pico", "back"),
        ("screen", "front"),
        ("dial", "front"),
        ("strap", "front"),
    ],
)
@either_back
def test_a_part_has_play_for_a_printers_error(key, part, seat, way):
    assert not hits(key[part].solid, key[seat].solid, way, 0.15)


@pytest.mark.parametrize("way", SIDEWAYS)
@either_back
def test_the_lip_keeps_the_halves_in_line(key, way):
    assert hits(key["front"].solid, key["back"].solid, way, 0.4)


@pytest.mark.parametrize(
    ("moving", "fixed", "way"),
    [
        (["Pico"], ["back"], UP),
        (["screen"], ["front"], DOWN),
        (["strap"], ["front", "screen"], DOWN),
        (["dial"], ["front", "screen", "strap", "hood screws"], DOWN),
        (["knob"], ["dial", "nut", "hood"], UP),
        (["front", "screen", "strap", "dial"], ["back", "Pico", "Pico screws"], UP),
        (["USB plug"], ["back", "front"], (-1, 0, 0)),
    ],
    ids=["Pico", "screen", "strap", "dial", "knob", "halves", "plug"],
)
@either_back
def test_each_step_of_the_build_has_a_straight_way_in(key, moving, fixed, way):
    part, rest = together(key, *moving), together(key, *fixed)
    assert [d for d in np.arange(0, 25, 0.5) if hits(part, rest, way, d)] == []


@pytest.mark.parametrize("way", [DOWN, (0, 1, 0), (0, -1, 0)])
@either_back
def test_the_case_takes_a_sideways_tug_on_the_usb_socket(key, s, way):
    assert hits(electronics.usb_socket(s), key["back"].solid, way, 0.3)


@pytest.mark.parametrize("way", [UP, DOWN, (0, 1, 0), (0, -1, 0)])
@either_back
def test_the_tunnel_stops_the_plug_from_levering(key, way):
    assert hits(key["USB plug"].solid, together(key, "back", "front"), way, 0.3)


@either_back
def test_the_pico_stays_when_the_cable_is_pulled_out(key):
    assert hits(key["Pico"].solid, key["back"].solid, (-1, 0, 0), 0.3)
    assert hits(key["Pico"].solid, key["Pico screws"].solid, UP, 0.1)


@pytest.mark.parametrize(
    ("group", "part"), [("Pico screws", "back"), ("case screws", "front"), ("hood screws", "hood")]
)
def test_every_screw_bites_for_3_mm_or_more(key, s, group, part):
    thread_area = pi / 4 * (s.screw_thread**2 - s.pilot**2)
    screws = electronics.screws(s, core=1)[group].pieces
    assert min(fit.overlap(screw, key[part].solid) for screw, _ in screws) > 3 * thread_area


@either_back
def test_a_screwdriver_reaches_every_screw(key, s):
    for places, start, end, around in [
        (
            s.pico_w_screws if "box" in key else s.pico_screws,
            s.pico_z + s.pico_board[2],
            60,
            ["back", "Pico"],
        ),
        (s.hood_screws, s.ceiling - 1, -30, ["front", "screen", "strap", "dial"]),
        (s.case_screws, s.seam - s.screw_seat, -30, ["back"]),
    ]:
        drivers = union([rod(x, y, 3.5, start, end) for x, y in places])
        assert not hits(drivers, together(key, *around))


def test_the_knob_turns_and_presses_freely(key, s):
    pressed = key["knob"].moved(z=-s.dial_push).solid
    collar = rod(0, 0, s.dial_collar[0], s.dial_top, s.dial_top + s.dial_collar[1])
    still = together(key, "front", "hood", "nut") + collar
    assert [a for a in range(0, 72, 6) if hits(pressed.rotate((0, 0, a)), still)] == []


def test_the_knob_drives_the_shaft(key, s):
    assert hits(key["knob"].solid.rotate((0, 0, 10)), electronics.shaft(s))
    assert hits(key["knob"].solid, electronics.shaft(s), DOWN, 0.1)


def test_the_knob_for_a_knurled_shaft_takes_a_round_one(key, s):
    knurled = load(STL / "knob-knurled.stl").rotate((180, 0, 0)).translate((0, 0, s.knob_top))
    round_shaft = rod(0, 0, s.shaft_diameter, s.dial_top, s.shaft_top)
    assert not hits(knurled, round_shaft)
    assert hits(key["knob"].solid, round_shaft)


def test_the_dials_collar_reaches_through_its_nut(key, s):
    assert s.dial_top + s.dial_collar[1] >= key["nut"].solid.bounding_box()[5]


@either_back
def test_a_paperclip_reaches_bootsel(key, s):
    clip = rod(s.pico_x + s.bootsel[0], s.bootsel[1], 1.5, -5, s.pico_z - 2)
    assert not hits(clip, key["back"].solid)
    assert hits(clip, key["Pico"].solid)


def test_the_wires_reach_and_their_spare_length_has_room(key, s):
    spare = [
        wire.length - 2 * s.jumper_length - np.linalg.norm(np.diff(route, axis=0), axis=1).sum()
        for wire, route in jumpers.routes(s, wiring.wires()).items()
    ]
    assert min(spare) > 40  # to lift the front clear with the wires on
    assert 4 * sum(spare) * s.wire_diameter**2 < key["spare room"].solid.volume()


@pytest.mark.parametrize("tilt", [0, 15, 30, 45])
def test_the_player_sees_the_whole_lit_area(key, s, tilt):
    assert fit.in_the_way(key, s, tilt) == []


def test_the_sight_check_fails_when_the_hood_is_moved(key, s):
    assert fit.in_the_way({**key, "hood": key["hood"].moved(x=3)}, s, 0) == ["hood"]


def test_the_hood_hides_the_screen_from_beside_and_across_the_table(key, s):
    for bearing in range(0, 181, 15):
        assert fit.share_seen(together(key, "front", "hood"), s, 60, bearing) == 0
        assert fit.share_seen(key["front"].solid, s, 60, bearing) > 0.5


@either_back
def test_a_childs_hand_closes_round_the_blade_and_a_finger_passes_the_knob(key, s):
    case = together(key, "back", "front")
    blade = case ^ block(s.pico_x + 17, 0, 34, 100, 0, s.height)
    _, y0, z0, _, y1, z1 = blade.bounding_box()
    assert y1 - y0 <= 40
    assert z1 - z0 <= 32
    assert -s.knob_radius - key["hood"].solid.bounding_box()[3] >= 12
