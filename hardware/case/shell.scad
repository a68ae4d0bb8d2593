// The two halves of the case.

edge = soft_edge(5);
neck_x = -sqrt(pow(bow_radius + 8.1, 2) - pow(collar_half + 8, 2));
outline = [
    [0, 0, bow_radius],
    [neck_x, collar_half + 8, -8],
    [screen_x - 22.5, collar_half - 7, 7],
    [screen_x - 33, blade_half + 4, -4],
    [tip_x + 7, blade_half - 7, 7],
    [tip_x + 7, 7.5 - blade_half, 7],
    // The teeth, which are also a grip for the fingers.
    [pico_x + 8, -blade_half - 4, 5.5],
    [pico_x + 17.5, -blade_half - 2.5, -2.5],
    [pico_x + 26.5, -blade_half - 3, 4.5],
    [pico_x + 36.5, -blade_half - 3, -3],
    [screen_x - 22.5, 7 - collar_half, 7],
    [neck_x, -collar_half - 8, -8],
];
boss = 5.4;
below_chips = pico_z - pico_chips_height - fit;
window = screen_lit + 2 * [window_margin, window_margin];

// Leaves the tip solid, and joins to the wall a tube for the ring and a column for each screw.
module hollow(column, ring_wall, gap = 0) difference() {
    children();
    span([tip_x - 1, -50, -1], [pico_x - fit + gap, 50, height + 1]);
    hull() for (x = [ring_hole.x, bow_radius])
        rod([x, 0], ring_hole[1] + 2 * ring_wall, -1, height + 1);
    for (at = case_screws)
        hull() for (out = [0, 12 * sign(at.y)]) rod(at + [0, out], column, -1, height + 1);
}

module ring_opening() translate([ring_hole.x, 0]) rotate_extrude($fn = 48)
    let (r = ring_hole[1] / 2) polygon([
        [0, -1], [r + 2.2, -1], [r, 1.2], [r, height - 1.2], [r + 2.2, height + 1], [0, height + 1],
    ]);

// The groove along a real key's blade, cut into the face at height z.
module ward(z, y) hull() for (x = [tip_x + 9, screen_x - 33])
    translate([x, y, z]) for (side = [0, 1]) mirror([0, 0, side]) cylinder(r1 = 1, r2 = 0, h = 1);

// Its children are added to it. Only the `screwed` posts of the Pico get a hole.
module back(screwed = pico_screws) difference() {
    union() {
        children();
        difference() {
            union() {
                loft(outline, [each edge, [0, seam]]);
                hollow(boss + 2 * fit, wall + fit, fit)
                    loft(outline, [[wall + fit, seam - 1], [wall + fit, seam + lip[1]]]);
            }
            hollow(screw_head[0] + 4, wall + fit + lip.x)
                loft(outline, [for (z = [wall, height]) [wall + fit + lip.x, z]]);
        }
        for (at = pico_screws) {
            rod(at, 4.6, wall - 1, below_chips);
            rod(at, pico_pad - 2 * fit, wall - 1, pico_z);
        }
        // The cradle. A tugged cable would peel the socket toward the floor; this is in the way.
        span(
            [pico_x - 1, -pico_holes.y / 2, wall - 1],
            [pico_x + usb_socket.x - usb_overhang, pico_holes.y / 2, below_chips]
        );
    }
    // Cut as one, since each cut into so detailed a shape takes seconds.
    union() {
        span(
            [tip_x, -usb_socket.y / 2 - fit, pico_z - usb_socket.z - fit],
            [pico_x + usb_socket.x, usb_socket.y / 2 + fit, seam + 1]
        );
        span(
            [tip_x - 1, -usb_plug.y / 2 - fit, socket_z - usb_plug.z / 2 - fit],
            [pico_x - usb_overhang, usb_plug.y / 2 + fit, seam + 1]
        );
        for (at = screwed) rod(at, pilot, pico_z + pico_board.z - screw_length - 0.6, pico_z + 1);
        for (at = case_screws) {
            rod(at, screw_head[0] + 0.6, -1, seam - screw_seat);
            rod(at, screw_thread + 0.4, 0, seam + 1);
        }
        rod([pico_x + bootsel.x, bootsel.y], 3, -1, wall + 1);
        ring_opening();
        ward(0, 8);
    }
}

// Four corners that locate the screen's board, whose own holes differ from seller to seller.
module screen_corners() let (half = screen_board / 2 + [fit, fit, 0])
    translate([screen_x, 0]) for (x = [0, 1], y = [0, 1]) mirror([x, 0]) mirror([0, y])
        difference() {
            span([half.x - 5, half.y - 7, screen_back - 1], [half.x + 1.4, half.y + 1.4, height - 1]);
            span([0, 0, 0], [half.x, half.y, height]);
        }

// The boss is narrow enough to miss an encoder's locating lug; the ribs stop the encoder turning.
module dial_seat() {
    rod([0, 0], 10.4, dial_top, ceiling + 1);
    for (side = [0, 1]) mirror([0, side])
        span([-5, dial_body.y / 2 + fit, dial_top - 2.5], [5, dial_body.y / 2 + 2.2, ceiling + 1]);
}

module front() difference() {
    union() {
        difference() {
            loft(outline, [[0, seam], each upside_down(edge, height)]);
            hollow(boss, wall)
                loft(outline, [[wall, seam - 1], [wall, ceiling - 1.4], [wall + 1.4, ceiling]]);
        }
        screen_corners();
        dial_seat();
    }
    rod([0, 0], dial_collar.x + 2 * fit, seam, height + 1);
    for (at = case_screws) rod(at, pilot, seam - 1, seam + screw_length);
    for (at = hood_screws) rod(at, screw_thread + 0.4, ceiling, height + 1);
    translate([screen_x, 0]) {
        // The window widens toward the player, who looks at it from that side.
        hull() for (step = [[0, ceiling - 0.01], [wall, height + 0.01]]) span(
            [-window.x / 2, screen_lit_offset - window.y / 2 - step[0], step[1]],
            [window.x / 2, screen_lit_offset + window.y / 2, step[1] + 0.001]
        );
        // Room for the soldered ends of the screen's pins, which can stand taller than the glass.
        translate([0, screen_board.y / 2 - screen_pin_inset])
            span([-6, -1.8, ceiling - 1], [6, 1.6, ceiling + 1]);
        for (side = [0, 1]) mirror([side, 0]) span(
            [strap_inside - fit, -strap_width / 2 - fit, ceiling - 1],
            [strap_end + fit, strap_width / 2 + fit, ceiling + strap_sink]
        );
    }
    ring_opening();
    ward(height, 8);
    // One to four stars, as in the game.
    for (i = [0 : 3]) translate([tip_x + 12 + i * (8.4 + 0.6 * i), -2, height + 0.01])
        let (r = 2.7 + 0.45 * i) mirror([0, 0, 1]) linear_extrude(0.9, scale = 1 - 2 / r) star(r);
}
