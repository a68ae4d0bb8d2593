"""The round screen's painter, which hands each kind of screen to its own module."""

from scorekey.drawing.round import cards, menus, notices
from scorekey.drawing.round.frame import Frame
from scorekey.drawing.round.ring import RingPainter
from scorekey.drawing.screen import CARDS, COUNTER, MENU, NOTICE, ON_RING, TARGET, Screen
from scorekey.drawing.text import shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from scorekey.drawing.screen import Page

_LONGEST_NAME = 10


class Painter:
    """`pictures` has bitmaps by their ids. A screen is drawn without any that is missing."""

    def __init__(self) -> None:
        self.pictures: dict[str, bytes] = {}
        self._ring = RingPainter()

    def name(self, name: str, large: bool) -> str:
        return shorten(name, _LONGEST_NAME)

    def lay_out(self, screen: Screen, large: bool) -> "Sequence[Page]":
        if screen.kind == NOTICE:
            return notices.pages(screen, large)
        if screen.kind == CARDS:
            return cards.pages(screen, large)
        if screen.kind == MENU:
            return [(row,) for row in range(len(screen.choices))]
        return ON_RING

    def paint(self, screen: Screen, page: "Page", large: bool, hint: str) -> Frame:
        kind, title, face = (
            screen.kind,
            hint or screen.title,
            self.pictures.get(screen.picture, b""),
        )
        if kind == COUNTER:
            return self._ring.counter(screen, page[0])
        if kind == TARGET:
            return self._ring.target(screen, page[0], large, title, face)
        if kind == CARDS:
            return cards.paint(screen, page, large, title, self.pictures)
        if kind == MENU:
            return menus.paint(screen, page[0], large, title, self.pictures)
        return notices.paint(screen, page, large, hint, face)
