"""What `wishkey flash` writes beside the code: the build, the board's model, and the words."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FILE = "scorekey/about.json"


def read(path: str = FILE) -> "Any":
    with open(path, "rb") as file:
        return json.load(file)


class WordTable:
    """One language's words, by name. The rare ones stay in flash, to spare the heap."""

    def __init__(self, language: str) -> None:
        self._common = read(f"scorekey/words-{language}.json")
        self._rare = f"scorekey/rare-words-{language}.txt"  # lines of a name, a space, and JSON

    def __getitem__(self, name: str) -> "Any":
        if name in self._common:
            return self._common[name]
        start = name.encode() + b" "
        with open(self._rare, "rb") as file:
            for line in file:
                if line.startswith(start):
                    return json.loads(line[len(start) :])
        raise KeyError(name)
