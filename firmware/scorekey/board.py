"""The one loop that joins the key to its dial, switch, screen, USB line, radio and flash."""

import gc
import io
import os
import sys
from time import sleep_ms, ticks_ms  # type: ignore[attr-defined]

from scorekey import about, chip
from scorekey import settings as settings_file
from scorekey.drivers.controls import Controls
from scorekey.key import Key
from shared_rules import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scorekey.wireless import Wireless


def _module(name: str) -> "Any":
    """Import a part that only some models have. A key is flashed with its own parts alone."""
    return __import__("scorekey." + name, None, None, ("",))


_display = about.read()["model"]["display"]
Display = _module("drivers." + _display).Display
Painter = _module("drawing." + _display + ".painter").Painter
Dial, Button = chip.part("dial").Dial, chip.part("button").Button
Console, _nap_lightly = chip.part("console").Console, chip.part().nap_lightly

_NAP_MS = 5  # between two passes of an idle key; the player or the laptop ends it early
_RESTART_MS = 250
# Garbage, roughly. Left to MicroPython, a collection would come in the middle of an answer.
_LINE_KB, _PICTURE_KB, _SOME_KB, _NEARLY_KB, _MUCH_KB = 1, 4, 8, 40, 56


def run() -> None:
    """Run the key until Ctrl-C, which is not an Exception and so always gets through."""
    settings = settings_file.load()
    wireless, crash = find_wireless(settings), ""
    while True:
        try:
            _run_key(settings, crash, wireless if wireless and wireless.pairing else None)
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


def _run_key(settings: "dict[str, Any]", crash: str, wireless: "Wireless | None") -> None:
    board = Board(settings, crash, wireless)
    while True:
        board.poll()


def _pause(status: "dict[str, Any] | None") -> None:
    usb = Console()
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
        now, pins, flashed = ticks_ms(), settings["pins"], about.read()
        dial = Dial(
            pins["dial_a"], pins["dial_b"], settings["steps_per_click"], settings["rest_level"]
        )
        self.controls = Controls(dial, Button(pins["switch"]), settings["reversed"])
        self.display = Display(settings, now)
        self.usb, self.wireless = Console(self.controls.are_still), wireless
        has_buzzer = "buzzer" in flashed["model"]["pins"]
        self.buzzer = _module("drivers.buzzer").Buzzer(pins["buzzer"]) if has_buzzer else None
        new_key = wireless.new_key if wireless else Key
        self.key: Key = new_key(
            settings, flashed["languages"], about.WordTable, flashed["build"], Painter(), now
        )
        self._garbage_kb = 0
        if crash:
            self.key.report_crash(crash, now)

    def poll(self) -> None:
        """Do what is most urgent: the player first, then the laptop, then work done ahead."""
        # With more variables, this call would take heap, and make each allocation in it slow.
        now = ticks_ms()
        if self.controls.poll(self.key, now):
            self._show_turn(now)
        self._show(now)
        if self.buzzer:
            self.buzzer.poll(self.key, now)
        if self.display.draw_more():
            self._garbage_kb += _LINE_KB
        elif not (self._receive(now) or self._housekeeping(now) or self._send(now)):
            self._do_idle_work()

    def _show_turn(self, now_ms: int) -> None:
        """Show a click, and collect if it is nearly time: the next click is never further off."""
        self._show(now_ms)
        if self._garbage_kb >= _NEARLY_KB and not self.display.draw_more():
            self._collect()

    def _show(self, now_ms: int) -> None:
        is_dim = self.key.is_dim(now_ms)
        if self.wireless and is_dim:
            self.display.switch_off()
        else:
            self.display.show(self.key.frame(), is_dim, now_ms)
        self.key.has_screen = not self.display.is_missing

    def _receive(self, now_ms: int) -> bool:
        if self.usb.has_input() and (received := self.usb.read(self.controls.have_input)):
            self.key.receive(received, now_ms)
            return True
        return bool(self.wireless and self.wireless.carrier.receive(now_ms))

    def _housekeeping(self, now_ms: int) -> bool:
        self.key.tick(now_ms)
        is_still = self.controls.are_still(now_ms)
        if is_still and self.key.settings_to_save(now_ms):
            try:
                settings_file.save(self.key.settings)
            except OSError:  # a full or worn flash must not stop the game
                pass
        if not self.wireless:
            return False
        # Starting the radio blocks, so it waits for the first picture and for an idle dial.
        if self.wireless.work(now_ms, is_still and self.display.has_started()):
            self._garbage_kb += _LINE_KB
        # Before the cable: with each line to send twice, a fast hand would leave no time after it.
        elif self.key.draw_ahead():
            self._garbage_kb += _PICTURE_KB
        else:
            return False
        return True

    def _send(self, now_ms: int) -> bool:
        usb, wireless = self.usb, self.wireless
        if not usb.unsent:
            line = wireless.carrier.line_for_cable() if wireless else self.key.status_line(now_ms)
            if not line or (wireless and not usb.may_have_laptop()):
                return False
            usb.unsent = line
            self._garbage_kb += _LINE_KB
        has_sent = self._flush_some()
        while self.key.move and self._flush_some() and not self.controls.have_input():
            pass  # a move goes out in one pass, as the player is waiting for its answer
        return has_sent

    def _flush_some(self) -> bool:
        waiting = len(self.usb.unsent)
        self.usb.flush_some()
        return len(self.usb.unsent) < waiting

    def _do_idle_work(self) -> None:
        if self.key.draw_ahead():
            self._garbage_kb += _PICTURE_KB
        elif self._is_time_to_collect():
            self._collect()
        elif not self.controls.is_coming_up():
            self._idle_sleep()

    def _is_time_to_collect(self) -> bool:
        if self.controls.is_down():  # nothing is due until the switch is released
            return self._garbage_kb >= _SOME_KB
        return self._garbage_kb >= _MUCH_KB and not (self.key.move or self.controls.have_input())

    def _collect(self) -> None:
        self._garbage_kb = 0
        gc.collect()

    def _idle_sleep(self) -> None:
        is_still = self.controls.are_still(ticks_ms())
        for _ in range(_NAP_MS):
            if is_still:
                sleep_ms(1)  # a light nap often ends for nothing, which would drain the cells
            else:
                _nap_lightly()
            if self.controls.have_input() or self.usb.has_input():
                return
            if self.wireless and self.wireless.carrier.has_input():
                return


def _describe(error: Exception) -> str:
    """Return where an error happened and its kind, without its text, which might hold a wish."""
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    places = [line.strip() for line in text.getvalue().split("\n") if line.startswith("  File")]
    return f"{type(error).__name__}: {places[-1] if places else '?'}"
