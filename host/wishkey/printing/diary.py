"""A player's diary: a RANK side, a SCORE side, and a track that stands in for the score key."""

from reportlab.lib.units import mm

from wishkey.printing.cards import CARD_HEIGHT, CARD_WIDTH
from wishkey.printing.document import Box, Document
from wishkey.printing.shapes import FAINT, GREY, draw_stars
from wishkey.printing.typeface import BOLD, INK, Style

_SIZE = (252 * mm, 186 * mm)  # fits A4 and Letter, in landscape
_HEAD, _FOOT = 19 * mm, 21 * mm
_TRACK = range(16)  # as on a key: five rounds of three points


def draw_diary(pdf: Document) -> None:
    diary = pdf.begin_page(landscape=True).centred(*_SIZE)
    spread = Box(diary.left, diary.bottom + _FOOT, diary.width, diary.height - _FOOT)
    for name, side in zip(("rank", "score"), spread.grid(2, 1), strict=True):
        _draw_side(pdf, name, side)
    pdf.set_pen(GREY, 0.6, dash=(4, 4))
    pdf.canvas.line(spread.centre, spread.bottom, spread.centre, spread.top)
    _draw_foot(pdf, Box(diary.left, diary.bottom, diary.width, 13 * mm))
    pdf.canvas.showPage()


def _draw_side(pdf: Document, name: str, side: Box) -> None:
    title = Box(side.left, side.top - 10 * mm, side.width, 10 * mm)
    hint = Box(side.left + 5 * mm, side.top - _HEAD, side.width - 10 * mm, _HEAD - title.height)
    pdf.draw_in_box(pdf.say(f"diary.{name}"), title, Style(22, BOLD))
    pdf.draw_in_box(pdf.say(f"print.diary.{name}"), hint, Style(10.5, colour=GREY))
    slots = Box(side.left + 7 * mm, side.bottom, side.width - 14 * mm, side.height - _HEAD)
    for stars, place in enumerate(slots.grid(2, 2), start=1):
        # The stars stand above the slot, where a card cannot hide them.
        draw_stars(pdf.canvas, stars, place.centre, place.top - 4.5 * mm, 6 * mm)
        width, height = CARD_WIDTH + 2 * mm, CARD_HEIGHT + 2 * mm
        slot = Box(place.centre - width / 2, place.bottom + 1 * mm, width, height)
        pdf.set_pen(GREY, 0.9)
        pdf.canvas.roundRect(slot.left, slot.bottom, slot.width, slot.height, 3.5 * mm)
        pdf.draw_in_box(pdf.say("count.stars", count=stars), slot, Style(13, colour=GREY))


def _draw_foot(pdf: Document, foot: Box) -> None:
    label = Style(10.5, BOLD)
    left, track_left = foot.left + 11 * mm, foot.left + 66 * mm
    pdf.draw_line(pdf.say("print.diary.name"), left, foot.top + 1 * mm, label)
    pdf.set_pen(FAINT, 0.8)
    pdf.canvas.line(left, foot.bottom + 1 * mm, track_left - 8 * mm, foot.bottom + 1 * mm)

    track = Box(track_left, foot.bottom, foot.right - 11 * mm - track_left, foot.height - 1 * mm)
    pdf.draw_line(pdf.say("print.diary.points"), track.left, foot.top + 1 * mm, label)
    pdf.set_pen(INK, 0.8)
    for points, stop in zip(_TRACK, track.grid(len(_TRACK), 1), strict=True):
        pdf.canvas.circle(stop.centre, stop.middle, 4.8 * mm)
        pdf.draw_in_box(str(points), stop, Style(12))
