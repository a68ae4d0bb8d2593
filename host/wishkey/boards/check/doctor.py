"""Checking one board: port, MicroPython, firmware, and then the wiring."""

from wishkey.boards.board_info import check_firmware, check_version, read_info, version_text
from wishkey.boards.check.wiring import WiringCheck
from wishkey.boards.flash.choose_model import model_of
from wishkey.boards.models import MODELS
from wishkey.boards.remote import Remote
from wishkey.boards.serial_status import listen, restart_key, take_port
from wishkey.boards.ui import SetupUI
from wishkey.refusal import Refusal


def check_board(port: str, ui: SetupUI) -> None:
    """Report on a board, and leave it running. A fatal problem is raised."""
    take_port(port, ui)
    ui.success("doctor.port")
    status = listen(port)
    if status and status.crash:
        ui.problem(Refusal("board_crashed", port=port, crash=status.crash))
    remote = Remote(port)
    with remote.restart_on_error():
        info = read_info(remote)
        check_version(port, info)
        ui.success("doctor.micropython", version=version_text(info.version))
        check_firmware(port, info)
        ui.success("doctor.firmware", build=info.build)
        model = MODELS[model_of(info) or "pico"]
        ui.show_model(model)
        WiringCheck(remote, ui, model).run()
    restart_key(remote, ui)
    ui.success("doctor.running")
