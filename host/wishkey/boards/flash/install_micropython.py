"""Installing MicroPython on a bare Pico in BOOTSEL mode, or over another image."""

import time

from wishkey.boards import bootsel
from wishkey.boards.board_info import OLDEST_MICROPYTHON, BoardInfo, version_text
from wishkey.boards.bootsel import Drive
from wishkey.boards.flash import file_backup
from wishkey.boards.images import BOARDS, RP2040, Image, fetch_image
from wishkey.boards.remote import Remote
from wishkey.boards.serial_status import PROMPT_S, PortWatcher
from wishkey.boards.ui import NO, Question, SetupUI
from wishkey.refusal import Refusal
from wishkey.store.home import home
from wishkey.usb import ports

DRIVE_S = 90.0  # on Linux, someone may have to open the drive before it is mounted


def install_on_drive(drive: Drive, ui: SetupUI, named: str | None, own: Image | None) -> str:
    """Install an image of the user's `own`, or the official one. Return the board's new port."""
    bootsel.check_drive(drive)
    image = own or _fetched(named or _which_board(drive, ui), drive.chip, ui)
    return _write(drive, image, PortWatcher(), ui)


def offer(info: BoardInfo, ui: SetupUI, named: str | None, wanted: bool) -> str | None:
    """Return the board whose image the user agrees to, if another one is due or `wanted`."""
    running, choices = info.image_for, _boards_with(info.chip)
    newest = BOARDS[running].version if running else OLDEST_MICROPYTHON
    if not choices or not (wanted or info.version < newest or named not in (None, running)):
        return None
    if named:
        _check_chip(named, info.chip)
        choices = (named,)
    elif running and BOARDS[running].has_radio and not wanted:
        choices = (running,)
    fields = {
        "machine": info.machine.partition(" with ")[0],
        "old": version_text(info.version),
        "new": version_text(BOARDS[choices[0]].version),
    }
    answer = ui.ask(Question("micropython", (*choices, NO), NO, fields))
    return None if answer == NO else answer


def replace(remote: Remote, info: BoardInfo, board: str, ui: SetupUI) -> str:
    """Save a board's files and give it another image, with no button. Return its new port."""
    image = _fetched(board, info.chip, ui)
    ui.step("flash.saving")
    file_backup.save(remote, info.serial, BOARDS[board])
    ui.success("flash.saved", file=file_backup.backup_path(info.serial))
    watcher, others = PortWatcher(remote.port), bootsel.drives()
    remote.enter_loader()
    return _write(_new_drive(others, image.chip, ui), image, watcher, ui)


def _which_board(drive: Drive, ui: SetupUI) -> str:
    """Ask, since the drive names only the chip, and the other image would wipe a board's files."""
    answer = ui.ask(Question("board", _boards_with(drive.chip)))
    if answer is None and drive.chip != RP2040:
        raise Refusal("image_needed", chip=drive.chip)
    return answer or "pico"


def _boards_with(chip: str | None) -> tuple[str, ...]:
    return tuple(key for key, board in BOARDS.items() if board.chip == chip)


def _check_chip(board: str, chip: str | None) -> None:
    if BOARDS[board].chip != chip:
        raise Refusal("board_other_chip", board=BOARDS[board].name, chip=chip)


def _fetched(board: str, chip: str | None, ui: SetupUI) -> Image:
    _check_chip(board, chip)
    ui.step("flash.fetching", board=BOARDS[board].name, version=version_text(BOARDS[board].version))
    return fetch_image(BOARDS[board], home())


def _new_drive(others: list[Drive], chip: str, ui: SetupUI) -> Drive:
    began, has_prompted = time.monotonic(), False
    while (waited := time.monotonic() - began) < DRIVE_S:
        for drive in bootsel.drives():
            if drive not in others and drive.chip == chip:
                return drive
        if waited > PROMPT_S and not has_prompted:
            ui.step("flash.open_drive")
            has_prompted = True
        time.sleep(ports.SCAN_S)
    raise Refusal("drive_never_came")


def _write(drive: Drive, image: Image, watcher: PortWatcher, ui: SetupUI) -> str:
    ui.step("flash.micropython", drive=drive.folder)
    bootsel.write_image(drive, image)
    return watcher.first_to_open(ui, Refusal("drive_no_port", drive=drive.folder))
