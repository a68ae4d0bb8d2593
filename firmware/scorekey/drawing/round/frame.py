"""One picture, as a list of items. There is no room to keep its pixels."""

from scorekey.drawing.round.items import GLYPHS, MIDDLE, SIDE, half_chord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.drawing.round.items import Item

    Box = tuple[int, int, int, int]

STRIP = 24 * SIDE  # pixels that are drawn at a time
WHOLE = 0, 0, SIDE, SIDE


class Frame:
    """`items` are drawn in order, and the first of them cover the screen."""

    ring: "tuple[int, int] | None" = None  # the counter and its target, whose numbers go on top
    picture_rows = 0  # at the top, which may be sent after the words

    def __init__(self, items: "list[Item]", words: list[str]) -> None:
        self.items, self.words = items, words
        self._before: list[Item] | None = None
        self._changes: list[Box] = []

    def changes_from(self, old: "Frame | None") -> "list[Box]":
        """Return the strips to send after `old`, which leave out the ring's numbers."""
        if old is None:
            return self._strips([WHOLE])
        if old.items is not self._before:  # not `old` itself, which would keep all frames alive
            new, self._before = self.items, old.items
            changed = [one for one in new if one not in old.items]
            changed += [one for one in old.items if one not in new]
            self._changes = self._strips(_merged(changed))
        return self._changes

    def _strips(self, boxes: "list[Box]") -> "list[Box]":
        """Cut boxes into strips that fit the buffer, without the corners that the glass lacks."""
        strips = []
        for left, top, right, last in boxes:
            rows, top, last = STRIP // min(SIDE, right - left), max(top, 0), min(last, SIDE)
            while top < last:
                bottom = last if last <= top + rows else self._above_text(top, top + rows)
                half = half_chord(MIDDLE + 1, max(0, top - MIDDLE, MIDDLE - bottom))
                start, end = max(left, 0, MIDDLE - half), min(right, SIDE, MIDDLE + half)
                if start < end:
                    strips.append((start, top, end, bottom))
                top = bottom
        return strips

    def _above_text(self, top: int, bottom: int) -> int:
        """End a strip before any line that it would cut, whose glyphs would be fetched twice."""
        for item in self.items:
            if item[1] < bottom < item[3] <= item[1] + bottom - top and item[4] == GLYPHS:
                return int(item[1])
        return bottom


def _merged(items: "list[Item]") -> "list[Box]":
    """Return boxes that cover the items, with one box for any two that overlap."""
    boxes: list[Box] = []
    for item in items:
        left, top, right, bottom = item[0], item[1], item[2], item[3]
        for box in boxes[::-1]:
            if box[1] < bottom and top < box[3] and box[0] < right and left < box[2]:
                boxes.remove(box)
                left, right = min(left, box[0]), max(right, box[2])
                top, bottom = min(top, box[1]), max(bottom, box[3])
        boxes.append((left, top, right, bottom))
    return boxes
