"""The battery parts fit, the door needs a screwdriver, and the antenna is clear.

test_fit.py holds the battery back to the plain back's rules, with both screens.
"""

from math import pi

import numpy as np
import pytest
import trimesh

from hardware import fit, jumpers, openscad, power, wiring
from hardware.assembly import SCREENS, assemble, assemble_on_batteries
from hardware.fit import hits, together
from hardware.solids import block, rod, union

UP, DOWN = (0, 0, 1), (0, 0, -1)
SIDEWAYS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)]


@pytest.fixture
def key():
    return assemble_on_batteries(1.3)


@pytest.fixture
def s():
    return openscad.sizes(1.3)


def length_of(route):
    return np.linalg.norm(np.diff(route, axis=0), axis=1).sum()


@pytest.mark.parametrize("screen", SCREENS)
def test_the_antenna_is_clear_of_cells_wires_and_screws(screen):
    assert fit.near_antenna(assemble_on_batteries(screen), openscad.sizes(screen)) == {}


@pytest.mark.parametrize(
    ("name", "move"),
    [("holder", (-5, 0, 0)), ("Lever 2 wire", (0, 0, -1)), ("case screws", (0, 2, 0))],
)
def test_the_antenna_check_fails_when_a_part_comes_nearer(key, s, name, move):
    assert list(fit.near_antenna({name: key[name].moved(*move)}, s)) == [name]


def test_the_cabled_keys_wires_and_pico_screws_would_crowd_the_antenna(s):
    wires = {f"{wire.module} {wire.label} wire" for wire in wiring.wires()}
    assert set(fit.near_antenna(assemble(1.3), s)) == {"Pico screws", *wires}


def test_the_wall_holds_the_wires_up_from_the_antenna(key, s):
    strands = [body.pieces[0][0] for name, body in key.items() if name.startswith("Lever ")]
    at_wall = union(strands) ^ block(s.rest_x, 0, 2, 50, 0, s.height)
    assert hits(at_wall, key["back"].solid, DOWN, 0.3)


def test_pegs_locate_the_picos_far_end_and_leave_no_hole_for_a_screw(key, s):
    for x, y in s.pico_w_pegs:
        core = rod(x, y, 1.5, s.wall, s.pico_z + s.pico_board[2])
        assert (core - key["back"].solid).volume() < fit.TOUCHING


@pytest.mark.parametrize("way", SIDEWAYS)
@pytest.mark.parametrize(("part", "seat"), [("holder", "box"), ("levers", "back"), ("door", "box")])
def test_a_part_has_play_and_yet_is_held(key, part, seat, way):
    assert not hits(key[part].solid, key[seat].solid, way, 0.15)
    assert hits(key[part].solid, key[seat].solid, way, 0.7)


@pytest.mark.parametrize(
    ("moving", "fixed", "way"),
    [
        (["levers", "diode"], ["back"], UP),
        (["box"], ["back", "case screws"], DOWN),
        (["holder"], ["box", "box screws"], DOWN),
        (["front", "screen", "strap", "dial"], ["levers", "diode"], UP),
    ],
    ids=["levers", "box", "holder", "front"],
)
def test_each_step_of_the_build_has_a_straight_way_in(key, moving, fixed, way):
    part, rest = together(key, *moving), together(key, *fixed)
    assert [d for d in np.arange(0, 25, 1) if hits(part, rest, way, d)] == []


@pytest.mark.parametrize(
    ("group", "part"), [("Pico screws", "back"), ("box screws", "back"), ("door screw", "box")]
)
def test_every_screw_bites_for_3_mm_or_more(key, s, group, part):
    thread, pilot = (s.door_screw[0], s.door_pilot) if part == "box" else (s.screw_thread, s.pilot)
    screws = power.screws(s, core=1)[group].pieces
    bite = min(fit.overlap(screw, key[part].solid) for screw, _ in screws)
    assert bite > 3 * pi / 4 * (thread**2 - pilot**2)


def test_a_screwdriver_reaches_the_boxs_screws(key, s):
    drivers = union([rod(x, y, 3.5, -s.box_seat, -60) for x, y in s.box_screws])
    assert not hits(drivers, key["box"].solid)


def test_the_screw_holds_one_end_of_the_door_and_the_box_hooks_the_other(key):
    assert hits(key["door"].solid, key["door screw"].solid, DOWN, 0.3)
    assert hits(key["door"].solid, key["box"].solid, DOWN, 0.7)
    assert hits(key["holder"].solid, key["door"].solid, DOWN, 0.7)


def test_the_unscrewed_door_swings_open_and_slides_out(key, s):
    hinge = np.array([key["door"].solid.bounding_box()[3], 0, s.door_seat])

    def swung(name, angle):
        """Past 4 degrees the door is clear of the rim, and can slide back from the hook."""
        slide = hinge - (max(0, angle - 4) / 10, 0, 0)
        return key[name].solid.translate(-hinge).rotate((0, -angle, 0)).translate(slide)

    rest = together(key, "box", "holder")
    for name in ("door", "lock nut"):
        assert [a for a in range(13) if hits(swung(name, a), rest)] == []
    way = (-np.cos(np.radians(12)), 0, -np.sin(np.radians(12)))
    loose = union([swung(name, 12) for name in ("door", "door screw", "lock nut")])
    assert [d for d in range(10) if hits(loose, rest, way, d)] == []


def test_the_lock_nut_turns_in_its_well_and_keeps_the_screw_in_the_door(key, s):
    _, _, low, _, _, high = key["lock nut"].solid.bounding_box()
    assert not hits(rod(*s.door_screw_at, s.lock_nut[0] + 0.4, low, high), key["box"].solid)
    assert hits(key["lock nut"].solid, key["door"].solid, DOWN, s.lock_nut_gap + 0.2)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_fingertip_slides_the_switch_at_either_corner(key, s, side):
    switch, _ = power.holder(s, side).pieces[1]
    x0, y0, _, x1, y1, top = switch.bounding_box()
    assert not hits(rod((x0 + x1) / 2, (y0 + y1) / 2, 12, top, -60), key["door"].solid)


def test_the_doors_windows_show_nothing_but_the_holder(key, s):
    door = key["door"].solid.project()
    openings = door.hull() - door - rod(*s.door_screw_at, s.door_screw[2], 0, 1).project()
    assert openings.area() > 300
    assert (openings - key["holder"].solid.project()).area() < 0.1


def test_the_key_stands_flat_on_its_box_and_does_not_tip(key, s):
    lowest = {name: body.solid.bounding_box()[2] for name, body in key.items()}
    assert min(lowest.values()) == pytest.approx(s.box_bottom, abs=0.01)
    # With no cells in, and every part as dense as the next, the centre of weight is well over it.
    mesh = together(key, *(key.keys() - {"holder", "spare room"})).to_mesh()
    weighed = trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)
    assert weighed.center_mass[0] > s.bay_from + 10
    assert s.bay_to > s.knob_radius / 2  # and so is a press on the knob


def test_the_wires_reach_and_their_spare_length_has_room(key, s):
    routes = jumpers.routes(s, wiring.wires(), over_antenna=True) | power.routes(s)
    spare = [wire.length - 2 * s.jumper_length - length_of(route) for wire, route in routes.items()]
    assert min(spare) > 40
    assert 4 * sum(spare) * s.wire_diameter**2 < key["spare room"].solid.volume()


def test_the_holders_leads_let_it_out_of_the_box(s):
    lead, knot, stripped = 150, 25, 11
    for route in power.lead_routes(s).values():
        assert lead - knot - stripped - length_of(route) > -s.box_bottom + s.holder[2]


def test_the_diodes_bare_legs_are_far_from_all_other_metal(key):
    metal = together(key, "Pico", "screen", "dial", "box screws", "case screws")
    assert key["diode"].solid.min_gap(metal, 5) > 3
