"""`wishkey doctor`: say what is wrong with each key, and teach it its own wiring."""

import sys

from wishkey.boards import bootsel
from wishkey.boards.check.doctor import check_board
from wishkey.cli.options import Lang, SerialPorts, use_language
from wishkey.cli.terminal import Terminal
from wishkey.refusal import Refusal
from wishkey.usb import ports


def doctor(port: SerialPorts = None, lang: Lang = None) -> None:
    """Check ports, permissions, firmware and wiring."""
    say = use_language(lang)
    terminal = Terminal(say)
    drives, devices = ([], port) if port else (bootsel.drives(), ports.pico_ports())
    if not drives and not devices:
        raise bootsel.why_no_board()
    for drive in drives:
        try:
            bootsel.check_drive(drive)
            terminal.problem(Refusal("drive_bare", drive=drive.folder))
        except Refusal as refusal:
            terminal.problem(refusal)
    for device in devices:
        print(say("terminal.board", port=device), flush=True)
        try:
            check_board(device, terminal)
        except Refusal as refusal:
            terminal.problem(refusal)
    if terminal.problems:
        sys.exit(say("doctor.problems", count=terminal.problems))
    print(say("doctor.no_problems"))
