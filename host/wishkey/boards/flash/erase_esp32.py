"""Replacing whatever an ESP32-S3 runs with the stock MicroPython, if its owner agrees."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from wishkey.boards import images
from wishkey.boards.board_info import BoardInfo, version_text
from wishkey.boards.flash.choose_model import LeftAlone
from wishkey.boards.flash.esptool_process import Esptool
from wishkey.boards.remote import Remote
from wishkey.boards.serial_status import PortWatcher, check_port
from wishkey.boards.ui import NO, YES, Question, SetupUI, confirm
from wishkey.refusal import Refusal
from wishkey.store.files import flush
from wishkey.store.home import home
from wishkey.usb import ports

_OLDEST = (1, 26)  # the first with `machine.Encoder`


@dataclass(frozen=True)
class Plan:
    image: Path
    esptool: Esptool
    saves: bool


def is_needed(info: BoardInfo) -> bool:
    """Say whether a board's MicroPython is too old, or a maker's own, which starts its own menu."""
    will_do = info.has_begun_as_key or info.machine.startswith("Generic")
    return info.chip == images.ESP32_S3 and not (will_do and info.version >= _OLDEST)


def prepare(port: str, ui: SetupUI) -> Plan:
    """Ask, and fetch all that is needed, so that a lost network cannot strand an erased board."""
    if not confirm(ui, "erase", NO, port=port):
        raise LeftAlone("board_left_alone", port=port)
    saves = ui.ask(Question("save", (YES, NO), YES)) != NO
    check_port(port)
    stock = images.FOR_ESP32
    ui.step("flash.fetching", board=stock.name, version=version_text(stock.version))
    return Plan(images.fetch_file(stock, home()), Esptool(ui), saves)


def carry_out(plan: Plan, port: str, serial: str, has_repl: bool, ui: SetupUI) -> str:
    """Return the port on which the board with this `serial` number has come back."""
    ui.raise_if_cancelled()
    if ports.serial_number(port) != serial:  # fetching takes long, and a port's name is reused
        raise Refusal("board_gone")
    if has_repl:
        loader = PortWatcher(port, ports.is_new_esp32)
        Remote(port).enter_loader()
        port = loader.first_to_open(ui, Refusal("esp32_needs_g0", port=port), "flash.hold_g0")
    if plan.saves:
        _save(plan.esptool, port, ui)
    watcher = PortWatcher(port)
    ui.step("flash.writing")
    # Only the first ends what `enter_loader` began, and only the second what G0 did.
    plan.esptool.erase_and_write(port, plan.image, "hard-reset" if has_repl else "watchdog-reset")
    ui.step("flash.starting")
    return watcher.first_to_open(ui, Refusal("esp32_no_port"), "flash.plug_again")


def _save(esptool: Esptool, port: str, ui: SetupUI) -> None:
    # Named by the time, so that a second try never replaces the copy that the first one made.
    file = home() / f"esp32-{datetime.now():%Y-%m-%d-%H%M%S}.bin"
    unfinished = file.with_suffix(".part")
    ui.step("flash.reading")
    try:
        esptool.read_all(port, unfinished)
        flush(unfinished)
        unfinished.replace(file)
    except OSError:
        raise Refusal("files_unsaved", folder=home()) from None
    finally:
        unfinished.unlink(missing_ok=True)
    ui.success("flash.copy_kept", file=file)
