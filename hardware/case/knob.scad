// The star that the player turns.

module shaft_outline(gap, flat) offset(delta = gap) intersection() {
    circle(d = shaft_diameter);
    if (flat) translate([-5, shaft_diameter / 2 - shaft_flat]) square(10);
}

module knob(flat) difference() {
    points = [
        for (i = [0 : 9])
            i % 2 ? [each (0.62 * knob_radius + 3) * unit(90 + 36 * i), -3]
                  : [each (knob_radius - 3.2) * unit(90 + 36 * i), 3.2],
    ];
    loft(points, [[1, knob_bottom], [0, knob_bottom + 1], each upside_down(soft_edge(4), knob_top)]);
    // The shaft meets the end of the bore, which sets the gap that a press needs.
    translate([0, 0, knob_bottom]) linear_extrude(shaft_top - knob_bottom)
        shaft_outline(shaft_fit, flat);
    translate([0, 0, knob_bottom])
        linear_extrude(shaft_top - shaft_flat_length + 0.5 - knob_bottom) shaft_outline(fit, false);
    collar_top = max(height + dial_nut[1], dial_top + dial_collar[1]);
    rod([0, 0], dial_nut.x + 1.5, height, collar_top + dial_push + 0.5);
}
