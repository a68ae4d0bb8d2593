"""Pairing one plugged-in key, and rolling it back if that fails."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field

from shared_rules import datagrams, wire
from wishkey.boards import wifi
from wishkey.boards.board_info import BoardInfo, check_firmware, version_text
from wishkey.boards.flash import install_micropython
from wishkey.boards.flash.flashing import Options, flash, open_board
from wishkey.boards.images import BOARDS
from wishkey.boards.pair.laptop_radio import LaptopRadio
from wishkey.boards.pair.wait_for_wifi import wait_for_wifi
from wishkey.boards.remote import Remote
from wishkey.boards.serial_status import restart_key
from wishkey.boards.ui import NO, YES, SetupUI, confirm
from wishkey.boards.wifi import Login
from wishkey.link.switchboard import new_key_id
from wishkey.refusal import Refusal
from wishkey.store.pairings import Pairing

OLDEST_FOR_WIFI = (1, 26)  # before it, a MicroPython socket queues one datagram, not four


class NoRadio(Refusal):
    """Nothing is wrong with the key: it is one for a cable."""


@dataclass
class KeyToPair:
    """A key with a radio, this firmware and an id. It is stopped until paired or aborted."""

    remote: Remote
    key_id: str
    former_file: str | None = field(repr=False)
    former_pairing: Pairing | None
    is_changed: bool = False
    # The same for every try, so that the key can only ever hold this or its former one.
    secret: bytes = field(default_factory=lambda: secrets.token_bytes(datagrams.SECRET), repr=False)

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

    def pair(self, login: Login, ui: SetupUI, laptop: LaptopRadio) -> None:
        ui.reserve_port(self.port)
        ui.step("pair.writing", port=self.port)
        pairing = Pairing(self.key_id, self.secret, login.network)
        laptop.propose(pairing)  # first, so that no key holds a password unknown to the laptop
        self.is_changed = True
        self._write(wifi.file_text(login, pairing.secret, self.former_file))
        self.remote = Remote(restart_key(self.remote, ui))
        wait_for_wifi(self.port, pairing, ui, laptop)

    def abort(self, ui: SetupUI, laptop: LaptopRadio) -> None:
        """Give up: take the new password off the key or say that it is there, and restart it."""
        try:
            if self.is_changed:
                self._undo(ui, laptop)
        except Refusal as refusal:
            ui.problem(refusal)
        self.remote.restart()

    def _undo(self, ui: SetupUI, laptop: LaptopRadio) -> None:
        try:
            if self.former_file is None:
                self.remote.call("radio.erase", wifi.FILES)
            else:
                self._write(self.former_file)
        except Refusal:
            raise Refusal("pair_password_left", port=self.port) from None
        ui.success("pair.erased" if self.former_file is None else "pair.as_before", port=self.port)
        if self.former_pairing:
            laptop.keep(self.former_pairing)
            laptop.withdraw(self.key_id)
        else:
            laptop.forget(self.key_id)

    def _write(self, text: str) -> None:
        self.remote.call("storage.write_atomically", wifi.FILE, text, is_secret=True)


def prepare(
    port: str, ui: SetupUI, laptop: LaptopRadio, options: Options, taken_ids: Collection[str]
) -> KeyToPair:
    """Offer a board what it lacks for pairing, or refuse it and leave it running."""
    remote, info = open_board(port, ui)
    with remote.restart_on_error():
        if to_flash := _offer_updates(remote, info, ui):
            remote.port = flash(to_flash, ui, options)
        seen = remote.call("radio.read_pairing", wifi.FILE, is_secret=True)
        if not seen["has_radio"]:
            raise NoRadio("pair_no_radio", port=remote.port)
        key_id = wire.usable_id(seen["id"])
        if not key_id or key_id in taken_ids:  # the latter has another key's settings
            key_id = new_key_id()
            remote.call("storage.change_settings", {"id": key_id})
        if (proposed := laptop.proposed(key_id)) and proposed.secret.hex() in (
            seen["pairing"] or ""
        ):
            laptop.keep(proposed)  # an earlier pairing was cut short after its file was written
        return KeyToPair(remote, key_id, seen["pairing"], laptop.pairings().get(key_id))


def _offer_updates(remote: Remote, info: BoardInfo, ui: SetupUI) -> str | None:
    """Ask about MicroPython and the firmware. Return the port to flash, if there is need."""
    if info.image_for and not BOARDS[info.image_for].has_radio:
        if not confirm(ui, "is_w", NO, port=remote.port):
            raise NoRadio("pair_plain_image", port=remote.port, board=_with_radio(info))
        return install_micropython.replace(remote, info, _with_radio(info), ui)
    if info.version < OLDEST_FOR_WIFI:
        versions = {"version": version_text(info.version), "oldest": version_text(OLDEST_FOR_WIFI)}
        if not (
            info.image_for and confirm(ui, "micropython_first", YES, port=remote.port, **versions)
        ):
            raise Refusal("pair_old_micropython", port=remote.port, **versions)
        return install_micropython.replace(remote, info, info.image_for, ui)
    try:
        check_firmware(remote.port, info)
    except Refusal:
        if not confirm(ui, "update_first", YES, port=remote.port):
            raise
        return remote.port
    return None


def _with_radio(info: BoardInfo) -> str:
    return next(key for key, board in BOARDS.items() if board.chip == info.chip and board.has_radio)
