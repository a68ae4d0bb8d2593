// A few grams that show how a printer's holes come out, before hours go into a case.
// From the star's end: three shaft holes, each with a screw hole beside it (tighter, as set,
// looser), the hole for the dial's collar, and the tunnel for the USB plug.

trial_steps = [-1, 0, 1];
trial_shaft_holes = [for (i = trial_steps) [23 + 10 * i, 12]];
trial_screw_holes = [for (i = trial_steps) [23 + 10 * i, 4]];
trial_collar_hole = [44, 9];
trial_plug_hole = [56, 9];

module test_piece() difference() {
    linear_extrude(4) offset(3) translate([3, 3]) square([58, 12]);
    translate([5, 9, 3.2]) linear_extrude(1) star(3.2);
    translate([0, 0, -1]) linear_extrude(6) {
        for (i = [0 : 2]) {
            translate(trial_shaft_holes[i]) shaft_outline(shaft_fit + 0.05 * trial_steps[i], true);
            translate(trial_screw_holes[i]) circle(d = pilot + 0.15 * trial_steps[i]);
        }
        translate(trial_collar_hole) circle(d = dial_collar.x + 2 * fit);
        translate(trial_plug_hole) square([usb_plug.z, usb_plug.y] + 2 * [fit, fit], center = true);
    }
}
