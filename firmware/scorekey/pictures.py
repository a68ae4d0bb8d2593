"""Fetches the pictures of a view, a piece at a time. Only a key with a colour screen has this.

It holds those of the view's wishes, and the faces that it saw last, so its size has a bound.
"""

from binascii import a2b_base64, crc32

from shared_rules import pictures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.views import View

STILL_MS = 150  # after a touch or a new question, for which no piece is asked for


class Bitmap:
    """Reads as bytes, but stays in its pieces: a crowded heap has no gap for a whole picture."""

    def __init__(self, pieces: list[bytes], store: "Pictures") -> None:
        self.pieces, self._store, self._size = pieces, store, sum(map(len, pieces))

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, at: "Any") -> "Any":
        """A slice is good only until another bitmap is read."""
        return self._store.joined(self)[at]


class Pictures:
    """`held` is the painter's own dict, from ids to bitmaps."""

    def __init__(self, held: "dict[str, Any]") -> None:
        self._held = held
        self._buffer = memoryview(bytearray(pictures.LARGEST))
        self._in_buffer: Bitmap | None = None
        self._view: View | None = None
        self._faces: list[str] = []  # the newest first
        self._lacking: list[str] = []
        self._pieces: list[bytes] = []  # of the first that is lacking
        self._next: tuple[str, int] | None = None  # its id, and how many bytes have come
        self._wants: tuple[str, int] | None = None  # the same, unless something is more urgent

    def follow(self, view: "View | None", still_ms: int) -> bool:
        """Say whether there is a new piece to ask for."""
        if view is not self._view:
            self._view = view
            self._keep_only(view or {})
        before, self._wants = self._wants, self._next if still_ms >= STILL_MS else None
        return self._wants is not None and self._wants is not before

    def add_to(self, status: "dict[str, Any]") -> None:
        status["knows"] = status["knows"] + [pictures.WORD]
        if self._wants:
            status["wants"] = self._wants

    def take(self, piece: "dict[str, Any]") -> bool:
        """Take a line, if it is the piece that is due. Say whether that completes a picture."""
        if not self._next or (piece.get("picture"), piece.get("at")) != self._next:
            return False
        try:
            self._pieces.append(a2b_base64(piece["data"]))
        except (KeyError, TypeError, ValueError):
            return False
        name, size = self._next[0], self._next[1] + len(self._pieces[-1])
        if size > pictures.LARGEST:
            self._lacking.remove(name)
        elif "check" not in piece:
            self._next = name, size
            return False
        else:
            bitmap = Bitmap(self._pieces, self)
            # The laptop may have started again in between, and drawn it otherwise.
            if crc32(bitmap[:]) == piece["check"]:
                self._held[name] = bitmap
        self._begin_next()
        return name in self._held

    def give_one_up(self) -> None:
        """Do without the last wish's picture that has come, until the next view."""
        for name in pictures.of_wishes(self._view or {})[::-1]:
            if self._held.pop(name, None):
                return

    def joined(self, bitmap: Bitmap) -> memoryview:
        if bitmap is not self._in_buffer:
            self._in_buffer, at = bitmap, 0
            for piece in bitmap.pieces:
                self._buffer[at : at + len(piece)] = piece
                at += len(piece)
        return self._buffer[: len(bitmap)]

    def _keep_only(self, view: "Any") -> None:
        faces, wishes = pictures.of_faces(view)[: pictures.MOST_FACES], pictures.of_wishes(view)
        older = [name for name in self._faces if name not in faces]
        self._faces, self._lacking = (faces + older)[: pictures.MOST_FACES], faces + wishes
        for name in list(self._held):
            if name not in self._faces and name not in wishes:
                del self._held[name]
        self._in_buffer = None
        self._begin_next()

    def _begin_next(self) -> None:
        self._lacking = [name for name in self._lacking if name not in self._held]
        self._pieces, self._next = [], (self._lacking[0], 0) if self._lacking else None
