"""Making a key of a board: MicroPython if it needs it, then the firmware."""

import json
from dataclasses import dataclass

from scorekey import settings
from wishkey.boards import installing, micropython, saved_files
from wishkey.boards.bootsel import Drive
from wishkey.boards.files import FOLDERS
from wishkey.boards.front import NO, YES, Front, Question
from wishkey.boards.images import Image
from wishkey.boards.listening import check_port
from wishkey.boards.remote import Remote
from wishkey.boards.survey import Survey, check_version, survey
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


def flash(board: Drive | str, front: Front, options: Options) -> str:
    """Return the port on which the finished key has been heard."""
    if isinstance(board, Drive):
        port = micropython.give_to_drive(board, front, options.board, options.image)
        remote, found = look(port, front)
    else:
        remote, found = look(board, front)
        with remote.restarting_if_left():
            if other := micropython.offer(found, front, options.board, options.offers_micropython):
                remote, found = look(micropython.replace(remote, found, other, front), front)
    with remote.restarting_if_left():
        check_version(remote.port, found)
        if found.has_foreign_main:
            agree_to_replace(remote.port, list(found.hashes), front)
        _install(remote, found, front, options)
    front.tell("flash.restarting", port=remote.port)
    port = installing.start(remote, front)
    front.well("flash.ready", port=port)
    return port


def agree_to_replace(place: str, names: list[str], front: Front) -> None:
    fields = {"place": place, "name": installing.spare_name(names)}
    if front.ask(Question("replace", (YES, NO), NO, fields)) != YES:
        raise Refusal("main_kept", place=place)


def look(port: str, front: Front) -> tuple[Remote, Survey]:
    """Survey a board, which first gets back any files that are being kept for it."""
    front.borrow(port)
    check_port(port)
    front.tell("flash.looking", port=port)
    remote = Remote(port)
    with remote.restarting_if_left():
        found = survey(remote)
        if saved_files.archive_of(found.serial).exists():
            saved_files.put_back(remote, found.serial, front)
            found = survey(remote)
    return remote, found


def _install(remote: Remote, found: Survey, front: Front, options: Options) -> None:
    has_settings = settings.FILE in found.hashes
    if not has_settings and f"{FOLDERS[0]}/" not in found.hashes:
        # Before all else, or an install that was cut short would look like an older key.
        first = {"screen": RECOMMENDED_SCREEN, "language": options.language}
        text = json.dumps({"version": settings.VERSION, **first})
        remote.call("storage.write_whole", settings.FILE, text)
        has_settings = True
    installing.install(remote, found, front.progress)
    if options.sets_language or (not has_settings and options.language != DEFAULT):
        remote.call("storage.change_settings", {"language": options.language})
