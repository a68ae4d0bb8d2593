"""The STL files are ones that a slicer takes and a small printer prints."""

import pytest
import trimesh

from hardware import fit, openscad
from hardware.assembly import STL
from hardware.electronics import shaft
from hardware.outputs import MESHES
from hardware.solids import block, load, rod, union

every_mesh = pytest.mark.parametrize("path", [mesh.path for mesh in MESHES], ids=lambda p: p.name)


@every_mesh
def test_a_mesh_is_watertight_and_one_piece(path):
    mesh = trimesh.load_mesh(path)
    assert mesh.is_watertight
    assert mesh.is_volume
    assert len(load(path).decompose()) == 1


@every_mesh
def test_a_mesh_lies_flat_on_a_180_mm_bed(path):
    solid = load(path)
    x0, y0, z0, x1, y1, _ = solid.bounding_box()
    assert z0 == pytest.approx(0, abs=1e-3)
    assert max(x1 - x0, y1 - y0) <= 175
    assert solid.slice(0.05).area() > solid.project().area() / 2


@every_mesh
@pytest.mark.slow
def test_a_mesh_prints_without_supports(path):
    assert fit.needs_support(load(path)) == []


def test_the_front_would_need_supports_the_other_way_up():
    front = load(STL / "front-1.3in.stl")
    assert fit.needs_support(front.rotate((180, 0, 0)).translate((0, 0, front.bounding_box()[5])))


@pytest.mark.parametrize(("lean", "supported"), [(1, False), (2, True)])
def test_a_slope_needs_support_past_45_degrees(lean, supported):
    leaning = block(0, 0, 10, 10, 0, 3).transform([[1, 0, lean, 0], [0, 1, 0, 0], [0, 0, 1, 0]])
    assert bool(fit.needs_support(leaning)) == supported


def test_a_leaky_mesh_is_refused(tmp_path):
    cube = trimesh.creation.box()
    trimesh.Trimesh(cube.vertices, cube.faces[1:]).export(tmp_path / "leaky.stl")
    with pytest.raises(openscad.BuildError, match="watertight"):
        load(tmp_path / "leaky.stl")


def test_the_test_piece_tries_the_knobs_own_bore_with_one_tighter_and_one_looser():
    s = openscad.sizes(1.3)
    piece = load(STL / "test-piece.stl")
    tight, as_set, loose = ((rod(x, y, 8, 0, 1) - piece).volume() for x, y in s.trial_shaft_holes)
    bore = (rod(0, 0, 8, 3, 4) - load(STL / "knob.stl")).volume()
    assert tight < as_set < loose
    assert as_set == pytest.approx(bore, abs=0.01)


def test_the_test_piece_takes_the_shaft_the_collar_and_the_plug():
    s = openscad.sizes(1.3)
    tip = shaft(s).translate((*s.trial_shaft_holes[1], 5 - s.shaft_top)).trim_by_plane((0, 0, 1), 0)
    collar = rod(*s.trial_collar_hole, s.dial_collar[0], 0, 5)
    plug = block(*s.trial_plug_hole, s.usb_plug[2], s.usb_plug[1], 0, 5)
    piece = load(STL / "test-piece.stl")
    assert fit.overlap(piece, union([tip, collar, plug])) < fit.TOUCHING
    for probe in (tip, collar, plug):
        assert fit.overlap(piece, probe.translate((0.4, 0, 0))) > fit.TOUCHING
