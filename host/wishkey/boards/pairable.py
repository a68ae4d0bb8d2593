"""One plugged-in key on its way to being paired, and the way back to how it was found."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field

from shared_rules import datagrams, wire
from wishkey.boards import installing, micropython, wifi
from wishkey.boards.examining import check_firmware
from wishkey.boards.flashing import Options, flash, look
from wishkey.boards.front import NO, YES, Front, Question
from wishkey.boards.images import BOARDS
from wishkey.boards.joining import await_joining
from wishkey.boards.laptop_radio import LaptopRadio
from wishkey.boards.remote import Remote
from wishkey.boards.survey import Survey
from wishkey.boards.wifi import Login
from wishkey.link.switchboard import new_key_id
from wishkey.refusal import Refusal
from wishkey.store.pairings import Pairing


class NoRadio(Refusal):
    """Nothing is wrong with the key: it is one for a cable."""


@dataclass
class Pairable:
    """A key with a radio, this firmware and an id. It is stopped until it is paired or left."""

    remote: Remote
    key_id: str
    former_file: str | None = field(repr=False)
    former_pairing: Pairing | None
    is_changed: bool = False

    @property
    def port(self) -> str:
        return self.remote.port

    def scan(self) -> list[str]:
        """Return the networks that it can see, leaving out those that hide their name."""
        names = []
        for name in dict.fromkeys(self.remote.call("radio.scan")):
            try:
                names.append(bytes.fromhex(name).decode())
            except UnicodeDecodeError:
                continue  # the key's file could not hold it
        return [name for name in names if name.strip("\0")]

    def pair(self, login: Login, front: Front, laptop: LaptopRadio) -> None:
        front.borrow(self.port)
        front.tell("pair.writing", port=self.port)
        pairing = Pairing(self.key_id, secrets.token_bytes(datagrams.SECRET), login.network)
        laptop.keep(pairing)  # first, so that no key holds a password unknown to the laptop
        self.is_changed = True
        self._write(wifi.file_text(login, pairing.secret, self.former_file))
        self.remote = Remote(installing.start(self.remote, front))
        await_joining(self.port, pairing, front, laptop)

    def leave(self, front: Front, laptop: LaptopRadio) -> None:
        """Give up: take the new password off the key or say that it is there, and restart it."""
        try:
            if self.is_changed:
                self._undo(front, laptop)
        except Refusal as refusal:
            front.problem(refusal)
        self.remote.restart()

    def _undo(self, front: Front, laptop: LaptopRadio) -> None:
        try:
            if self.former_file is None:
                self.remote.call("radio.erase", wifi.FILES)
            else:
                self._write(self.former_file)
        except Refusal:
            raise Refusal("pair_password_left", port=self.port) from None
        front.well("pair.erased" if self.former_file is None else "pair.as_before", port=self.port)
        if self.former_pairing:
            laptop.keep(self.former_pairing)
        else:
            laptop.forget(self.key_id)

    def _write(self, text: str) -> None:
        self.remote.call("storage.write_whole", wifi.FILE, text, is_secret=True)


def prepare(
    port: str, front: Front, laptop: LaptopRadio, options: Options, taken_ids: Collection[str]
) -> Pairable:
    """Offer a board what it lacks for pairing, or refuse it and leave it running."""
    remote, found = look(port, front)
    with remote.restarting_if_left():
        if mended := _mend(remote, found, front):
            remote.port = flash(mended, front, options)
        seen = remote.call("radio.look", wifi.FILE, is_secret=True)
        if not seen["has_radio"]:
            raise NoRadio("pair_no_radio", port=remote.port)
        key_id = wire.usable_id(seen["id"])
        if not key_id or key_id in taken_ids:  # the latter has another key's settings
            key_id = new_key_id()
            remote.call("storage.change_settings", {"id": key_id})
        return Pairable(remote, key_id, seen["pairing"], laptop.pairings().get(key_id))


def _mend(remote: Remote, found: Survey, front: Front) -> str | None:
    """Ask about MicroPython and the firmware. Return the port to flash, if there is need."""
    fields = {"port": remote.port}
    if found.image_for and not BOARDS[found.image_for].has_radio:
        if front.ask(Question("is_w", (YES, NO), NO, fields)) != YES:
            raise NoRadio("pair_plain_image", **fields, board=_with_radio(found))
        return micropython.replace(remote, found, _with_radio(found), front)
    try:
        check_firmware(remote.port, found)
    except Refusal:
        if front.ask(Question("update_first", (YES, NO), YES, fields)) != YES:
            raise
        return remote.port
    return None


def _with_radio(found: Survey) -> str:
    return next(
        key for key, board in BOARDS.items() if board.chip == found.chip and board.has_radio
    )
