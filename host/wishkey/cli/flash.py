"""`wishkey flash`: make keys of the attached boards."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wishkey.boards import bootsel
from wishkey.boards.bootsel import Drive
from wishkey.boards.flash import flashing, install_firmware
from wishkey.boards.images import BOARDS, read_image
from wishkey.cli.options import Lang, use_language
from wishkey.cli.terminal import Terminal
from wishkey.refusal import Refusal


def flash(
    port: Annotated[
        list[str] | None,
        typer.Option(metavar="DEV", help="Only this serial port, or BOOTSEL drive. Repeatable."),
    ] = None,
    board: Annotated[
        str | None, typer.Option(metavar="|".join(BOARDS), help="Which Pico it is.")
    ] = None,
    uf2: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The MicroPython image for a board in BOOTSEL mode."),
    ] = None,
    to: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the files to a folder instead.")
    ] = None,
    lang: Lang = None,
) -> None:
    """Install the key's firmware on every attached board."""
    say = use_language(lang)
    terminal = Terminal(say)
    if to:
        if port or uf2 or board:
            raise Refusal("folder_and_board")
        _flash_folder(to, terminal, {"language": say.language} if lang else {})
        print(say("terminal.written", folder=to))
        return
    if board is not None and board.lower() not in BOARDS:
        raise Refusal("unknown_board", board=board, known=", ".join(BOARDS))
    image = read_image(uf2) if uf2 else None
    options = flashing.Options(say.language, lang is not None, board and board.lower(), image)
    named = [bootsel.drive_at(Path(name)) or name for name in dict.fromkeys(port or [])]
    boards, ready = named or bootsel.attached_boards(), 0
    for one in boards:
        print(say("terminal.board", port=one.folder if isinstance(one, Drive) else one), flush=True)
        try:
            flashing.flash(one, terminal, options)
            ready += 1
        except Refusal as refusal:  # one bad cable should not hold up the other keys
            print(terminal.explain(refusal), file=sys.stderr)
    if ready:
        print(say("terminal.done", count=ready))
    if ready < len(boards):
        raise typer.Exit(1)


def _flash_folder(folder: Path, terminal: Terminal, settings: dict[str, str]) -> None:
    try:
        if install_firmware.holds_foreign_main(folder):
            names = [path.name for path in folder.iterdir()]
            flashing.confirm_replacing_main(str(folder), names, terminal)
        install_firmware.write_folder(folder, settings)
    except OSError:
        raise Refusal("folder_unwritable", folder=folder) from None
