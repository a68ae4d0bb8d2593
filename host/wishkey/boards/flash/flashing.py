"""Making a key of a board: MicroPython if it needs it, then the firmware."""

import json
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Literal

from scorekey import settings
from wishkey.boards.board_info import BoardInfo, check_version, read_info
from wishkey.boards.bootsel import Drive
from wishkey.boards.flash import erase_esp32, file_backup, install_firmware, install_micropython
from wishkey.boards.flash.choose_model import ask_model, check_chip, confirm_model, model_of
from wishkey.boards.images import ESP32_S3, RP2040, Image
from wishkey.boards.models import MODELS, PICO
from wishkey.boards.remote import Remote
from wishkey.boards.serial_status import connect, listen, restart_key
from wishkey.boards.ui import NO, SetupUI, confirm
from wishkey.catalogue import DEFAULT
from wishkey.refusal import Refusal
from wishkey.usb import ports

RECOMMENDED_SCREEN = "sh1106"  # the guide's 1.3 inch one


@dataclass(frozen=True)
class Options:
    language: str = DEFAULT  # for a new key
    sets_language: bool = False  # for any key
    board: str | None = None  # which of BOARDS a Pico is, if that is known
    image: Image | None = None  # for a board in BOOTSEL mode
    offers_micropython: bool = False  # even if what it has will do
    model: str | None = None  # which of MODELS it is to be; a key otherwise stays what it is
    is_chosen: bool = True  # somebody pointed at this very board
    asks_model: Literal["esp32", "new", "always"] = "esp32"  # an unasked Pico is the guide's


def flash(board: Drive | str, ui: SetupUI, options: Options) -> str:
    """Return the port on which the finished key has been heard."""
    if isinstance(board, Drive):
        check_chip(board.chip, options.model)
        port = install_micropython.install_on_drive(board, ui, options.board, options.image)
        remote, info = open_board(port, ui)
    elif _is_esp32(board, options):
        remote, info, options = _open_esp32(board, ui, options)
    else:
        remote, info = _open_pico(board, ui, options)
    with remote.restart_on_error():
        check_version(remote.port, info)
        model = _model_for(remote.port, info, ui, options)
        ui.show_model(MODELS[model])
        if info.has_foreign_main:
            confirm_replacing_main(remote.port, list(info.hashes), ui)
        _install(remote, info, model, ui, options)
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
        check_chip(info.chip, None)
        if file_backup.backup_path(info.serial).exists():
            file_backup.restore(remote, info.serial, ui)
            info = read_info(remote)
    return remote, info


def _is_esp32(port: str, options: Options) -> bool:
    ids = ports.usb_id(port)
    is_named = bool(options.model and MODELS[options.model]["chip"] == "esp32")
    return ports.is_esp32(ids) or (is_named and not ports.is_pico(ids))


def _open_pico(port: str, ui: SetupUI, options: Options) -> tuple[Remote, BoardInfo]:
    remote, info = open_board(port, ui)
    with remote.restart_on_error():
        check_chip(info.chip, options.model)
        if other := install_micropython.offer(info, ui, options.board, options.offers_micropython):
            return open_board(install_micropython.replace(remote, info, other, ui), ui)
    return remote, info


def _open_esp32(port: str, ui: SetupUI, options: Options) -> tuple[Remote, BoardInfo, Options]:
    """Return the options too, with what the user has said. Until then, nothing is written."""
    check_chip(ESP32_S3, PICO["name"] if options.board else options.model)
    ui.reserve_port(port)
    serial, remote = ports.serial_number(port), None
    if not ports.is_new_esp32(ports.usb_id(port)):
        if not (options.is_chosen or listen(port)):
            if options.model:
                confirm_model(port, options.model, ui)
            options = _with_model(port, ui, options)
        try:
            remote, info = open_board(port, ui)
        except Refusal as refusal:
            if refusal.name != "board_no_repl":
                raise
        if remote and not erase_esp32.is_needed(info):
            return remote, info, options
    with remote.restart_on_error() if remote else nullcontext():
        options = _with_model(port, ui, options)
        plan = erase_esp32.prepare(port, ui)
    port = erase_esp32.carry_out(plan, port, serial, remote is not None, ui)
    return *open_board(port, ui), options


def _with_model(port: str, ui: SetupUI, options: Options) -> Options:
    model = options.model or ask_model(port, ESP32_S3, ui)
    ui.show_model(MODELS[model])
    return replace(options, model=model, is_chosen=True)


def _model_for(port: str, info: BoardInfo, ui: SetupUI, options: Options) -> str:
    check_chip(info.chip, options.model)
    before = model_of(info)
    if options.model:
        if before not in (None, options.model) and not options.is_chosen:
            confirm_model(port, options.model, ui)
        return options.model
    if before and options.asks_model != "always":
        return before
    if info.chip == ESP32_S3 or options.asks_model != "esp32":
        return ask_model(port, info.chip or RP2040, ui)
    return PICO["name"]


def _install(remote: Remote, info: BoardInfo, model: str, ui: SetupUI, options: Options) -> None:
    has_settings = settings.FILE in info.hashes
    if not has_settings and not info.has_begun_as_key:
        # Before all else, or an install that was cut short would look like an older key.
        first = {"screen": RECOMMENDED_SCREEN, "language": options.language}
        text = json.dumps({"version": settings.VERSION, **first})
        remote.call("storage.write_atomically", settings.FILE, text)
        has_settings = True
    before = model_of(info)
    if {before, model} - {None, PICO["name"]}:
        # The settings name it, since an update that is cut short may lose any other file.
        forgotten = install_firmware.WIRING if before != model else []
        remote.call("storage.change_model", settings.FILE, model, forgotten)
    install_firmware.install(remote, info, model, ui)
    if options.sets_language or (not has_settings and options.language != DEFAULT):
        remote.call("storage.change_settings", {"language": options.language})
