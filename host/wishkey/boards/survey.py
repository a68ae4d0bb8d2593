"""What a board is, and what it has on it."""

from dataclasses import dataclass

from wishkey.boards.files import ABOUT, FOLDERS, MAIN, MAIN_MARK
from wishkey.boards.images import BOARDS, RP2040, RP2350
from wishkey.boards.remote import Remote
from wishkey.refusal import Refusal

OLDEST_MICROPYTHON = (1, 24)  # before it, USB serial drops or holds back bytes


@dataclass(frozen=True)
class Survey:
    """`hashes` has the SHA-256 of each of wishkey's files, and "" for every other entry.

    The path of a folder of wishkey's ends in a slash.
    """

    version: tuple[int, ...]  # of MicroPython
    machine: str  # as its image has it, such as "Raspberry Pi Pico W with RP2040"
    serial: str
    mpy_version: int
    hashes: dict[str, str]
    has_our_main: bool
    build: str

    @property
    def has_foreign_main(self) -> bool:
        return MAIN in self.hashes and not self.has_our_main

    @property
    def chip(self) -> str | None:
        return next((chip for chip in (RP2040, RP2350) if chip in self.machine), None)

    @property
    def image_for(self) -> str | None:
        """Return which of BOARDS its image was made for, which may not be what the board is."""
        name = self.machine.removeprefix("Raspberry Pi").partition(" with ")[0].replace(" ", "")
        return next((key for key, one in BOARDS.items() if one.name.replace(" ", "") == name), None)


def survey(remote: Remote) -> Survey:
    found = remote.call("storage.survey", FOLDERS, MAIN, MAIN_MARK, ABOUT)
    return Survey(tuple(found.pop("version")), **found)


def check_version(port: str, found: Survey) -> None:
    """Refuse a board whose MicroPython is too old to be a key."""
    if found.version < OLDEST_MICROPYTHON:
        version, oldest = dotted(found.version), dotted(OLDEST_MICROPYTHON)
        raise Refusal("board_old_micropython", port=port, version=version, oldest=oldest)


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
