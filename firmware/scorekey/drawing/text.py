"""Fitting words on the screen. `wishkey deck check` calls the same functions."""

COLUMNS, LINES = 21, 3  # under the title line
LARGE_COLUMNS, LARGE_LINES = 10, 2


def wrap(text: str, columns: int = COLUMNS) -> list[str]:
    """Break text into lines at spaces and line ends; a word longer than a line is cut."""
    lines = []
    # Each new string costs MicroPython a search of all its names, so cut lines and not words.
    for paragraph in text.split("\n") if "\n" in text else (text,):
        if "  " in paragraph or paragraph.startswith(" ") or paragraph.endswith(" "):
            paragraph = " ".join(paragraph.split())
        start, length = 0, len(paragraph)
        while length - start > columns:
            end = start + columns
            if (space := paragraph.rfind(" ", start, end + 1)) > 0:
                line, start = paragraph[start:space], space + 1
            elif cut := paragraph.rfind("-", start + 1, end) + 1:
                line, start = paragraph[start:cut], cut
            else:
                line, start = paragraph[start : end - 1] + "-", end - 1
            lines.append(line)
        lines.append(paragraph[start:])
    return lines


def pages(text: str, large: bool = False) -> list[list[str]]:
    columns, height = (LARGE_COLUMNS, LARGE_LINES) if large else (COLUMNS, LINES)
    lines = wrap(text, columns)
    return [lines[top : top + height] for top in range(0, len(lines), height)]


def shorten(text: str, columns: int) -> str:
    return text if len(text) <= columns else text[: columns - 1].rstrip() + "…"
