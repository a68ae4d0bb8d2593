"""A size of text: how much fits a line, and how its pictures are drawn."""

from scorekey.drawing import paint
from scorekey.drawing.frame import Frame
from scorekey.drawing.text import COLUMNS, shorten, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.views import Breaks

LONGEST_NAME = 10


class Size:
    """The normal size. `large/size.py` has the other."""

    def wrap(self, text: str, breaks: "Breaks | None" = None) -> list[str]:
        return wrap(text, COLUMNS, breaks)

    def fits(self, title: str, badge: str = "") -> bool:
        return len(title) + len(badge) + bool(badge) <= COLUMNS

    def name(self, name: str) -> str:
        """Return a name that leaves room for other words in its line."""
        return shorten(name, LONGEST_NAME)

    def text_frame(self, title: str, badge: str, lines: list[str]) -> Frame:
        return paint.text_frame(title, badge, lines)

    def ring_frame(self, title: str, text: str, count: int, target: int) -> Frame:
        return paint.ring_frame(title, text, count, target)

    def counter_frame(self, count: int, hint: str) -> Frame:
        return paint.counter_frame(count, hint)


_NORMAL = Size()


def size_of(large: bool) -> Size:
    if not large:
        return _NORMAL
    from scorekey.drawing.large.size import LARGE  # only now does it take any heap

    return LARGE
