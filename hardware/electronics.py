"""Models of the bought parts, in their places in the closed key (see case/layout.scad)."""

from types import SimpleNamespace as Sizes

from manifold3d import Manifold

from hardware.solids import Body, Point, block, rod, union

BLACK, STEEL, GOLD, IVORY = "#33343a", "#c3c7cf", "#dcb955", "#efe9da"
PIN_WIDTH, PIN_LENGTH, PIN_TAIL = 0.64, 6, 1.8
SCREW_CORE = 0.72  # of the thread's diameter; the thread itself cuts into the plastic


def pico_pin(s: Sizes, pin: int) -> Point:
    """Where a jumper's end rests on a pin. The Pico lies chips down, so pin 1 is toward +Y."""
    side, row = (1, pin - 1) if pin <= 20 else (-1, 40 - pin)
    x = s.pico_x + s.pico_board[0] / 2 + (row - 9.5) * s.pitch
    return x, side * s.pico_rows / 2, s.pico_z + s.pico_board[2] + s.header_base


def screen_pin(s: Sizes, place: int) -> Point:
    y = s.screen_board[1] / 2 - s.screen_pin_inset
    return s.screen_x + (place - 1.5) * s.pitch, y, s.screen_back - s.header_base


def dial_pin(s: Sizes, place: int) -> Point:
    z = s.dial_top - s.dial_body[2] + s.dial_pins_at[1]
    return -s.dial_pins_at[0], (place - 2) * s.pitch, z


def usb_socket(s: Sizes) -> Manifold:
    length, width, height = s.usb_socket
    x = s.pico_x - s.usb_overhang + length / 2
    return block(x, 0, length, width, s.pico_z, s.pico_z - height)


def antenna(s: Sizes) -> Manifold:
    """The part of a Pico W's board that is its antenna."""
    length, width = s.antenna
    x = s.pico_x + s.pico_board[0] - length / 2
    return block(x, 0, length, width, s.pico_z, s.pico_z + s.pico_board[2])


def pico(s: Sizes, radio: bool = False) -> Body:
    length, width, thickness = s.pico_board
    x, z = s.pico_x + length / 2, s.pico_z
    holes = union([rod(hx, hy, s.pico_hole, 0, s.height) for hx, hy in s.pico_screws])
    pins = [pico_pin(s, pin) for pin in range(1, 41)]
    bases = [
        block(x, y, 20 * s.pitch, s.pitch, z + thickness, top) for _, y, top in (pins[0], pins[-1])
    ]
    metal = [
        block(px, py, PIN_WIDTH, PIN_WIDTH, z - PIN_TAIL, pz + PIN_LENGTH) for px, py, pz in pins
    ]
    pads = union([rod(hx, hy, s.pico_pad, 0, s.height) for hx, hy in s.pico_screws])
    chips = block(x, 0, length - 1, s.pico_rows - s.pitch, z, z - s.pico_chips_height) - pads
    # The antenna takes the place of the debug socket, which moves to the middle.
    debug_x = x + 6 if radio else s.pico_x + length - 2.5
    return Body(
        [
            (block(x, 0, length, width, z, z + thickness) - holes, "#1f8a52"),
            (union([*bases, chips]), BLACK),
            (union(metal), GOLD),
            (usb_socket(s), STEEL),
            (block(s.pico_x + s.bootsel[0], s.bootsel[1], 4.5, 3.4, z, z - 2.8), IVORY),
            (block(debug_x, 0, 4.4, 5.4, z, z - s.pico_parts_height), IVORY),
        ]
    )


def usb_plug(s: Sizes) -> Body:
    """Pushed in as far as any plug could go: its body almost touches the socket."""
    length, width, height = s.usb_plug
    mouth, z = s.pico_x - s.usb_overhang, s.socket_z
    start = mouth - 0.1
    cable = rod(0, 0, 4, 0, 14).rotate((0, -90, 0)).translate((start - length, 0, z))
    body = block(start - length / 2, 0, length, width, z - height / 2, z + height / 2)
    return Body([(body + cable, "#55565e"), (block(mouth - 0.5, 0, 1, 6.9, z - 1, z + 1), STEEL)])


def glass_top(s: Sizes) -> float:
    return float(s.screen_back + s.screen_board[2] + s.screen_tape + s.screen_glass[2])


def screen(s: Sizes) -> Body:
    length, width, thickness = s.screen_board
    x, back, face = s.screen_x, s.screen_back, s.screen_back + thickness
    pins = [screen_pin(s, place) for place in range(4)]
    _, pin_y, pin_z = pins[0]
    tails = face + s.screen_solder_height
    metal = [block(px, py, PIN_WIDTH, PIN_WIDTH, pz - PIN_LENGTH, tails) for px, py, pz in pins]
    metal += [rod(px, py, 1.8, face, tails - 0.5, 10) for px, py, _ in pins]
    ribbon = block(x, -width / 2 + 2.5, 13, 6, back - 0.3, face + 1)
    return Body(
        [
            (block(x, 0, length, width, back, face), "#2456a6"),
            (block(x, 0, s.screen_glass[0], s.screen_glass[1], face, glass_top(s)), "#14151c"),
            (block(x, 0, length - 4, width - 12, back, back - s.screen_parts_height), "#3c68b3"),
            (block(x, pin_y, 4 * s.pitch, s.pitch, back, pin_z), BLACK),
            (union(metal), GOLD),
            (ribbon, "#b9792b"),
        ]
    )


def shaft(s: Sizes) -> Manifold:
    whole = rod(0, 0, s.shaft_diameter, s.dial_top, s.shaft_top, 48)
    flat_y = s.shaft_diameter / 2 - s.shaft_flat
    return whole - block(0, flat_y - 5, 10, 10, s.shaft_top - s.shaft_flat_length, s.shaft_top + 1)


def dial(s: Sizes) -> Body:
    length, width, thickness = s.dial_board
    x, y = s.dial_shaft_at[0] - length / 2, s.dial_shaft_at[1] - width / 2
    face = s.dial_top - s.dial_body[2]
    back = face - thickness
    pins = [dial_pin(s, place) for place in range(5)]
    metal = [
        block(px - 1, py, PIN_LENGTH + 4, PIN_WIDTH, pz - PIN_WIDTH / 2, pz + PIN_WIDTH / 2)
        for px, py, pz in pins
    ]
    metal += [block(px + 4, py, PIN_WIDTH, PIN_WIDTH, back - PIN_TAIL, pz) for px, py, pz in pins]
    body = block(0, 0, s.dial_body[0], s.dial_body[1], face, s.dial_top)
    collar = rod(0, 0, s.dial_collar[0], s.dial_top, s.dial_top + s.dial_collar[1])
    return Body(
        [
            (block(x, y, length, width, back, face), "#26282e"),
            (block(0, 0, 15, 13, back, back - PIN_TAIL), "#6b6f78"),
            (block(pins[0][0] + 4, 0, s.pitch, 5 * s.pitch, face, face + s.header_base), BLACK),
            (union(metal), GOLD),
            (union([body, collar, shaft(s)]), STEEL),
        ]
    )


def nut(s: Sizes) -> Body:
    across, thickness = s.dial_nut
    hole = rod(0, 0, s.dial_collar[0] + 0.1, 0, s.shaft_top)
    return Body([(rod(0, 0, across, s.height, s.height + thickness, 6) - hole, STEEL)])


def screws(s: Sizes, core: float = SCREW_CORE) -> dict[str, Body]:
    groups = {
        "Pico screws": (s.pico_screws, s.pico_z + s.pico_board[2], -1),
        "hood screws": (s.hood_screws, s.ceiling + s.strap_sink - s.strap_foot, 1),
        "case screws": (s.case_screws, s.seam - s.screw_seat, 1),
    }
    return {name: screw_group(s, *group, core) for name, group in groups.items()}


def screw_group(s: Sizes, places: list[list[float]], seat: float, way: int, core: float) -> Body:
    """Screws whose heads rest at the height `seat`, pointing up (1) or down (-1)."""
    head = rod(0, 0, s.screw_head[0], seat - way * s.screw_head[1], seat)
    screw = head + rod(0, 0, s.screw_thread * core, seat, seat + way * s.screw_length)
    return Body([(screw.translate((x, y, 0)), STEEL) for x, y in places])
