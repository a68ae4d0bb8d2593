"""What a board has on it."""

from dataclasses import dataclass

from wishkey.boards.files import ABOUT, FOLDERS, MAIN, MAIN_MARK
from wishkey.boards.remote import Remote
from wishkey.refusal import Refusal

OLDEST_MICROPYTHON = (1, 24)  # before it, USB serial drops or holds back bytes


@dataclass(frozen=True)
class Survey:
    """`hashes` has the SHA-256 of each of wishkey's files, and "" for every other entry.

    The path of a folder of wishkey's ends in a slash.
    """

    micropython: str
    mpy_version: int
    hashes: dict[str, str]
    has_our_main: bool
    build: str

    @property
    def has_foreign_main(self) -> bool:
        return MAIN in self.hashes and not self.has_our_main


def survey(remote: Remote) -> Survey:
    """Look at a board, refusing one whose MicroPython is too old to be a key."""
    found = remote.call("storage.survey", FOLDERS, MAIN, MAIN_MARK, ABOUT)
    version = found.pop("version")
    micropython = _dotted(version)
    if tuple(version) < OLDEST_MICROPYTHON:
        oldest = _dotted(OLDEST_MICROPYTHON)
        raise Refusal("board_old_micropython", port=remote.port, version=micropython, oldest=oldest)
    return Survey(micropython, **found)


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
