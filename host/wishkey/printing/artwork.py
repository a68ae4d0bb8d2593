"""SVG artwork in a PDF: scenes, emoji, faces and the logo. Each shape is stored once in a file."""

from importlib.resources import files
from io import BytesIO

from wishkey.pictures.emoji import emoji_svg
from wishkey.pictures.faces import Face
from wishkey.pictures.scenes import Layer, Scene
from wishkey.printing.document import Box, Document
from wishkey.printing.palette import GREY, NIGHT
from wishkey.printing.typeface import Style

_ICON = (files("wishkey") / "web/framework/icon.svg").read_text(encoding="utf-8")
_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}">{shapes}</svg>'
_SQUARE = Box(-50, -50, 100, 100)


def draw_scene(pdf: Document, scene: Scene, box: Box) -> None:
    """Cover a box with the backdrop, and fit the rest inside it. The caller clips."""
    backdrop, *rest = scene.layers()
    _draw_layers(pdf, [backdrop], box, max(box.width, box.height))
    _draw_layers(pdf, rest, box, min(box.width, box.height))


def draw_emoji(pdf: Document, emoji: str, x: float, y: float, size: float, tilt: float = 0) -> None:
    _draw_svg(pdf, emoji_svg(emoji), x, y, size, tilt)


def draw_face(pdf: Document, face: Face, x: float, y: float, size: float) -> None:
    pdf.draw_disc(x, y, size, face.colour)
    draw_emoji(pdf, face.emoji, x, y, 0.68 * size)


def draw_logo(pdf: Document, x: float, y: float, size: float) -> None:
    pdf.draw_disc(x, y, size, NIGHT)
    _draw_svg(pdf, _ICON, x, y, 0.68 * size)


def draw_credit(pdf: Document, centre: float, baseline: float) -> None:
    """Credit the emoji, as their licence asks."""
    pdf.draw_line(pdf.say("print.credit"), centre, baseline, Style(6.5, colour=GREY), "centre")


def _draw_layers(pdf: Document, layers: list[Layer], box: Box, width: float) -> None:
    with pdf.moved(box.centre, box.middle, width / 100):
        for shapes, side, x, y, size, tilt in layers:
            _draw_svg(pdf, _SVG.format(side=side, shapes=shapes), x - 50, 50 - y, size, tilt)


def _draw_svg(pdf: Document, svg: str, x: float, y: float, size: float, tilt: float = 0) -> None:
    def convert() -> None:
        from svglib.svglib import svg2rlg  # slow to import

        drawing = svg2rlg(BytesIO(svg.encode()))
        assert drawing
        with pdf.moved(_SQUARE.left, _SQUARE.bottom, _SQUARE.width / drawing.width):
            drawing.drawOn(pdf.canvas, 0, 0)

    with pdf.moved(x, y, size / _SQUARE.width, tilt):
        pdf.stamp(svg, _SQUARE, convert)
