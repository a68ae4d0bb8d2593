"""Draws the Pico as a builder sees it, pins up, with each wire on its pin."""

from html import escape

from hardware.wiring import FIVE_VOLT_PINS, PICO_PINS, Wire

WIDTH, HEIGHT = 920, 850
CENTRE, TOP, STEP, ROW = WIDTH // 2, 150, 31, 108
INK, DANGER, BOARD = "#2b2540", "#c21f1f", "#17693f"


def draw(wires: list[Wire]) -> str:
    used = {wire.pin: wire for wire in wires}
    shapes = [
        _rect(0, 0, WIDTH, HEIGHT, "#fff", 0),
        _text(CENTRE, 36, "Hold the Pico with its pins toward you and its USB socket up", size=22),
        _rect(CENTRE - 46, TOP - 66, 92, 60, "#b9bdc6", 6),
        _text(CENTRE, TOP - 49, "USB"),
        _rect(CENTRE - 130, TOP - 34, 260, 19 * STEP + 68, BOARD, 12),
        *(shape for pin in PICO_PINS for shape in _pin(pin, used.get(pin))),
        _text(CENTRE, HEIGHT - 48, "Unplug USB before you move a wire.", size=18),
        _text(
            CENTRE,
            HEIGHT - 22,
            "Some screens swap GND and VCC: go by the labels printed on yours.",
            DANGER,
            size=18,
        ),
    ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
            f'width="{WIDTH}" height="{HEIGHT}" font-family="sans-serif">',
            *shapes,
            "</svg>\n",
        ]
    )


def _pin(pin: int, wire: Wire | None) -> list[str]:
    # From this side pin 1 is on the right: the mirror image of the usual pinout poster.
    side, row = (1, pin - 1) if pin <= 20 else (-1, 40 - pin)
    x, y = CENTRE + side * ROW, TOP + row * STEP
    inward, outward = ("end", "start") if side > 0 else ("start", "end")
    shapes = []
    if wire:
        end = x + side * 110
        shapes += [
            f'<path d="M{x} {y}H{end}" stroke="{wire.paint}" stroke-width="11" '
            'stroke-linecap="round"/>',
            _text(end + side * 16, y, f"{wire.module} {wire.label} ({wire.colour})", INK, outward),
        ]
    elif pin in FIVE_VOLT_PINS:
        shapes.append(_text(x + side * 36, y, "5 V: never use", DANGER, outward))
    pad = "#fff" if wire else "#ff9d94" if pin in FIVE_VOLT_PINS else "#c9b26b"
    return [
        *shapes,
        _rect(x - 14, y - 13, 28, 26, pad, 7),
        _text(x, y, str(pin), size=14),
        _text(x - side * 22, y, PICO_PINS[pin], "#fff" if wire else "#8fc4a6", inward, 14),
    ]


def _rect(x: int, y: int, width: int, height: int, fill: str, radius: int) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}"/>'


def _text(
    x: int, y: int, words: str, fill: str = INK, anchor: str = "middle", size: int = 17
) -> str:
    return (
        f'<text x="{x}" y="{y + size // 3}" fill="{fill}" text-anchor="{anchor}" '
        f'font-size="{size}">{escape(words)}</text>'
    )
