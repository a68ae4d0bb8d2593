"""The one loop that joins the key to its dial, switch, screen, USB line, radio and flash."""

import io
import json
import os
import sys
from time import sleep_ms, ticks_ms  # type: ignore[attr-defined]

from scorekey import settings as settings_file
from scorekey.drivers.button import Button
from scorekey.drivers.controls import Controls
from scorekey.drivers.dial import Dial
from scorekey.drivers.display import Display
from scorekey.drivers.usb import Usb
from scorekey.key import Key
from shared_rules import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scorekey.wireless import Wireless

# Written by `wishkey flash`: the build and its languages, and each language's words.
ABOUT_FILE = "scorekey/about.json"
WORDS_FILE = "scorekey/words-{}.json"

_NAP_MS = 5  # between two passes of an idle key; the player or the laptop ends it within one
_RESTART_MS = 250


def run() -> None:
    """Be a key until Ctrl-C, which is not an Exception and so always gets through."""
    settings = settings_file.load()
    wireless, crash = find_wireless(settings), ""
    while True:
        try:
            _be_a_key(settings, crash, wireless if wireless and wireless.pairing else None)
        except Exception as error:
            before, crash = crash, _describe(error)
            # A key that fails the same way twice may never get as far as its own status line.
            _pause({"id": settings["id"], "crash": crash} if crash == before else None)


def find_wireless(settings: "dict[str, Any]") -> "Wireless | None":
    """Load the radio's code, but only on a paired key that has a radio."""
    try:
        os.stat(settings_file.PAIRING_FILE)
        import network  # noqa: F401

        from scorekey.wireless import Wireless

        return Wireless(settings["pins"])
    except Exception:  # whatever is missing or damaged, the cable still works
        return None


def _be_a_key(settings: "dict[str, Any]", crash: str, wireless: "Wireless | None") -> None:
    board = Board(settings, crash, wireless)
    while True:
        board.poll()


def _pause(status: "dict[str, Any] | None") -> None:
    usb = Usb()
    usb.unsent = b"\n"  # end the line that the crash may have cut short
    if status:
        usb.unsent += wire.encode(wire.TO_LAPTOP, status)
    for _ in range(_RESTART_MS // _NAP_MS):
        usb.flush_some()
        usb.read()  # a Ctrl-C behind a full buffer would go unseen
        sleep_ms(_NAP_MS)


class Board:
    def __init__(
        self, settings: "dict[str, Any]", crash: str = "", wireless: "Wireless | None" = None
    ) -> None:
        now, pins, about = ticks_ms(), settings["pins"], _read(ABOUT_FILE)
        dial = Dial(
            pins["dial_a"], pins["dial_b"], settings["steps_per_click"], settings["rest_level"]
        )
        self.controls = Controls(dial, Button(pins["switch"]), settings["reversed"])
        self.display = Display(
            pins["sda"], pins["scl"], settings["screen"], settings["upside_down"], now
        )
        self.usb, self.wireless = Usb(), wireless
        new_key = wireless.new_key if wireless else Key
        self.key: Key = new_key(settings, about["languages"], _read_words, about["build"], now)
        if crash:
            self.key.report_crash(crash, now)

    def poll(self) -> None:
        """Do what is most urgent: the player first, then the laptop, then work done ahead."""
        key, usb, display, wireless = self.key, self.usb, self.display, self.wireless
        now = ticks_ms()
        self.controls.poll(key, now)
        if wireless and key.is_dim(now):
            display.switch_off()
        else:
            display.show(key.frame(), key.is_dim(now), now)
        key.has_screen = not display.is_missing
        if received := usb.read():
            key.receive(received, now)
            return  # to show it, or to read the rest
        if wireless and wireless.carrier.receive(now):
            return
        key.tick(now)
        is_still = self.controls.are_still(now)
        if is_still and key.settings_to_save(now):
            self._save()
        # Starting the radio blocks, so it waits for the first picture and for a hand at rest.
        if wireless and wireless.work(
            now, is_still and bool(display.address or display.is_missing)
        ):
            return
        if not usb.unsent:
            usb.unsent = wireless.carrier.line_for_cable() if wireless else key.status_line(now)
        waiting = len(usb.unsent)
        if waiting:
            usb.flush_some()
        if len(usb.unsent) == waiting and not key.draw_ahead():
            self._nap()

    def _nap(self) -> None:
        for _ in range(_NAP_MS):
            sleep_ms(1)
            if self.controls.have_news() or self.usb.has_news():
                return
            if self.wireless and self.wireless.carrier.has_news():
                return

    def _save(self) -> None:
        try:
            settings_file.save(self.key.settings)
        except OSError:  # a full or worn flash must not stop the game
            pass


def _read(path: str) -> "Any":
    with open(path, "rb") as file:
        return json.load(file)


def _read_words(language: str) -> dict[str, str]:
    words: dict[str, str] = _read(WORDS_FILE.format(language))
    return words


def _describe(error: Exception) -> str:
    """Return where an error happened and its kind, without its text, which might hold a wish."""
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    places = [line.strip() for line in text.getvalue().split("\n") if line.startswith("  File")]
    return f"{type(error).__name__}: {places[-1] if places else '?'}"
