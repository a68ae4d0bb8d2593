"""Fitting words on the screen. `wishkey deck check` calls the same functions."""

COLUMNS, LINES = 21, 3  # under the title line
LARGE_COLUMNS, LARGE_LINES = 10, 2


def wrap(text: str, columns: int = COLUMNS) -> list[str]:
    """Break text into lines at spaces and line ends; a word longer than a line is cut."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and len(line) + 1 + len(word) <= columns:
                line += " " + word
                continue
            if line:
                lines.append(line)
            while len(word) > columns:
                cut = word.rfind("-", 1, columns) + 1
                lines.append(word[:cut] if cut else word[: columns - 1] + "-")
                word = word[cut or columns - 1 :]
            line = word
        lines.append(line)
    return lines


def pages(text: str, large: bool = False) -> list[list[str]]:
    columns, height = (LARGE_COLUMNS, LARGE_LINES) if large else (COLUMNS, LINES)
    lines = wrap(text, columns)
    return [lines[top : top + height] for top in range(0, len(lines), height)]


def shorten(text: str, columns: int) -> str:
    return text if len(text) <= columns else text[: columns - 1].rstrip() + "…"
