// What a key on batteries has in place of the back: a back, a box under it, and the box's door.
// One part could not be both thin at the blade and deep at the cells, and print without supports.

// Toward the tip, the box has room for the door's screw and for the slack of the holder's leads.
holder_x = -19.5;
holder_play = 0.5;
box_floor = 3.2;
box_wall = 3.2;
door_thickness = 3;
door_shelf = 1.4;
door_seat = -box_floor - holder.z - holder_play;
box_bottom = door_seat - door_thickness;
bay_half = holder.y / 2 + holder_play;
bay_from = holder_x - holder.x / 2 - holder_play - 8.5;
bay_to = holder_x + holder.x / 2 + holder_play;
door_column = 10;
door_screw_at = [holder_x - holder.x / 2 - holder_play - door_column / 2, 0];
lock_nut_gap = 2;               // under the door, so that the screw turns freely
switch_window = [14, 15.5];
lead_hole = [bay_from + 5, -12, 3.6];       // X, Y, a diameter that stops a knot
box_seat = 1.4;                             // plastic under the head of a box screw
box_screws = [for (y = [-1, 1]) each [[11, y * 19.5], [-46, y * 16.5]]];

// The three lever connectors stand on edge in a rack, with their mouths toward the Pico.
rack_x = -38;
rack_rib = 1.2;
rack_pitch = lever.z + 2 * fit + rack_rib;

// Wires cross the antenna on top of a wall, which stands back since plastic detunes it too.
rest_x = pico_x + pico_board.x + 6.5;
rest_top = pico_z + pico_board.z + antenna_to_wires + 0.1;

// The Pico's other two holes are inside the antenna's area, and get pegs.
pico_w_screws = [for (at = pico_screws) if (at.x < pico_x + pico_board.x / 2) at];
pico_w_pegs = [for (at = pico_screws) if (at.x > pico_x + pico_board.x / 2) at];

function rounded(from, to, half, r) =
    [[to - r, half - r, r], [from + r, half - r, r], [from + r, r - half, r], [to - r, r - half, r]];

module wire_rest() translate([rest_x - 1, 0, 0]) rotate([90, 0, 90]) linear_extrude(2) polygon([
    [-12, wall - 1], [12, wall - 1], [12, rest_top + 4], [9, rest_top + 4], [8, rest_top],
    [-8, rest_top], [-9, rest_top + 4], [-12, rest_top + 4],
]);

module rack() difference() {
    half = (3 * rack_pitch + rack_rib) / 2;
    end = rack_x + lever.x + fit;
    span([rack_x - fit - rack_rib, -half, wall - 1], [end + rack_rib, half, wall + 9]);
    span([rack_x - 5, -half - 1, wall + 1.2], [rack_x, half + 1, height]);
    for (i = [-1, 0, 1]) translate([0, i * rack_pitch])
        span([rack_x - fit, -lever.z / 2 - fit, wall], [end, lever.z / 2 + fit, height]);
}

module battery_back() difference() {
    back(pico_w_screws) {
        wire_rest();
        rack();
        for (at = box_screws) rod(at, boss, wall - 1, screw_length);
        for (at = pico_w_pegs) rod(at, pico_hole - 2 * fit, wall, pico_z + pico_board.z + 1);
    }
    union() {
        for (at = box_screws) rod(at, pilot, -1, screw_length - box_seat + 0.6);
        rod(lead_hole, lead_hole[2], -1, wall + 1);
    }
}

// The door's shape. Its far end slopes, and hooks under the box's rim.
module door_blank(gap, from, to) skin([
    for (z = [from, to]) let (end = bay_to + fit + z - box_bottom - gap)
        at_height(belt(rounded(bay_from - door_shelf, end, bay_half + door_shelf, 2), gap), z),
]);

module battery_box() difference() {
    loft(
        rounded(bay_from - box_wall, bay_to + fit + door_thickness + wall, bay_half + box_wall, 5),
        [[0.7, box_bottom], [0, box_bottom + 0.7], each upside_down(soft_edge(2.5), 0)]
    );
    difference() {
        span([bay_from, -bay_half, box_bottom - 1], [bay_to, bay_half, -box_floor]);
        hull() for (x = [0, -door_column])
            rod(door_screw_at + [x, 0], door_column, box_bottom - 2, 0);
    }
    door_blank(0, box_bottom - 1, door_seat);
    rod(door_screw_at, lock_nut.x + 1, box_bottom, door_seat + lock_nut_gap + lock_nut[1] + 0.5);
    rod(door_screw_at, door_pilot, box_bottom, box_bottom + door_screw[1] + 2);
    for (at = box_screws) {
        rod(at, screw_head[0] + 0.6, -box_floor - 1, -box_seat);
        rod(at, screw_thread + 0.4, -box_floor, 1);
    }
    rod(lead_hole, lead_hole[2], -box_floor - 1, 1);
}

module battery_door() difference() {
    door_blank(fit, box_bottom, door_seat);
    rod(door_screw_at, door_screw[0] + 0.6, box_bottom - 1, door_seat + 1);
    translate([each door_screw_at, box_bottom - 0.01])
        cylinder(d1 = door_screw[2] + 0.2, d2 = 0, h = door_screw[2] / 2 + 0.1);
    // A window at both corners of this end, since holders have their switch at either.
    for (side = [0, 1]) mirror([0, side])
        translate([holder_x - holder.x / 2 + 1, holder.y / 2 - 2 - switch_window.y]) {
            span([0, 0, box_bottom], [each switch_window, door_seat + 1]);
            hull() for (step = [[1.5, box_bottom - 0.01], [0, box_bottom + 1.5]]) span(
                [-step[0], -step[0], step[1]],
                [switch_window.x + step[0], switch_window.y + step[0], step[1] + 0.001]
            );
        }
}
