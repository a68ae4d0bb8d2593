"""The players on a podium, with a step each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from reportlab.lib.units import mm

from wishkey.pictures.faces import Face
from wishkey.printing.artwork import draw_emoji, draw_face
from wishkey.printing.document import Box, Document
from wishkey.printing.palette import FAINT, GOLD, LILAC, NIGHT, VIOLET
from wishkey.printing.shapes import draw_sparkle
from wishkey.printing.typeface import BOLD, ROUNDED, Style

_WIDEST_STEP, _LOWEST_STEP, _NAME = 40 * mm, 14 * mm, 7 * mm
_NUMBERED_PLACES = 3  # nobody needs to be told that they came seventh
# Around a winner's face, in its widths: across, up, and size.
_SPARKLES = ((-0.66, 0.5, 0.2), (0.7, 0.36, 0.26), (-0.7, -0.12, 0.12), (0.64, -0.24, 0.11))


@dataclass(frozen=True)
class Player:
    name: str
    face: Face
    points: Sequence[int]  # by round
    place: int
    has_won: bool
    awards: Sequence[str]  # their titles


def draw_podium(pdf: Document, players: Sequence[Player], room: Box) -> None:
    """Put the best in the middle. Those who tie stand equally high."""
    ranked = sorted(players, key=lambda one: -sum(one.points))
    totals = sorted({sum(one.points) for one in players})
    width = min(_WIDEST_STEP, room.width / len(players))
    face = min(0.7 * width, 0.27 * room.height)
    rise = room.height - _LOWEST_STEP - _NAME - 1.45 * face
    columns = room.centred(width * len(players), room.height).grid(len(players), 1)
    for player, column in zip(ranked[1::2][::-1] + ranked[::2], columns, strict=True):
        total = sum(player.points)
        level = (totals.index(total) + 0.4) / (len(totals) - 0.6)  # 1 for the best
        step = replace(column, height=_LOWEST_STEP + rise * level)
        _draw_step(pdf, player, step)
        name = Box(step.left + 1 * mm, step.top, width - 2 * mm, _NAME)
        pdf.draw_in_box(player.name, name, Style(13, ROUNDED, NIGHT))
        x, y = step.centre, name.top + face / 2
        draw_face(pdf, player.face, x, y, face)
        if player.has_won:
            draw_emoji(pdf, "👑", x, y + 0.66 * face, 0.52 * face)
            for across, up, size in _SPARKLES:
                draw_sparkle(pdf.canvas, x + across * face, y + up * face, size * face, GOLD)
    pdf.draw_box(Box(room.left, room.bottom - 0.7 * mm, room.width, 1.4 * mm), 0.7 * mm, VIOLET)


def _draw_step(pdf: Document, player: Player, step: Box) -> None:
    pdf.set_pen(VIOLET if player.has_won else FAINT, 1)
    block = step.centred(step.width - 1 * mm, step.height)
    pdf.draw_box(block, 1.2 * mm, GOLD if player.has_won else LILAC, outline=True)
    if not player.points:
        return
    number, score = step.inset(1 * mm).split(step.height - 9 * mm)
    total, by_round = score.split(4 * mm)
    if player.place <= _NUMBERED_PLACES:
        pdf.draw_in_box(str(player.place), number, Style(40, ROUNDED, VIOLET))
    pdf.draw_in_box(pdf.say("count.points", count=sum(player.points)), total, Style(9, ROUNDED))
    if len(player.points) > 1:
        pdf.draw_in_box(" + ".join(map(str, player.points)), by_round, Style(7, BOLD, VIOLET))
