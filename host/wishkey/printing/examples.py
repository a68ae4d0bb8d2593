"""A fanned hand of cards, to illustrate the rules and the diaries."""

from math import cos, radians, sin

from wishkey.pictures.scenes import Scene
from wishkey.printing.card import TALLNESS, draw_back, draw_card
from wishkey.printing.document import Box, Document
from wishkey.wish import Wish

# They are not taken from the deck, which may be small or have no categories.
_SCENES = {
    "purple": Scene("space", "🚀🧑‍🚀🌙"),
    "orange": Scene("meadow", "🐕🎾🦋"),
    "pink": Scene("underwater", "🐬🐠🫧"),
    "green": Scene("sunset", "🏰🐎👑"),
}
_STEP_DEGREES, _REACH = 6, 10.2  # the fan's radius, in cards' widths


def draw_example_hand(
    pdf: Document, x: float, y: float, width: float, *, face_down: bool = False
) -> None:
    """Draw four cards of that width around (x, y)."""
    card = Box(0, 0, 0, 0).centred(width, width * TALLNESS)
    for index, (category, scene) in enumerate(_SCENES.items()):
        tilt = (index - 1.5) * _STEP_DEGREES
        across, up = sin(radians(tilt)), cos(radians(tilt)) - 1
        with pdf.moved(x + _REACH * width * across, y + _REACH * width * up, tilt=tilt):
            pdf.draw_box(card.inset(-0.02 * width), 0.1 * width, "#ffffff")
            if face_down:
                draw_back(pdf, card)
            else:
                draw_card(pdf, card, Wish(pdf.say(f"print.example.{category}"), category), scene)
