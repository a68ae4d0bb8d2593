// The hood over the screen and the strap behind it. The same two screws hold both.

function hood_ring(half_width, near, far, radius) = belt([
    [half_width - radius, far - radius, radius], [radius - half_width, far - radius, radius],
    [radius - half_width, near + radius, radius], [half_width - radius, near + radius, radius],
]);

module hood() translate([screen_x, 0, height]) difference() {
    near = screen_lit_offset - window.y / 2;
    far = screen_lit_offset + window.y / 2;
    skin([
        for (a = [0 : 10 : 90])
            let (rise = sin(a), shrink = 1 - cos(a))
            at_height(
                hood_ring(
                    strap_screw + 3.2 - shrink * (strap_screw + 0.4 - window.x / 2),
                    near - 9 + shrink * 8,
                    far + 6.5 - shrink * 3.7,
                    5
                ),
                hood_height * rise
            ),
    ]);
    span([-window.x / 2, -50, -1], [window.x / 2, far, hood_height + 1]);
    for (x = [-1, 1]) rod([x * strap_screw, 0], pilot, -1, screw_length - 1);
}

module strap() translate([screen_x, 0]) difference() {
    sole = ceiling + strap_sink;
    outside = strap_inside + strap_thickness;
    half = strap_width / 2;
    union() {
        span([-outside, -half, strap_z - strap_thickness], [outside, half, sole]);
        span([-strap_end, -half, sole - strap_foot], [strap_end, half, sole]);
    }
    span([-strap_inside, -strap_width, strap_z], [strap_inside, strap_width, height]);
    // The strap prints on its side, where a hole needs a pointed roof.
    for (x = [-1, 1]) translate([x * strap_screw, 0, strap_z]) linear_extrude(height - strap_z) {
        circle(d = screw_thread + 0.4);
        rotate(45) square(screw_thread / 2 + 0.2);
    }
}
