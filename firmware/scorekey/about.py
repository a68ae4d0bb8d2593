"""What `wishkey flash` writes beside the code: the build, the board's model, and the words."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FILE = "scorekey/about.json"


def read(path: str = FILE) -> "Any":
    with open(path, "rb") as file:
        return json.load(file)


def words(language: str) -> "Any":
    return read(f"scorekey/words-{language}.json")
