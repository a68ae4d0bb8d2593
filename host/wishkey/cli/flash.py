"""`wishkey flash`: make keys of the attached boards."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from scorekey import settings
from wishkey.boards import bootsel, installing
from wishkey.boards.bootsel import Drive
from wishkey.boards.images import Image, official_image, read_image
from wishkey.boards.listening import check_port
from wishkey.boards.remote import Remote
from wishkey.boards.survey import Survey, survey
from wishkey.catalogue import DEFAULT, Catalogue
from wishkey.cli.options import Lang, speak
from wishkey.link import ports
from wishkey.refusal import Refusal
from wishkey.store.home import home


def flash(
    port: Annotated[
        list[str] | None,
        typer.Option(metavar="DEV", help="Only this serial port, or BOOTSEL drive. Repeatable."),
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
    say = speak(lang)
    if to:
        if port or uf2:
            raise Refusal("folder_and_board")
        _flash_folder(to, say, chosen=lang is not None)
        return
    image = read_image(uf2) if uf2 else None
    boards, ready = _boards(port or []), 0
    for board in boards:
        try:
            device = _give_micropython(board, image, say) if isinstance(board, Drive) else board
            _flash_board(device, say, chosen=lang is not None)
            ready += 1
        except Refusal as refusal:  # one bad cable should not hold up the other keys
            print(say.explain(refusal), file=sys.stderr)
    if ready:
        print(say("flash.done", count=ready))
    if ready < len(boards):
        raise typer.Exit(1)


def _boards(named: Sequence[str]) -> list[Drive | str]:
    if named:
        return [bootsel.drive_at(Path(name)) or name for name in dict.fromkeys(named)]
    boards: list[Drive | str] = [*bootsel.drives(), *ports.pico_ports()]
    if not boards:
        raise bootsel.why_no_board()
    return boards


def _give_micropython(drive: Drive, image: Image | None, say: Catalogue) -> str:
    print(say("flash.micropython", drive=drive.folder), flush=True)
    return bootsel.install_image(drive, image or official_image(drive.chip, home()))


def _flash_board(port: str, say: Catalogue, chosen: bool) -> None:
    """Unless the language was `chosen`, only a new key is given it."""
    check_port(port)
    print(say("flash.looking", port=port), flush=True)
    remote = Remote(port)
    found = survey(remote)
    if found.has_foreign_main and not _may_replace(port, list(found.hashes), say):
        remote.restart()
        raise Refusal("main_kept", place=port)
    _install(remote, found, say)
    if chosen or (settings.FILE not in found.hashes and say.language != DEFAULT):
        remote.call("storage.change_settings", {"language": say.language})
    print(say("flash.restarting", port=port), flush=True)
    print(say("flash.ready", port=installing.start(remote)), flush=True)


def _install(remote: Remote, found: Survey, say: Catalogue) -> None:
    from rich.progress import Progress  # slow to import

    with ExitStack() as stack:
        bar = Progress()
        task = bar.add_task(say("flash.copying", port=remote.port))

        def show(done: int, total: int) -> None:
            if not done:  # a key that is up to date gets no bar
                stack.enter_context(bar)
            bar.update(task, completed=done, total=total)

        installing.install(remote, found, show)


def _flash_folder(folder: Path, say: Catalogue, chosen: bool) -> None:
    try:
        if installing.holds_foreign_main(folder):
            names = [path.name for path in folder.iterdir()]
            if not _may_replace(str(folder), names, say):
                raise Refusal("main_kept", place=folder)
        installing.write_folder(folder, {"language": say.language} if chosen else {})
    except OSError:
        raise Refusal("folder_unwritable", folder=folder) from None
    print(say("flash.written", folder=folder))


def _may_replace(place: str, names: list[str], say: Catalogue) -> bool:
    try:
        answer = input(say("flash.replace", place=place, name=installing.spare_name(names)))
    except EOFError:
        print()
        return False
    return answer.strip().lower() in say("flash.yes").split()
