"""One card at any size: its face, its back, or a blank."""

from math import hypot
from random import Random

from reportlab.lib.units import mm

from wishkey.decks.packs import scene_of
from wishkey.pictures.scenes import Scene
from wishkey.printing.artwork import draw_logo, draw_scene
from wishkey.printing.document import Box, Document
from wishkey.printing.palette import CREAM, FAINT, GOLD, GREY, LILAC, VIOLET, colour_of
from wishkey.printing.shapes import draw_badge, draw_sparkle
from wishkey.printing.typeface import BOLD, REGULAR, ROUNDED, Style
from wishkey.wish import CATEGORIES, Wish

TALLNESS = 7 / 5
FULL_SIZE = Box(0, 0, 42 * mm, 42 * mm * TALLNESS)  # a smaller card is this, scaled

_RADIUS, _EDGE, _BADGE = 3.6 * mm, 1.5 * mm, 7.5 * mm
_INSIDE = FULL_SIZE.inset(_EDGE)
_CORNER = _INSIDE.left + 0.6 * _BADGE, _INSIDE.top - 0.6 * _BADGE
_PICTURE_SHARES = (0.68, 0.57, 0.46, 0.3)  # of the inside: a long wish takes room from its picture
_WISH_SIZE, _SMALLEST_WISH_SIZE = 11, 6  # the second is on paper, whatever the card's size
_TWO_LANGUAGE_SHARES = (0.54, 0.44, 0.34, 0.2)
_TWO_LANGUAGE_SIZE, _TAG = 10, 3 * mm


def draw_card(pdf: Document, box: Box, wish: Wish, scene: Scene | None = None) -> None:
    scale, scene = box.width / FULL_SIZE.width, scene or scene_of(wish)
    style = Style(max(_WISH_SIZE, _SMALLEST_WISH_SIZE / scale), BOLD)
    for share in _PICTURE_SHARES:
        picture, below = _INSIDE.split(share * _INSIDE.height)
        words = below.inset(1.4 * mm)
        if style.fitted(wish.text, words.width, words.height).size >= 0.75 * style.size:
            break
    with pdf.moved(box.left, box.bottom, scale):
        _draw_top(pdf, wish, scene, picture)
        pdf.draw_in_box(wish.text, words, style)


def draw_two_language_card(pdf: Document, box: Box, wish: Wish, second: Wish) -> None:
    """Draw the second wording on a band at the foot, which a thumb can cover while one learns."""
    styles = Style(_TWO_LANGUAGE_SIZE, BOLD), Style(_TWO_LANGUAGE_SIZE, REGULAR, VIOLET)
    for share in _TWO_LANGUAGE_SHARES:
        picture, below = _INSIDE.split(share * _INSIDE.height)
        upper, band = below.split(below.height / 2)
        rooms = upper.split(upper.height - _TAG / 2)[0], band.split(_TAG / 2)[1]
        boxes = [room.centred(room.width - 2.8 * mm, room.height - 1.4 * mm) for room in rooms]
        parts = [*zip((wish.text, second.text), boxes, styles, strict=True)]
        sizes = [style.fitted(text, words.width, words.height).size for text, words, style in parts]
        if min(sizes) >= 0.85 * _TWO_LANGUAGE_SIZE:
            break
    with pdf.moved(box.left, box.bottom, box.width / FULL_SIZE.width):
        _draw_top(pdf, wish, scene_of(wish), picture)
        pdf.draw_box(band, _RADIUS - _EDGE, LILAC)
        pdf.draw_box(band.split(_RADIUS)[0], 0, LILAC)
        tag = Box(band.centre, band.top, 0, 0).centred(2.2 * _TAG, _TAG)
        pdf.draw_box(tag, _TAG / 2, VIOLET)
        pdf.draw_in_box((second.language or "").upper(), tag, Style(6, ROUNDED, CREAM))
        for text, words, style in parts:
            pdf.draw_in_box(text, words, style)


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


def _draw_top(pdf: Document, wish: Wish, scene: Scene, picture: Box) -> None:
    kind = wish.category if wish.category in CATEGORIES else None
    pdf.stamp((kind, scene, picture), FULL_SIZE, lambda: _draw_face(pdf, kind, scene, picture))
    if wish.category and not kind:
        _draw_label(pdf, wish.category)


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
