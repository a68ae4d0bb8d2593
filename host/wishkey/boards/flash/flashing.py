"""Making a key of a board: MicroPython if it needs it, then the firmware."""

import json
from dataclasses import dataclass

from scorekey import settings
from wishkey.boards.board_info import BoardInfo, check_version, read_info
from wishkey.boards.bootsel import Drive
from wishkey.boards.firmware import FOLDERS
from wishkey.boards.flash import file_backup, install_firmware, install_micropython
from wishkey.boards.images import Image
from wishkey.boards.remote import Remote
from wishkey.boards.serial_status import connect, restart_key
from wishkey.boards.ui import NO, SetupUI, confirm
from wishkey.catalogue import DEFAULT
from wishkey.refusal import Refusal

RECOMMENDED_SCREEN = "sh1106"  # the guide's 1.3 inch one


@dataclass(frozen=True)
class Options:
    language: str = DEFAULT  # for a new key
    sets_language: bool = False  # for any key
    board: str | None = None  # which of BOARDS it is, if that is known
    image: Image | None = None  # for a board in BOOTSEL mode
    offers_micropython: bool = False  # even if what it has will do


def flash(board: Drive | str, ui: SetupUI, options: Options) -> str:
    """Return the port on which the finished key has been heard."""
    if isinstance(board, Drive):
        port = install_micropython.install_on_drive(board, ui, options.board, options.image)
        remote, info = open_board(port, ui)
    else:
        remote, info = open_board(board, ui)
        with remote.restart_on_error():
            if other := install_micropython.offer(
                info, ui, options.board, options.offers_micropython
            ):
                remote, info = open_board(install_micropython.replace(remote, info, other, ui), ui)
    with remote.restart_on_error():
        check_version(remote.port, info)
        if info.has_foreign_main:
            confirm_replacing_main(remote.port, list(info.hashes), ui)
        _install(remote, info, ui, options)
    ui.step("flash.restarting", port=remote.port)
    port = restart_key(remote, ui)
    ui.success("flash.ready", port=port)
    return port


def confirm_replacing_main(place: str, names: list[str], ui: SetupUI) -> None:
    if not confirm(ui, "replace", NO, place=place, name=install_firmware.unused_main_name(names)):
        raise Refusal("main_kept", place=place)


def open_board(port: str, ui: SetupUI) -> tuple[Remote, BoardInfo]:
    """Read a board's info, after restoring any files that were backed up from it."""
    remote = connect(port, ui)
    with remote.restart_on_error():
        info = read_info(remote)
        if file_backup.backup_path(info.serial).exists():
            file_backup.restore(remote, info.serial, ui)
            info = read_info(remote)
    return remote, info


def _install(remote: Remote, info: BoardInfo, ui: SetupUI, options: Options) -> None:
    has_settings = settings.FILE in info.hashes
    if not has_settings and f"{FOLDERS[0]}/" not in info.hashes:
        # Before all else, or an install that was cut short would look like an older key.
        first = {"screen": RECOMMENDED_SCREEN, "language": options.language}
        text = json.dumps({"version": settings.VERSION, **first})
        remote.call("storage.write_atomically", settings.FILE, text)
        has_settings = True
    install_firmware.install(remote, info, ui)
    if options.sets_language or (not has_settings and options.language != DEFAULT):
        remote.call("storage.change_settings", {"language": options.language})
