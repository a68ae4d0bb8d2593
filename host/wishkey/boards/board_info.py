"""A board's chip, MicroPython version, firmware build and files."""

import re
from dataclasses import dataclass

from scorekey import settings
from wishkey.boards.firmware import ABOUT, FOLDERS, MAIN, MAIN_MARK, build
from wishkey.boards.images import BOARDS, RP2040, RP2350
from wishkey.boards.remote import Remote
from wishkey.refusal import Refusal

OLDEST_MICROPYTHON = (1, 24)  # before it, USB serial drops or holds back bytes


@dataclass(frozen=True)
class BoardInfo:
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
    model: str  # as its files name it; those of the first releases do not

    @property
    def has_foreign_main(self) -> bool:
        return MAIN in self.hashes and not self.has_our_main

    @property
    def chip(self) -> str | None:
        if esp32 := re.search(r"ESP32-?(\w*)$", self.machine):
            return f"ESP32-{esp32[1]}".rstrip("-")
        return next((chip for chip in (RP2040, RP2350) if chip in self.machine), None)

    @property
    def has_begun_as_key(self) -> bool:
        return f"{FOLDERS[0]}/" in self.hashes

    @property
    def image_for(self) -> str | None:
        """Return which of BOARDS its image was made for, which may not be what the board is."""
        name = self.machine.removeprefix("Raspberry Pi").partition(" with ")[0].replace(" ", "")
        return next((key for key, one in BOARDS.items() if one.name.replace(" ", "") == name), None)


def read_info(remote: Remote) -> BoardInfo:
    info = remote.call("storage.board_info", FOLDERS, MAIN, MAIN_MARK, ABOUT, settings.FILE)
    return BoardInfo(tuple(info.pop("version")), **info)


def check_version(port: str, info: BoardInfo) -> None:
    """Refuse a board whose MicroPython is too old to be a key."""
    if info.version < OLDEST_MICROPYTHON:
        version, oldest = version_text(info.version), version_text(OLDEST_MICROPYTHON)
        raise Refusal("board_old_micropython", port=port, version=version, oldest=oldest)


def version_text(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def check_firmware(port: str, info: BoardInfo) -> None:
    if not info.has_our_main:
        begun = not info.has_foreign_main and info.has_begun_as_key
        raise Refusal("firmware_unfinished" if begun else "firmware_missing", port=port)
    if info.build != build():
        raise Refusal("firmware_old", port=port)
