"""Large text: the same four lines as at the normal size, in letters that fill them."""

from scorekey.drawing.oled.frame import PAGES, WIDTH, Frame
from scorekey.drawing.oled.large.font import strips, widths
from scorekey.drawing.oled.size import LINES, Size
from scorekey.drawing.text import reach, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.views import Breaks

# In pixels
BESIDE_RING, BESIDE_COUNTER = 78, 54
_NAME = 74
_BEFORE_BADGE = 3

# On row 15, like the normal title's rule, but dotted: letters come close to it on both sides.
_RULE = int.from_bytes(b"\x80\0\0\0" * (WIDTH // 4), "little")


class Large(Size):
    def wrap(self, text: str, breaks: "Breaks | None" = None) -> list[str]:
        return wrap(text, WIDTH, breaks, widths)

    def fits(self, title: str, badge: str = "") -> bool:
        return sum(widths(title + badge)) + (_BEFORE_BADGE if badge else 0) <= WIDTH

    def name(self, name: str) -> str:
        return _shortened(super().name(name), _NAME)

    def text_frame(self, title: str, badge: str, lines: list[str]) -> Frame:
        heading, pages = _title(title, badge)
        for line in lines:
            pages += [_joined(strip, b"") for strip in strips(line)]
        return Frame(pages + [bytes(WIDTH)] * (PAGES - len(pages)), [heading] + lines)

    def ring_frame(self, title: str, text: str, count: int, target: int) -> Frame:
        heading, pages = _title(title, "")
        lines = wrap(text, BESIDE_RING, None, widths)[:LINES]
        ring = super().ring_frame("", "", count, target).pages[len(pages) :]
        beside = [strip for line in lines for strip in strips(line)] + [b""] * (2 * LINES)
        for left, right in zip(ring, beside):
            pages.append(_joined(left[: WIDTH - BESIDE_RING] + right, b""))
        return Frame(pages, [heading, str(count)] + lines)

    def counter_frame(self, count: int, hint: str) -> Frame:
        lines = wrap(hint, BESIDE_COUNTER, None, widths)[-2:]
        beside = [b""] * (PAGES - 2 * len(lines))
        beside += [strip for line in lines for strip in strips(line)]
        ring = super().counter_frame(count, "").pages
        pages = [
            _joined(left[: WIDTH - BESIDE_COUNTER], right) for left, right in zip(ring, beside)
        ]
        return Frame(pages, [str(count)] + lines)


def _title(title: str, badge: str) -> tuple[str, list[bytes]]:
    left, right = strips(title), strips(badge)
    room = WIDTH - (len(right[0]) + _BEFORE_BADGE if badge else 0)
    if len(left[0]) > room:
        title = _shortened(title, room)
        left = strips(title)
    lower = int.from_bytes(_joined(left[1], right[1]), "little") | _RULE
    pages = [_joined(left[0], right[0]), lower.to_bytes(WIDTH, "little")]
    return title + " " + badge if badge else title, pages


def _joined(left: bytes, right: bytes) -> bytes:
    """Return a whole page, with a strip at each end."""
    return b"".join((left, bytes(WIDTH - len(left) - len(right)), right))


def _shortened(text: str, room: int) -> str:
    each = widths(text)
    if sum(each) <= room:
        return text
    return text[: reach(each, 0, room - widths("…")[0])].rstrip(" …") + "…"


LARGE = Large()
