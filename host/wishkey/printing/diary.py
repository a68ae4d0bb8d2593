"""A player's diary: a RANK side, a SCORE side, and a track that stands in for the score key."""

from reportlab.lib.units import mm

from wishkey.printing.artwork import draw_credit, draw_emoji, draw_logo
from wishkey.printing.cards import CARD_HEIGHT, CARD_WIDTH
from wishkey.printing.document import Box, Document
from wishkey.printing.examples import draw_example_hand
from wishkey.printing.palette import CREAM, FAINT, GOLD, GREY, NIGHT, VIOLET
from wishkey.printing.shapes import draw_stars
from wishkey.printing.typeface import ROUNDED, Style

_SIZE = (256 * mm, 192 * mm)  # fits A4 and Letter, in landscape
_HEAD, _FOOT = 26 * mm, 21 * mm
_FEELINGS = "🙂😊😃🤩"  # by stars, for those who cannot read
_TRACK = range(16)  # as on a key: five rounds of three points


def draw_diary(pdf: Document) -> None:
    diary = pdf.begin_page(landscape=True).centred(*_SIZE)
    spread, _ = diary.split(diary.height - _FOOT)
    for name, side in zip(("rank", "score"), spread.grid(2, 1), strict=True):
        _draw_side(pdf, name, side.centred(side.width - 4 * mm, side.height))
    _draw_foot(pdf, Box(diary.left + 2 * mm, diary.bottom + 2 * mm, diary.width - 4 * mm, 12 * mm))
    draw_credit(pdf, diary.centre, diary.bottom - 1.5 * mm)
    pdf.canvas.showPage()


def _draw_side(pdf: Document, name: str, side: Box) -> None:
    pdf.set_pen(VIOLET, 2)
    pdf.draw_box(side, 6 * mm, None, outline=True)
    head, slots = side.centred(side.width - 12 * mm, side.height - 4 * mm).split(_HEAD - 2 * mm)
    title, hint = Box(head.left, head.bottom, 58 * mm, head.height).split(12 * mm)
    pdf.draw_in_box(pdf.say(f"diary.{name}"), title, Style(26, ROUNDED, NIGHT), "left")
    explanation = pdf.say(f"print.diary.{name}")
    pdf.draw_paragraph(explanation, hint.left, hint.top, hint.width, Style(9.5, colour=GREY))
    draw_example_hand(pdf, head.right - 26 * mm, head.middle, 12 * mm, face_down=name == "rank")
    for stars, place in enumerate(slots.grid(2, 2), start=1):
        # The stars stand above the slot, where a card cannot hide them.
        above, below = place.split(7.5 * mm)
        draw_stars(pdf.canvas, stars, above.centre, above.middle, 5.2 * mm)
        slot = below.centred(CARD_WIDTH + 2 * mm, CARD_HEIGHT + 2 * mm)
        pdf.set_pen(GREY, 0.9, dash=(4, 3))
        pdf.draw_box(slot, 4 * mm, CREAM, outline=True)
        draw_emoji(pdf, _FEELINGS[stars - 1], slot.centre, slot.middle + 5 * mm, 16 * mm)
        count, style = pdf.say("count.stars", count=stars), Style(13, ROUNDED, GREY)
        pdf.draw_line(count, slot.centre, slot.middle - 11 * mm, style, "centre")


def _draw_foot(pdf: Document, foot: Box) -> None:
    label = Style(10.5, ROUNDED, VIOLET)
    draw_logo(pdf, foot.left + 7.5 * mm, foot.middle + 2 * mm, 15 * mm)
    left, track_left = foot.left + 18 * mm, foot.left + 76 * mm
    pdf.draw_line(pdf.say("print.diary.name"), left, foot.top + 1 * mm, label)
    pdf.set_pen(FAINT, 0.8)
    pdf.canvas.line(left, foot.bottom + 1 * mm, track_left - 8 * mm, foot.bottom + 1 * mm)

    track = Box(track_left, foot.bottom, foot.right - track_left, foot.height - 1 * mm)
    pdf.draw_line(pdf.say("print.diary.points"), track.left, foot.top + 1 * mm, label)
    pdf.draw_box(track.inset(4 * mm), 0, GOLD)
    pdf.set_pen(VIOLET, 1)
    for points, stop in zip(_TRACK, track.grid(len(_TRACK), 1), strict=True):
        pdf.draw_disc(stop.centre, stop.middle, 9.4 * mm, CREAM if points else GOLD, outline=True)
        pdf.draw_in_box(str(points), stop, Style(12, ROUNDED))
