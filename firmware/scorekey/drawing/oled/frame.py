"""A picture for the 128x64 screen, and the least that must be sent to reach it."""

WIDTH, PAGES = 128, 8


class Frame:
    """Eight pages of 128 bytes. `words` is what they say, for screen readers and tests."""

    def __init__(self, pages: list[bytes], words: list[str]) -> None:
        self.pages = pages
        self.words = words
        self._base: list[bytes] | None = None
        self._changes: list[tuple[int, int, bytes]] = []

    def changes_from(self, old: "Frame | None") -> list[tuple[int, int, bytes]]:
        """Return (page, column, bytes) for each page that differs from `old`.

        The answer is kept, so a frame that was compared ahead of time costs nothing to show.
        """
        if old is None:
            return [(page, 0, pixels) for page, pixels in enumerate(self.pages)]
        if self._base is not old.pages:
            self._base = old.pages
            self._changes = [
                _span(page, old.pages[page], new)
                for page, new in enumerate(self.pages)
                if old.pages[page] != new
            ]
        return self._changes


def _span(page: int, old: bytes, new: bytes) -> tuple[int, int, bytes]:
    # Most pages end dark or ruled, and C passes over that many times as fast as these loops.
    end = new[-1:]
    left, right = 0, max(len(old.rstrip(end)), len(new.rstrip(end))) - 1
    while old[left] == new[left]:
        left += 1
    while old[right] == new[right]:
        right -= 1
    return page, left, new[left : right + 1]
