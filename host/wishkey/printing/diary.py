"""A player's diary: a RANK side, a SCORE side, and a track that stands in for the score key."""

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from wishkey.catalogue import Catalogue
from wishkey.page_size import PageSize
from wishkey.printing.cards import CARD_HEIGHT, CARD_WIDTH
from wishkey.printing.document import Box, begin_page
from wishkey.printing.shapes import FAINT, GREY, draw_stars, set_pen
from wishkey.printing.text import draw_in_box, draw_line
from wishkey.printing.typeface import BOLD, INK, Style

_SIZE = (252 * mm, 186 * mm)  # fits A4 and Letter, in landscape
_HEAD, _FOOT = 19 * mm, 21 * mm
_TRACK = range(16)  # as on a key: five rounds of three points


def draw_diary(canvas: Canvas, say: Catalogue, page_size: PageSize) -> None:
    diary = begin_page(canvas, page_size, landscape=True).centred(*_SIZE)
    spread = Box(diary.left, diary.bottom + _FOOT, diary.width, diary.height - _FOOT)
    for name, side in zip(("rank", "score"), spread.grid(2, 1), strict=True):
        _draw_side(canvas, name, side, say)
    set_pen(canvas, GREY, 0.6, dash=(4, 4))
    canvas.line(spread.centre, spread.bottom, spread.centre, spread.top)
    _draw_foot(canvas, Box(diary.left, diary.bottom, diary.width, 13 * mm), say)
    canvas.showPage()


def _draw_side(canvas: Canvas, name: str, side: Box, say: Catalogue) -> None:
    title = Box(side.left, side.top - 10 * mm, side.width, 10 * mm)
    hint = Box(side.left + 5 * mm, side.top - _HEAD, side.width - 10 * mm, _HEAD - title.height)
    draw_in_box(canvas, say(f"diary.{name}"), title, Style(22, BOLD))
    draw_in_box(canvas, say(f"print.diary.{name}"), hint, Style(10.5, colour=GREY))
    slots = Box(side.left + 7 * mm, side.bottom, side.width - 14 * mm, side.height - _HEAD)
    for stars, place in enumerate(slots.grid(2, 2), start=1):
        # The stars stand above the slot, where a card cannot hide them.
        draw_stars(canvas, stars, place.centre, place.top - 4.5 * mm, 6 * mm)
        width, height = CARD_WIDTH + 2 * mm, CARD_HEIGHT + 2 * mm
        slot = Box(place.centre - width / 2, place.bottom + 1 * mm, width, height)
        set_pen(canvas, GREY, 0.9)
        canvas.roundRect(slot.left, slot.bottom, slot.width, slot.height, 3.5 * mm)
        draw_in_box(canvas, say("count.stars", count=stars), slot, Style(13, colour=GREY))


def _draw_foot(canvas: Canvas, foot: Box, say: Catalogue) -> None:
    label = Style(10.5, BOLD)
    left, track_left = foot.left + 11 * mm, foot.left + 66 * mm
    draw_line(canvas, say("print.diary.name"), left, foot.top + 1 * mm, label)
    set_pen(canvas, FAINT, 0.8)
    canvas.line(left, foot.bottom + 1 * mm, track_left - 8 * mm, foot.bottom + 1 * mm)

    track = Box(track_left, foot.bottom, foot.right - 11 * mm - track_left, foot.height - 1 * mm)
    draw_line(canvas, say("print.diary.points"), track.left, foot.top + 1 * mm, label)
    set_pen(canvas, INK, 0.8)
    for points, stop in zip(_TRACK, track.grid(len(_TRACK), 1), strict=True):
        canvas.circle(stop.centre, stop.middle, 4.8 * mm)
        draw_in_box(canvas, str(points), stop, Style(12))
