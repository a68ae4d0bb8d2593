"""The pictures in the view of a key with a colour screen, and the pieces in which they are sent."""

import logging
from base64 import b64encode
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, Future
from hashlib import sha256
from inspect import unwrap
from typing import Self
from zlib import crc32

from shared_rules import pictures
from wishkey.decks.packs import scene_of
from wishkey.pictures.faces import FACES
from wishkey.wish import Wish

log = logging.getLogger(__name__)

PIECE = 512  # bytes: one datagram, and little for a click or a view to wait behind


class Picture(str):
    """An id that can draw its bitmap. So only a view that has a picture can lead to it."""

    _draw: Callable[..., bytes]
    _facts: tuple[str | None, ...]
    _job: Future[bytes] | None = None

    @classmethod
    def drawn_by(cls, draw: Callable[..., bytes], *facts: str | None) -> Self:
        picture = cls(sha256(repr(facts).encode()).hexdigest()[:8])
        picture._draw, picture._facts = draw, facts
        return picture

    def bitmap(self, background: Executor | None = None) -> bytes | None:
        """Return the bitmap, or None while it is being drawn in the `background`."""
        if background is None:
            return self._draw(*self._facts)
        self._job = self._job or background.submit(self._draw_afresh)
        return self._job.result() if self._job.done() else None

    def _draw_afresh(self) -> bytes:
        """Pass the cache by: a gift that came sooner would tell that its giver has a Dial."""
        try:
            return bytes(unwrap(self._draw)(*self._facts))
        except Exception:  # the game goes on without it
            log.exception("a picture could not be drawn")
            return b""


def wish_picture(wish: Wish, category: str | None) -> Picture:
    from wishkey.pictures.bitmaps import wish_bitmap  # Pillow would slow every start

    return Picture.drawn_by(wish_bitmap, scene_of(wish).picture, category)


def key_face(name: str) -> tuple[str, Picture]:
    from wishkey.pictures.bitmaps import face_bitmap

    emoji, colour = FACES[name]
    return colour, Picture.drawn_by(face_bitmap, emoji, colour)


def piece_of(
    view: Mapping[str, object], wanted: str, at: int, background: Executor | None
) -> dict[str, object] | None:
    """Return the line with a picture's bytes from `at` on, if the view has it and it is drawn."""
    own = [one for one in pictures.of_faces(view) + pictures.of_wishes(view) if one == wanted]
    if not own or (bitmap := own[0].bitmap(background)) is None:
        return None
    piece = {"picture": wanted, "at": at, "data": b64encode(bitmap[at : at + PIECE]).decode()}
    return piece | ({"check": crc32(bitmap)} if at + PIECE >= len(bitmap) else {})
