"""The pages' colours, and the screen's 16-bit form of them."""

NIGHT, VIOLET, EDGE, SOFT = 0x1D1552, 0x43339E, 0x8F83E0, 0xD6D0FF
WHITE, PAPER, INK = 0xFFFFFF, 0xFFFAF0, 0x2A2152
GOLD, AMBER, MINT = 0xFFD166, 0xC85A00, 0x8CF0B4

CLEAR = 0x2000  # in a palette, what is not drawn

_CATEGORIES = {
    "purple": (0x7A4BE0, "▲"),
    "orange": (0xE8790C, "♥"),
    "pink": (0xE0408F, "✦"),
    "green": (0x1FA35F, "◆"),
}
_NO_CATEGORY = 0x3D8BD9, "●"
_MOST_RAMPS = 16
_ramps: dict[tuple[int, int], bytes] = {}


def mixed(one: int, other: int, sixteenths: int) -> int:
    """Return a colour that lies so far from `one` towards `other`."""
    rest = 16 - sixteenths
    red_blue = (one & 0xFF00FF) * rest + (other & 0xFF00FF) * sixteenths
    green = (one & 0xFF00) * rest + (other & 0xFF00) * sixteenths
    return red_blue >> 4 & 0xFF00FF | green >> 4 & 0xFF00


def packed(rgb: int) -> int:
    """Return RGB565 with its bytes swapped, since framebuf stores the low byte first."""
    colour = rgb >> 8 & 0xF800 | rgb >> 5 & 0x07E0 | rgb >> 3 & 0x001F
    return colour >> 8 | (colour & 0xFF) << 8


def ramp(ink: int, ground: int) -> bytes:
    """Return the palette for a smooth shape: clear, and then 15 steps from `ground` to `ink`."""
    if (ink, ground) not in _ramps:
        if len(_ramps) >= _MOST_RAMPS:
            _ramps.clear()
        steps = [CLEAR] + [packed(mixed(ground, ink, step)) for step in range(2, 17)]
        _ramps[ink, ground] = b"".join([step.to_bytes(2, "little") for step in steps])
    return _ramps[ink, ground]


def of_category(category: "str | None") -> tuple[int, int, str]:
    """Return a card's colour, dark enough for white letters, its picture's tint, and its symbol."""
    colour, symbol = _CATEGORIES.get(category or "", _NO_CATEGORY)
    return mixed(colour, NIGHT, 2), mixed(colour, WHITE, 10), symbol


def of_player(colour: "str | None") -> int:
    """Return the colour that is written as "#rrggbb", or 0 for a category."""
    return int(colour[1:], 16) if colour and colour.startswith("#") else 0
