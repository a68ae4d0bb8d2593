"""What both ends know of the pictures that a key with a colour screen is sent. See docs/wire.md."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WORD = "pictures"  # in a status line's `knows`
LARGEST = 2900  # bytes
MOST_FACES = 8


def of_faces(view: "Any") -> "list[Any]":
    return [face[1] for face in view.get("faces", {}).values()]


def of_wishes(view: "Any") -> "list[Any]":
    wishes = view.get("wishes", []) + view.get("options", [])
    wishes += [wish for _, wish in view.get("earned", ())]
    return [wish[2] for wish in wishes if len(wish) > 2]
