"""`wishkey flash`: make keys of the attached boards."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wishkey.boards import bootsel, finding
from wishkey.boards.bootsel import Drive
from wishkey.boards.flash import flashing, install_firmware
from wishkey.boards.flash.choose_model import LeftAlone
from wishkey.boards.images import BOARDS, read_image
from wishkey.boards.models import MODELS, PICO
from wishkey.cli.options import Lang, use_language
from wishkey.cli.terminal import Terminal
from wishkey.refusal import Refusal

_NAMES = [*BOARDS, *(name for name in MODELS if name not in BOARDS)]


def flash(
    port: Annotated[
        list[str] | None,
        typer.Option(metavar="DEV", help="Only this serial port, or BOOTSEL drive. Repeatable."),
    ] = None,
    board: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"Which it is: {', '.join(_NAMES)}.")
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
    name = board.lower() if board else board
    if name is not None and name not in _NAMES:
        raise Refusal("unknown_board", board=board, known=", ".join(_NAMES))
    pico, model = name if name in BOARDS else None, name if name in MODELS else None
    if to:
        if port or uf2 or (name and not model):
            raise Refusal("folder_and_board")
        _flash_folder(to, terminal, model, {"language": say.language} if lang else {})
        print(say("terminal.written", folder=to))
        return
    image = read_image(uf2) if uf2 else None
    options = flashing.Options(
        say.language, lang is not None, pico, image, model=model, is_chosen=bool(port)
    )
    named = [bootsel.drive_at(Path(one)) or one for one in dict.fromkeys(port or [])]
    boards = named or finding.boards_to_flash(MODELS.get(name, PICO)["chip"] if name else None)
    if not boards:
        raise finding.why_no_board()
    ready, has_failed = 0, False
    for one in boards:
        print(say("terminal.board", port=one.folder if isinstance(one, Drive) else one), flush=True)
        try:
            flashing.flash(one, terminal, options)
            ready += 1
        except Refusal as refusal:  # one bad cable should not hold up the other keys
            print(terminal.explain(refusal), file=sys.stderr)
            has_failed |= bool(named) or not isinstance(refusal, LeftAlone)
    if ready:
        print(say("terminal.done", count=ready))
    if has_failed or not ready:
        raise typer.Exit(1)


def _flash_folder(
    folder: Path, terminal: Terminal, model: str | None, settings: dict[str, str]
) -> None:
    try:
        if install_firmware.holds_foreign_main(folder):
            names = [path.name for path in folder.iterdir()]
            flashing.confirm_replacing_main(str(folder), names, terminal)
        install_firmware.write_folder(folder, model, settings)
    except OSError:
        raise Refusal("folder_unwritable", folder=folder) from None
