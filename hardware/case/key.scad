// The score key's case. Open this file in OpenSCAD; the sizes are in sizes.scad.
// Each part comes out lying as it prints, with no need of supports:
//     openscad -D 'part="front"' -D screen=0.96 -o front.stl key.scad

part = "assembled"; // [assembled, back, front, hood, strap, knob, knob-knurled, test-piece, battery-back, battery-box, battery-door]

/* [Hidden] */
$fa = 8;
$fs = 0.4;

include <sizes.scad>
include <layout.scad>
include <shapes.scad>
include <shell.scad>
include <hood.scad>
include <knob.scad>
include <test_piece.scad>
include <battery.scad>

assert(screen == 0.96 || screen == 1.3, "screen must be 0.96 or 1.3");

module face_down(top) rotate([180, 0, 0]) translate([0, 0, -top]) children();

if (part == "back") back();
else if (part == "front") face_down(height) front();
else if (part == "hood") translate([0, 0, -height]) hood();
else if (part == "strap") translate([0, 0, strap_width / 2]) rotate([90, 0, 0]) strap();
else if (part == "knob") face_down(knob_top) knob(flat = true);
else if (part == "knob-knurled") face_down(knob_top) knob(flat = false);
else if (part == "test-piece") test_piece();
else if (part == "battery-back") battery_back();
else if (part == "battery-box") face_down(0) battery_box();
else if (part == "battery-door") translate([0, 0, -box_bottom]) battery_door();
else if (part == "assembled") {
    color("mediumpurple") { back(); front(); }
    color("gold") { hood(); strap(); knob(flat = true); }
}
else assert(false, str("there is no part called ", part));
