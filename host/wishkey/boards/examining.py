"""The doctor's visit to one board: port, MicroPython, firmware, and then the wiring."""

from wishkey.boards.files import FOLDERS, build
from wishkey.boards.front import Front
from wishkey.boards.installing import start
from wishkey.boards.listening import check_port, listen
from wishkey.boards.remote import Remote
from wishkey.boards.survey import Survey, check_version, dotted, survey
from wishkey.boards.wiring import check_wiring
from wishkey.refusal import Refusal


def examine(port: str, front: Front) -> None:
    """Report on a board, and leave it running. A problem that ends the visit is raised."""
    front.borrow(port)
    check_port(port)
    front.well("doctor.port")
    status = listen(port)
    if status and status.crash:
        front.problem(Refusal("board_crashed", port=port, crash=status.crash))
    remote = Remote(port)
    with remote.restarting_if_left():
        found = survey(remote)
        check_version(port, found)
        front.well("doctor.micropython", version=dotted(found.version))
        check_firmware(port, found)
        front.well("doctor.firmware", build=found.build)
        check_wiring(remote, front)
    start(remote, front)
    front.well("doctor.running")


def check_firmware(port: str, found: Survey) -> None:
    if not found.has_our_main:
        begun = not found.has_foreign_main and f"{FOLDERS[0]}/" in found.hashes
        raise Refusal("firmware_unfinished" if begun else "firmware_missing", port=port)
    if found.build != build():
        raise Refusal("firmware_old", port=port)
