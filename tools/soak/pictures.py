"""Checks the pictures that one key is sent, and those that it holds."""

from typing import Any
from zlib import crc32

from scorekey.key import Key
from shared_rules import pictures
from tools.soak.world import Failure, World
from wishkey.boards.models import MODELS

_MOST_HELD = 5 + pictures.MOST_FACES


class PictureCheck:
    def __init__(self, world: World) -> None:
        self._world = world
        self._in_view: list[str] = []  # of the last that was sent, which the referee has checked
        self._checks: dict[str, int] = {}
        self._held: set[str] = set()

    def sees_view(self, view: dict[str, Any], model: str) -> None:
        self._in_view = pictures.of_faces(view) + pictures.of_wishes(view)
        if self._in_view and MODELS[model]["display"] != "round":
            raise Failure(f"a key with no colour screen was sent pictures: {view}")

    def sees_piece(self, piece: dict[str, Any]) -> None:
        if piece["picture"] not in self._in_view:
            raise Failure(f"a secret leaked: picture {piece['picture']} is not in the key's view")
        if "check" in piece:
            self._checks[piece["picture"]] = piece["check"]

    def sees_held(self, key: Key) -> None:
        held: dict[str, bytes] = getattr(key.painter, "pictures", {})
        for picture in held.keys() - self._held:
            if crc32(held[picture][:]) != self._checks.get(picture) or len(held) > _MOST_HELD:
                raise Failure("a key holds a picture that was never sent, or too many")
            self._world.tally["pictures that arrived"] += 1
        self._held = set(held)


def without_pictures(view: Any) -> dict[str, Any]:
    return {**view, "wishes": [wish[:2] for wish in view.get("wishes", ())]}
