"""`wishkey doctor`: say what is wrong with each key, and teach it its own wiring."""

import sys
from collections.abc import Sequence

from wishkey.boards import bootsel, finding
from wishkey.boards.check.doctor import check_board
from wishkey.cli.options import Lang, SerialPorts, use_language
from wishkey.cli.terminal import Terminal
from wishkey.refusal import Refusal


def doctor(port: SerialPorts = None, lang: Lang = None) -> None:
    """Check ports, permissions, firmware and wiring."""
    say = use_language(lang)
    terminal = Terminal(say)
    boards: Sequence[bootsel.Drive | str] = port or [*bootsel.drives(), *finding.key_ports()]
    if not boards:
        raise finding.why_no_key()
    for board in boards:
        try:
            if isinstance(board, bootsel.Drive):
                bootsel.check_drive(board)
                raise Refusal("drive_bare", drive=board.folder)
            print(say("terminal.board", port=board), flush=True)
            check_board(board, terminal)
        except Refusal as refusal:
            terminal.problem(refusal)
    if terminal.problems:
        sys.exit(say("doctor.problems", count=terminal.problems))
    print(say("doctor.no_problems"))
