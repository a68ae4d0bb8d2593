"""The one loop that joins the key to its dial, switch, screen, USB line and flash."""

import io
import json
import sys
from time import sleep_ms, ticks_ms  # type: ignore[attr-defined]

from scorekey import settings as settings_file
from scorekey.button import Button
from scorekey.controls import Controls
from scorekey.dial import Dial
from scorekey.display import Display
from scorekey.key import Key
from scorekey.usb import Usb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Written by `wishkey flash`: the build and its languages, and each language's words.
ABOUT_FILE = "scorekey/about.json"
WORDS_FILE = "scorekey/words-{}.json"


def run() -> None:
    """Be a key until Ctrl-C, which is not an Exception and so always gets through."""
    settings = settings_file.load()
    crash = ""
    while True:
        try:
            board = Board(settings, crash)
            while True:
                board.poll()
        except Exception as error:
            crash = _describe(error)
            sleep_ms(250)


class Board:
    def __init__(self, settings: "dict[str, Any]", crash: str = "") -> None:
        now, pins, about = ticks_ms(), settings["pins"], _read(ABOUT_FILE)
        dial = Dial(
            pins["dial_a"], pins["dial_b"], settings["steps_per_click"], settings["rest_level"]
        )
        self.controls = Controls(dial, Button(pins["switch"]), settings["reversed"])
        self.display = Display(
            pins["sda"], pins["scl"], settings["screen"], settings["upside_down"], now
        )
        self.usb = Usb()
        self.key = Key(settings, about["languages"], _read_words, about["build"], now)
        if crash:
            self.usb.unsent = b"\n"  # end the line that the crash may have cut short
            self.key.report_crash(crash, now)

    def poll(self) -> None:
        """Do what is most urgent: the player first, then the laptop, then work done ahead."""
        key, usb, now = self.key, self.usb, ticks_ms()
        self.controls.poll(key, now)
        self.display.show(key.frame(), key.is_dim(now), now)
        key.has_screen = self.display.address != 0
        received = usb.read()
        if received:
            key.receive(received, now)
        key.tick(now)
        if key.settings_to_save(now):
            self._save()
        if not usb.unsent:
            usb.unsent = key.status_line(now)
        waiting = len(usb.unsent)
        if waiting:
            usb.flush_some()
        if not received and len(usb.unsent) == waiting and not key.draw_ahead():
            sleep_ms(1)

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
