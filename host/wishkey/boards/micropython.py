"""Giving a board MicroPython: a bare one in BOOTSEL mode, or one that has another image."""

import time

from wishkey.boards import bootsel, saved_files
from wishkey.boards.bootsel import Drive
from wishkey.boards.front import NO, Front, Question
from wishkey.boards.images import BOARDS, RP2040, Image, fetch_image
from wishkey.boards.listening import Arrivals
from wishkey.boards.remote import Remote
from wishkey.boards.survey import OLDEST_MICROPYTHON, Survey, dotted
from wishkey.refusal import Refusal
from wishkey.store.home import home
from wishkey.usb import ports

DRIVE_S = 90.0  # on Linux, someone may have to open the drive before it is mounted
_PROMPT_S = 8.0


def give_to_drive(drive: Drive, front: Front, named: str | None, own: Image | None) -> str:
    """Install an image of the user's `own`, or the official one. Return the board's new port."""
    bootsel.check_drive(drive)
    image = own or _fetched(named or _which_board(drive, front), drive.chip, front)
    return _write(drive, image, Arrivals(), front)


def offer(found: Survey, front: Front, named: str | None, wanted: bool) -> str | None:
    """Return the board whose image the user agrees to, if another one is due or `wanted`."""
    running, choices = found.image_for, _boards_with(found.chip)
    newest = BOARDS[running].version if running else OLDEST_MICROPYTHON
    if not choices or not (wanted or found.version < newest or named not in (None, running)):
        return None
    if named:
        _check_chip(named, found.chip)
        choices = (named,)
    elif running and BOARDS[running].has_radio and not wanted:
        choices = (running,)
    fields = {
        "machine": found.machine.partition(" with ")[0],
        "old": dotted(found.version),
        "new": dotted(BOARDS[choices[0]].version),
    }
    answer = front.ask(Question("micropython", (*choices, NO), NO, fields))
    return None if answer == NO else answer


def replace(remote: Remote, found: Survey, board: str, front: Front) -> str:
    """Save a board's files and give it another image, with no button. Return its new port."""
    image = _fetched(board, found.chip, front)
    front.tell("flash.saving")
    saved_files.save(remote, found.serial, BOARDS[board])
    front.well("flash.saved", file=saved_files.archive_of(found.serial))
    arrivals, others = Arrivals(remote.port), bootsel.drives()
    remote.enter_bootsel()
    return _write(_new_drive(others, image.chip, front), image, arrivals, front)


def _which_board(drive: Drive, front: Front) -> str:
    """Ask, since the drive names only the chip, and the other image would wipe a board's files."""
    answer = front.ask(Question("board", _boards_with(drive.chip)))
    if answer is None and drive.chip != RP2040:
        raise Refusal("image_needed", chip=drive.chip)
    return answer or "pico"


def _boards_with(chip: str | None) -> tuple[str, ...]:
    return tuple(key for key, board in BOARDS.items() if board.chip == chip)


def _check_chip(board: str, chip: str | None) -> None:
    if BOARDS[board].chip != chip:
        raise Refusal("board_other_chip", board=BOARDS[board].name, chip=chip)


def _fetched(board: str, chip: str | None, front: Front) -> Image:
    _check_chip(board, chip)
    front.tell("flash.fetching", board=BOARDS[board].name, version=dotted(BOARDS[board].version))
    return fetch_image(BOARDS[board].release, home())


def _new_drive(others: list[Drive], chip: str, front: Front) -> Drive:
    began, has_prompted = time.monotonic(), False
    while (waited := time.monotonic() - began) < DRIVE_S:
        for drive in bootsel.drives():
            if drive not in others and drive.chip == chip:
                return drive
        if waited > _PROMPT_S and not has_prompted:
            front.tell("flash.open_drive")
            has_prompted = True
        time.sleep(ports.SCAN_S)
    raise Refusal("drive_never_came")


def _write(drive: Drive, image: Image, arrivals: Arrivals, front: Front) -> str:
    front.tell("flash.micropython", drive=drive.folder)
    bootsel.write_image(drive, image)
    return arrivals.first_to_open(front, Refusal("drive_no_port", drive=drive.folder))
