"""A paired key: it says how its radio and cells are doing, and sleeps when it is left alone."""

from scorekey.clock import elapsed
from scorekey.key import HINT_MS, Key
from scorekey.questions import alone, steps
from scorekey.radio.joining import JOINING, LINKED
from shared_rules import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scorekey.questions.dialogue import Script

WEAK_DBM = -80
WAKING_MS = 700  # a push that twists the dial awake is over by then, even as a hold
CABLE_WINS_MS = 1500  # after its last line: a laptop answers each heartbeat there
NOTICE_MS = 2 * HINT_MS  # for which a warning stands in the counter's place
REMIND_MS = 6 * HINT_MS  # between two warnings in a question's title

WEAK, LOW_BATTERY = "weak", "battery"
_FORGET = "forget"  # not a setting: unpair


class WirelessKey(Key):
    """A warning is only ever a picture: every gesture goes to what would be there without it."""

    has_low_battery = False
    is_paired = True
    wants_unpairing = False
    is_asleep = False  # as its last status line said

    _radio: "dict[str, Any] | None" = None
    _troubles: "tuple[str, ...]" = ()
    _dismissed: "tuple[str, ...]" = ()
    _warning = ""  # the trouble that is on the screen
    _was_touched = False
    _woke_at: "int | None" = None
    _cabled_at: "int | None" = None  # when the cable last brought a line
    _is_cabled = False  # as its last status line said
    _view_came_by_cable = False

    # Gestures

    def press(self, now_ms: int) -> None:
        if self._is_waking(now_ms):
            self._touch(now_ms)
        else:
            super().press(now_ms)

    def hold(self, now_ms: int) -> None:
        if self._is_waking(now_ms):
            self._touch(now_ms)
        else:
            super().hold(now_ms)

    # The wire

    def receive(self, data: bytes, now_ms: int) -> None:
        held = self.view
        super().receive(data, now_ms)
        if self.view is not held:
            self._view_came_by_cable = True

    def receive_by_radio(self, line: bytes, now_ms: int) -> None:
        """Take a whole line, past whatever the cable has half delivered."""
        if self._cable_wins(now_ms):
            return
        held = self.view
        if message := wire.decode(wire.TO_KEY, line):
            super()._consider(message, now_ms)
        if self.view is not held:
            self._view_came_by_cable = False

    def status_line(self, now_ms: int) -> bytes:
        is_cabled = self._cable_wins(now_ms)
        is_asleep = self.is_dim(now_ms) and not (is_cabled or self.move)
        if is_cabled != self._is_cabled or is_asleep != self.is_asleep:
            self._is_cabled, self.is_asleep, self._has_news = is_cabled, is_asleep, True
        return super().status_line(now_ms)

    def note_radio(
        self, state: str, network: str, own: "tuple[str, int] | None", signal: "int | None"
    ) -> None:
        radio: dict[str, Any] = {"state": state, "network": network}
        if own:
            radio["address"] = f"{own[0]}:{own[1]}"
        if signal is not None:
            radio["signal"] = signal
        self._radio, self._has_news = radio, True
        troubles = [] if state in (JOINING, LINKED) else [state]
        if state == LINKED and signal is not None and signal <= WEAK_DBM:
            troubles.append(WEAK)
        if self.has_low_battery:
            troubles.append(LOW_BATTERY)
        self._troubles = tuple(troubles)

    def note_unpairing(self, is_erased: bool, now_ms: int) -> None:
        self.wants_unpairing = False
        if is_erased:
            self.is_paired, self._radio, self._troubles, self._has_news = False, None, (), True
            if self.view and not self._view_came_by_cable:
                self.view = self.move = None
                self._restart_question()
        self._show_message("forgotten" if is_erased else "not_forgotten", now_ms)

    # The screen

    def make_room(self) -> None:
        """Give up what was drawn ahead, and one wish's picture, for the radio's sake."""
        if self._pictures:
            self._pictures.give_one_up()
        self._redraw()

    def tick(self, now_ms: int) -> None:
        super().tick(now_ms)
        if self._troubles or self._warning:
            self._warn(self._warning_due(now_ms))

    def frame(self) -> "Any":
        if self._frame is None and self._warning and not self._overlay:
            if self.view:
                warning = self._say("warn_" + self._warning)
                self._frame = self.dialogue.frame(self.dialogue.cursor, warning)
            else:
                self._frame = self._message("wifi_" + self._warning).frame(0)
        return super().frame()

    # Inside

    def _status(self) -> "dict[str, object]":
        status = super()._status()
        if self._radio:
            status["radio"] = self._radio
        if self.has_low_battery:
            status["battery"] = "low"
        if self._is_cabled:
            status["cabled"] = True
        if self.is_asleep:
            status["asleep"] = True
        return status

    def _consider(self, message: "tuple[int, dict[str, Any]]", now_ms: int) -> None:
        self._cabled_at = now_ms
        super()._consider(message, now_ms)

    def _cable_wins(self, now_ms: int) -> bool:
        if self._cabled_at is not None and elapsed(now_ms, self._cabled_at) >= CABLE_WINS_MS:
            self._cabled_at = None
        return self._cabled_at is not None

    def _restart_question(self) -> None:
        self._warning = ""
        super()._restart_question()

    def _touch(self, now_ms: int) -> None:
        if self.is_dim(now_ms):
            self._woke_at = now_ms
        elif self._warning and not self.view:
            self._dismissed += (self._warning,)
        self._was_touched = True
        self._warn("")
        super()._touch(now_ms)

    def _is_waking(self, now_ms: int) -> bool:
        has_just_woken = self._woke_at is not None and elapsed(now_ms, self._woke_at) < WAKING_MS
        return has_just_woken or self.is_dim(now_ms)

    def _warning_due(self, now_ms: int) -> str:
        idle, troubles = elapsed(now_ms, self._lit_at), self._troubles
        if self._overlay or self.move or self.is_dim(now_ms):
            return ""
        if not self.view:
            troubles = tuple(name for name in troubles if name not in self._dismissed)
            period, is_due = HINT_MS + NOTICE_MS, idle % (HINT_MS + NOTICE_MS) >= HINT_MS
        else:
            if self._view_came_by_cable:  # a failed pairing shows, but only until play begins
                troubles = () if self._was_touched else tuple(set(troubles) - {LOW_BATTERY, WEAK})
            period, is_due = REMIND_MS, idle % REMIND_MS // HINT_MS == 2
        return troubles[idle // period % len(troubles)] if troubles and is_due else ""

    def _warn(self, warning: str) -> None:
        if warning != self._warning:
            self._warning = warning
            self._redraw()

    def _show_message(self, name: str, now_ms: int) -> None:
        if name == "no_laptop" and self._radio and not self._view_came_by_cable:
            state = self._radio["state"]
            name = "wifi_" + ("unanswered" if state in (JOINING, LINKED) else state)
        super()._show_message(name, now_ms)

    def _menu(self) -> "Script":
        wifi_menu = self._wifi_menu if self.is_paired else None
        return alone.menu(self._say, self.settings, self._languages, self.view, True, wifi_menu)

    def _wifi_menu(self) -> "Script":
        say, radio = self._say, self._radio or {"state": JOINING, "network": ""}
        rows = [(item, say("menu_" + item)) for item in ("back", "check", _FORGET)]
        item = yield steps.menu("wifi", say("menu_wifi"), rows)
        if item == "check":
            for name in self._troubles or (radio["state"],):
                yield say.notice("wifi_" + name, network=radio["network"])
        if item == _FORGET:
            yield say.notice("forget_warning")
            if (yield say.confirmation("forget_sure")):
                return {_FORGET: True}
        return {}

    def _change(self, name: str, value: "Any") -> None:
        if name == _FORGET:
            self.wants_unpairing = True
        else:
            super()._change(name, value)
