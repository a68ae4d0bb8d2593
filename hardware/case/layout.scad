// Where everything sits in the closed key. The dial's shaft is the Z axis, the blade points along
// -X, the player sits toward -Y, and the outside of the back lies on Z = 0.

// The Pico lies chips down and pins up, so that its labels show and jumpers push straight on.
pico_z = wall + pico_parts_height + 0.5;
height = pico_z + pico_board.z + header_base + jumper_length + jumper_bend + wall;
ceiling = height - wall;

screen_x = -56;
pico_x = screen_x - 19.5 - pico_board.x;    // its USB end
socket_z = pico_z - usb_socket.z / 2;
tip_x = pico_x - usb_overhang - 9;

// The halves meet at the top of the plug's tunnel, so neither has to bridge it.
seam = socket_z + usb_plug.z / 2 + fit;
lip = [1.2, 2.4];                           // thickness, height

bow_radius = 34;
collar_half = 22;
blade_half = 15;
ring_hole = [25, 8];                        // X, diameter

dial_boss = 2;
dial_top = ceiling - dial_boss;             // of the encoder's body
shaft_top = dial_top + dial_collar[1] + shaft_length;
knob_bottom = height + dial_push + 1;
knob_top = shaft_top + 2;

screen_back = ceiling - screen_glass.z - screen_tape - screen_board.z;
strap_width = 9;
strap_thickness = 1.6;
strap_z = screen_back - 2;                  // the face that carries the foam
strap_foot = 1.2;
strap_sink = 1;                             // feet sink into the front, so screws reach the hood
strap_inside = screen_board.x / 2 + fit + 0.1;
strap_screw = strap_inside + strap_thickness + screw_head[0] / 2 + 0.3;
strap_end = strap_screw + 2.4;

screw_seat = 1.6;                           // plastic under the head of a case screw
case_screws = [
    [0, bow_radius - 6.5], [0, 6.5 - bow_radius],
    [screen_x - 22.5, collar_half - 7], [screen_x - 22.5, 7 - collar_half],
    [pico_x + 8, -blade_half],
];
pico_screws = [
    for (x = [-1, 1], y = [-1, 1])
        [pico_x + (pico_board.x + x * pico_holes.x) / 2, y * pico_holes.y / 2]
];
hood_screws = [[screen_x - strap_screw, 0], [screen_x + strap_screw, 0]];
