// Every size that depends on a bought part or on the printer, in millimetres.
// None was measured on a real part. "Unconfirmed" marks a figure that differs between sellers or
// has no datasheet behind it: measure yours, change it here and run `make hardware`.

/* [Printer] */
fit = 0.2;          // gap on each side of a part that slides into place
shaft_fit = 0.1;    // gap on each side of the dial's shaft; the test piece finds it
pilot = 1.7;        // hole that a screw cuts its thread in; the test piece finds it
wall = 2;

/* [Screws: M2 x 6 self-tapping, pan head] */
screw_thread = 2;
screw_length = 6;
screw_head = [3.8, 1.6];        // diameter, height; unconfirmed

/* [Pico] */
pico_board = [51, 21, 1];
pico_holes = [47, 11.4];        // between centres
pico_hole = 2.1;
pico_pad = 3.8;                 // bare board round each hole
pico_chips_height = 1.2;        // small parts, anywhere else on the board; unconfirmed
pico_rows = 17.78;
pico_parts_height = 4.3;        // a Pico H's debug socket; unconfirmed
bootsel = [12.75, 3];           // from the USB end, from the centre line; unconfirmed
usb_socket = [5.6, 8, 3];       // length (unconfirmed), width, height
usb_overhang = 1.3;
usb_plug = [20, 12, 8];         // the moulded body; unconfirmed

/* [Jumper wires] */
pitch = 2.54;
header_base = 2.5;
jumper_length = 14;             // the plastic end; unconfirmed
jumper_bend = 4;                // room for the wire to turn after it; unconfirmed
wire_diameter = 1.4;            // unconfirmed

/* [Screen] */
screen = 1.3;                   // [0.96, 1.3]
screen_board = screen == 1.3 ? [35.4, 33.5, 1.2] : [27.5, 28, 1.2];     // unconfirmed
screen_glass = screen == 1.3 ? [34.5, 23, 1.4] : [26.7, 19.3, 1.4];
screen_lit = screen == 1.3 ? [29.42, 14.7] : [21.74, 10.86];
screen_lit_offset = 2;          // from the board's centre toward its pins; unconfirmed
screen_tape = 0.3;              // between glass and board; unconfirmed
screen_pin_inset = 1.5;         // from the board's edge; unconfirmed
screen_solder_height = 2;       // pin ends beside the glass; unconfirmed
screen_parts_height = 1.4;      // on the back of the board; unconfirmed
window_margin = 1.5;            // round the lit area, for screens that differ from the above

/* [Dial: a KY-040 module with a threaded collar] */
dial_board = [26.3, 19.5, 1.6];
dial_shaft_at = [10.8, 11.3];   // from a corner at the end without pins
dial_body = [12.5, 13.4, 6.5];  // the larger of the two common encoders
dial_collar = [7, 7];           // diameter, length
dial_nut = [11.6, 2.7];         // across its corners, height with the washer; unconfirmed
dial_pins_at = [16.5, 3.8];     // where a jumper starts: from the shaft, off the board; unconfirmed
dial_push = 0.5;
shaft_diameter = 6;
shaft_flat = 4.5;               // across the flat
shaft_length = 13;              // beyond the collar; unconfirmed
shaft_flat_length = 10;         // unconfirmed

/* [Batteries] */
holder = [69, 48.5, 18.5];      // for 3 AA cells, with its lid; unconfirmed
holder_switch = [8, 9, 1.5];    // from the leads' end, from a side, height; unconfirmed
lever = [18.6, 13.1, 8.3];      // a WAGO 221-412; unconfirmed
lever_holes = 5.8;              // between centres; unconfirmed
diode_body = [2.7, 5.2];        // diameter, length
door_screw = [3, 16, 6];        // M3 countersunk: thread, whole length, head's diameter
door_pilot = 2.6;               // hole that it cuts its thread in
lock_nut = [6.4, 4];            // across its corners, height

/* [Antenna of a Pico W] */
antenna = [9, 14];              // at the end away from USB
// The datasheet asks for space and gives no distance, so these three are this design's own.
antenna_to_screws = 5;
antenna_to_wires = 10;
antenna_to_cells = 20;

/* [Shape] */
hood_height = 20;
knob_radius = 18;
