"""Fitting words on the screen. `wishkey deck check` calls the same functions."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from shared_rules.views import Breaks

    Measure = Callable[[str], list[int]]  # each letter's width


def wrap(
    text: str,
    room: int,
    breaks: "Breaks | None" = None,
    measure: "Measure | None" = None,
    rooms: "Sequence[int]" = (),
) -> list[str]:
    """Break text into lines at spaces and line ends. `room` is in letters, unless `measure`d.

    `rooms` are for lines that differ: each has the next of them, and the first has `room`.
    A word longer than a line is parted at its own hyphen, or gets one at one of its `breaks`.
    With neither it just runs on, since a hyphen in the wrong place misleads.
    """
    lines: list[str] = []
    # Each new string costs MicroPython a search of all its names, so cut lines and not words.
    for paragraph in text.split("\n") if "\n" in text else (text,):
        if "  " in paragraph or paragraph.startswith(" ") or paragraph.endswith(" "):
            paragraph = " ".join(paragraph.split())
        start, length = 0, len(paragraph)
        widths = measure(paragraph) if measure else None
        while (end := reach(widths, start, room) if widths else start + room) < length:
            if (space := paragraph.rfind(" ", start, end + 1)) > 0:
                line, start = paragraph[start:space], space + 1
            elif cut := paragraph.rfind("-", start + 1, end) + 1:
                line, start = paragraph[start:cut], cut
            elif widths and rooms and _is_for_a_wider_line(paragraph, start, widths, max(rooms)):
                line = ""
            else:
                last = end - 1  # leaves room for the hyphen
                if measure and widths:
                    last = reach(widths, start, room - measure("-")[0])
                cut = _last_break(paragraph, start, last, breaks or {})
                line = paragraph[start:cut] + "-" if cut else paragraph[start:end]
                start = cut or end
            lines.append(line)
            room = rooms[len(lines) % len(rooms)] if rooms else room
        lines.append(paragraph[start:] if start else paragraph)
        room = rooms[len(lines) % len(rooms)] if rooms else room
    return lines


def reach(widths: list[int], start: int, room: int) -> int:
    """Return where a line that begins at `start` must end."""
    for end in range(start, len(widths)):
        room -= widths[end]
        if room < 0:
            return end
    return len(widths)


def _is_for_a_wider_line(paragraph: str, start: int, widths: list[int], widest: int) -> bool:
    end = reach(widths, start, widest)
    return end == len(paragraph) or paragraph.find(" ", start, end + 1) > 0


def _last_break(paragraph: str, start: int, last: int, breaks: "Breaks") -> int:
    first = paragraph.rfind(" ", 0, start) + 1
    points = breaks.get(paragraph[first:].split(" ", 1)[0], ())
    return max([first + point for point in points if start < first + point <= last] or [0])


def shorten(text: str, columns: int) -> str:
    return text if len(text) <= columns else text[: columns - 1].rstrip() + "…"
