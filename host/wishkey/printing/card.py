"""One card at any size: its face, its back, or a blank."""

from math import hypot
from random import Random

from reportlab.lib.units import mm

from wishkey.decks.packs import scene_of
from wishkey.pictures.scenes import Scene
from wishkey.printing.artwork import draw_logo, draw_scene
from wishkey.printing.document import Box, Document
from wishkey.printing.palette import CREAM, FAINT, GOLD, GREY, VIOLET, colour_of
from wishkey.printing.shapes import draw_badge, draw_sparkle
from wishkey.printing.typeface import BOLD, ROUNDED, Style
from wishkey.wish import CATEGORIES, Wish

TALLNESS = 7 / 5
FULL_SIZE = Box(0, 0, 42 * mm, 42 * mm * TALLNESS)  # a smaller card is this, scaled

_RADIUS, _EDGE, _BADGE = 3.6 * mm, 1.5 * mm, 7.5 * mm
_INSIDE = FULL_SIZE.inset(_EDGE)
_CORNER = _INSIDE.left + 0.6 * _BADGE, _INSIDE.top - 0.6 * _BADGE
_PICTURE_SHARES = (0.68, 0.57, 0.46, 0.3)  # of the inside: a long wish takes room from its picture
_WISH_SIZE, _SMALLEST_WISH_SIZE = 11, 6  # the second is on paper, whatever the card's size


def draw_card(pdf: Document, box: Box, wish: Wish, scene: Scene | None = None) -> None:
    scale, scene = box.width / FULL_SIZE.width, scene or scene_of(wish)
    style = Style(max(_WISH_SIZE, _SMALLEST_WISH_SIZE / scale), BOLD)
    for share in _PICTURE_SHARES:
        picture, below = _INSIDE.split(share * _INSIDE.height)
        words = below.inset(1.4 * mm)
        if style.fitted(wish.text, words.width, words.height).size >= 0.75 * style.size:
            break
    kind = wish.category if wish.category in CATEGORIES else None
    with pdf.moved(box.left, box.bottom, scale):
        pdf.stamp((kind, scene, share), FULL_SIZE, lambda: _draw_face(pdf, kind, scene, picture))
        if wish.category and not kind:
            _draw_label(pdf, wish.category)
        pdf.draw_in_box(wish.text, words, style)


def draw_blank(pdf: Document, box: Box) -> None:
    """Draw a card with room for a drawing, and lines to write on."""
    picture, below = _INSIDE.split(0.58 * _INSIDE.height)
    with pdf.moved(box.left, box.bottom, box.width / FULL_SIZE.width):
        _draw_edge(pdf, None)
        draw_badge(pdf.canvas, None, *_CORNER, _BADGE)
        title = Box(picture.left + 9 * mm, _CORNER[1] - 3 * mm, picture.width - 10 * mm, 6 * mm)
        pdf.draw_in_box(pdf.say("print.cards.blank"), title, Style(9.5, ROUNDED, GREY), "left")
        pdf.set_pen(FAINT, 0.6)
        for line in below.centred(below.width - 6 * mm, below.height - 6 * mm).grid(1, 3):
            pdf.canvas.line(line.left, line.bottom + 1 * mm, line.right, line.bottom + 1 * mm)


def draw_back(pdf: Document, box: Box) -> None:
    def draw() -> None:
        pdf.draw_box(FULL_SIZE, _RADIUS, VIOLET)
        pdf.set_pen(GOLD, 1)
        pdf.draw_box(FULL_SIZE.inset(2.6 * mm), _RADIUS - 1 * mm, None, outline=True)
        rng = Random(4)
        for index, patch in enumerate(FULL_SIZE.inset(4 * mm).grid(4, 6)):
            x, y = (middle + rng.uniform(-2, 2) * mm for middle in (patch.centre, patch.middle))
            size, colour = (1.3 * mm, FAINT) if index % 3 else (2.6 * mm, GOLD)
            if hypot(x - FULL_SIZE.centre, y - FULL_SIZE.middle) > 13 * mm:
                draw_sparkle(pdf.canvas, x, y, size, colour)
        pdf.draw_disc(FULL_SIZE.centre, FULL_SIZE.middle, 22 * mm, VIOLET, outline=True)
        draw_logo(pdf, FULL_SIZE.centre, FULL_SIZE.middle, 21.6 * mm)

    with pdf.moved(box.left, box.bottom, box.width / FULL_SIZE.width):
        pdf.stamp("back", FULL_SIZE, draw)


def _draw_edge(pdf: Document, category: str | None) -> None:
    pdf.draw_box(FULL_SIZE, _RADIUS, colour_of(category))
    pdf.draw_box(_INSIDE, _RADIUS - _EDGE, CREAM)


def _draw_face(pdf: Document, category: str | None, scene: Scene, picture: Box) -> None:
    canvas = pdf.canvas
    _draw_edge(pdf, category)
    canvas.saveState()
    for box, radius in ((_INSIDE, _RADIUS - _EDGE), (picture, 0)):
        outline = canvas.beginPath()
        outline.roundRect(box.left, box.bottom, box.width, box.height, radius)
        canvas.clipPath(outline, stroke=False)
    draw_scene(pdf, scene, picture)
    canvas.restoreState()
    draw_badge(canvas, category, *_CORNER, _BADGE)


def _draw_label(pdf: Document, category: str) -> None:
    """Name a deck's own category, since those all share one symbol."""
    style, left = Style(7, BOLD, CREAM), _CORNER[0] + 0.6 * _BADGE
    width = min(style.width(category) + 3.2 * mm, _INSIDE.right - 1 * mm - left)
    label = Box(left, _CORNER[1] - 2.4 * mm, width, 4.8 * mm)
    pdf.draw_box(label, 1.5 * mm, VIOLET)
    pdf.draw_in_box(category, label.centred(width - 3 * mm, label.height), style)
