"""The committed STL files and pictures are what their sources make."""

import shutil

import pytest
from PIL import Image, ImageDraw, ImageFont

from hardware import openscad, outputs, wiring
from hardware.__main__ import refresh
from hardware.assembly import STL
from hardware.outputs import IMAGES, OUTPUTS, Output
from tests.slow import slow_except

QUICK = [one for one in OUTPUTS if one.path.name in ("hood-1.3in.stl", "wiring.svg", "wired.png")]


@pytest.mark.parametrize(
    "output", slow_except(OUTPUTS, *QUICK), ids=lambda output: output.path.name
)
def test_a_committed_output_matches_its_source(output, tmp_path):
    fresh = tmp_path / output.path.name
    output.make(fresh)
    assert output.same(fresh, output.path), "out of date: run `make hardware`"


def test_every_committed_output_has_a_source():
    committed = {*STL.glob("*.stl"), *IMAGES.glob("*.png"), *IMAGES.glob("*.svg")}
    assert committed == {output.path for output in OUTPUTS}


def test_a_hole_wider_by_a_twentieth_of_a_millimetre_is_noticed(tmp_path):
    openscad.export("hood", tmp_path / "hood.stl", pilot=openscad.sizes(1.3).pilot + 0.05)
    assert not outputs.same_solid(tmp_path / "hood.stl", STL / "hood-1.3in.stl")


def test_two_swapped_wires_are_noticed(tmp_path):
    swapped = tmp_path / "swapped.yml"
    swapped.write_text(wiring.SOURCE.read_text("utf-8").replace("Pico: [17, 19", "Pico: [19, 17"))
    wiring.draw_diagram(tmp_path / "swapped.svg", swapped)
    assert not outputs.same_diagram(tmp_path / "swapped.svg", IMAGES / "wiring.svg")


def test_a_changed_digit_in_a_picture_is_noticed_and_a_stray_pixel_is_not(tmp_path):
    for name, words, stray in [("a", "4 screws", 0), ("b", "5 screws", 0), ("c", "4 screws", 1)]:
        image = Image.new("RGB", (200, 50), "white")
        ImageDraw.Draw(image).text((10, 10), words, "black", ImageFont.load_default(19))
        if stray:
            image.putpixel((150, 20), (0, 0, 0))
        image.save(tmp_path / f"{name}.png")
    assert not outputs.same_picture(tmp_path / "a.png", tmp_path / "b.png")
    assert outputs.same_picture(tmp_path / "a.png", tmp_path / "c.png")


@pytest.mark.parametrize("before", ["missing", "damaged", "stale"])
def test_a_build_replaces_a_bad_copy_and_then_leaves_it_alone(tmp_path, before):
    path = tmp_path / "strap.stl"
    if before == "damaged":
        path.write_bytes((STL / "strap-1.3in.stl").read_bytes()[:500])
    elif before == "stale":
        shutil.copy(STL / "strap-0.96in.stl", path)
    output = Output(path, lambda to: openscad.export("strap", to), outputs.same_solid)
    assert [refresh(output), refresh(output)] == [True, False]
    assert outputs.same_solid(path, STL / "strap-1.3in.stl")


@pytest.mark.parametrize(
    ("part", "screen", "complaint"), [("lid", 1.3, "no part called lid"), ("hood", 2.4, "0.96 or")]
)
def test_an_unknown_part_or_screen_is_refused(tmp_path, part, screen, complaint):
    with pytest.raises(openscad.BuildError, match=complaint):
        openscad.export(part, tmp_path / "part.stl", screen=screen)
