"""The key itself, with no I/O and no clock.

Gestures, received bytes and the time go in. Bytes to send, a frame and settings to save come out.
"""

from scorekey.clock import elapsed
from scorekey.questions import alone, playing
from scorekey.questions.dialogue import Dialogue
from scorekey.questions.words import Words
from shared_rules import asks, house_rules, wire
from shared_rules.scoring import RING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, TypeGuard

    from scorekey.drawing.screen import Frame, Painter
    from scorekey.pictures import Pictures
    from scorekey.questions.dialogue import Script
    from scorekey.questions.words import Table
    from shared_rules.views import View

HEARTBEAT_MS = 500
RESEND_MS = 100  # while a move waits for its answer
SETTLE_MS = 400  # a press this soon after a new screen was meant for the one before
PATIENCE_MS = 1500  # before saying that the laptop is not answering
CRASH_NOTICE_MS = 3000
SAVE_AFTER_MS = 2000  # writing flash stops the dial's interrupts, so wait for stillness
DIM_AFTER_MS = 60_000
STUCK_MS = 20_000  # on one question, without a touch
HINT_MS = 2500  # from then on, a hint and the title take turns of this length

_EITHER_WAY: tuple[int, ...] = (1, -1)
_KNOWS = house_rules.known() + asks.known()


class Key:
    """`languages` names each language by its code, and `words_for` fetches one's words."""

    def __init__(
        self,
        settings: "dict[str, Any]",
        languages: dict[str, str],
        words_for: "Callable[[str], Table]",
        build: str,
        painter: "Painter",
        now_ms: int,
    ) -> None:
        self.settings, self.painter = settings, painter
        self.view: View | None = None
        self.move: dict[str, Any] | None = None  # sent, and not yet answered
        self.has_screen = True
        self.turns = 0  # of the dial, for a buzzer to follow
        self.can_leave = True  # the table, which a key on the laptop's screen cannot
        self._languages, self._words_for, self._build = languages, words_for, build
        self._reader = wire.Reader(wire.TO_KEY)
        self._pictures = _pictures_for(painter)
        self._crash = ""
        self._moves_made = self._gestures = 0
        self._asked_at = self._moved_at = self._sent_at = now_ms
        self.shown_at = now_ms  # when the screen last changed, other than by a turn
        self._shown_cursor = 0
        self._touched_at = self._lit_at = self._opened_at = now_ms
        self._has_news = True
        self._unsaved = self._new_id = False
        self._overlay: Dialogue | None = None  # the menu or a message, in front of the question
        self._frame: Frame | None = None
        self._near: dict[int, Frame] = {}  # drawn lately, by cursor
        self._to_draw = _EITHER_WAY  # ahead of time, by clicks from the cursor
        self._load_words()
        self.dialogue = Dialogue(self._script, painter, settings["large"])

    @property
    def on_screen(self) -> Dialogue:
        """Return what is on the screen: a menu or message if there is one, else the question."""
        return self._overlay or self.dialogue

    @property
    def large(self) -> bool:
        """Say whether the text is large, by the player's choice or by the key's own setting."""
        return bool(self.settings["large"] or (self.view and self.view.get("large")))

    # Gestures

    def turn(self, clicks: int, now_ms: int) -> None:
        self._touch(now_ms)
        self.turns += 1
        if self.move and not self._overlay:
            return
        on_screen = self.on_screen
        on_screen.turn(clicks)
        self._frame, self._to_draw = self._near.get(on_screen.cursor), _EITHER_WAY
        if on_screen.step.name == "counter":
            self._change("counter", on_screen.cursor)

    def press(self, now_ms: int) -> None:
        self._touch(now_ms)
        if self._is_too_soon(now_ms):
            return
        if self._overlay:
            self._overlay.press()
        elif not self.move:
            self.dialogue.press()
            if self._make_move(now_ms):
                return  # the picture stands until the answer, and drawing would hold the move up
        self._finish_dialogue(now_ms)

    def hold(self, now_ms: int) -> None:
        self._touch(now_ms)
        if self._overlay:
            if not self._overlay.hold():
                self._overlay = None
        elif self.move or not self.dialogue.hold():
            self._overlay = Dialogue(self._menu, self.painter, self.large)
        self._finish_dialogue(now_ms)

    # The wire

    def receive(self, data: bytes, now_ms: int) -> None:
        for message in self._reader.feed(data):
            self._consider(message, now_ms)

    def status_line(self, now_ms: int) -> bytes:
        """Return the line to send now, if one is due."""
        wait = RESEND_MS if self.move else HEARTBEAT_MS
        if not self._has_news and elapsed(now_ms, self._sent_at) < wait:
            return b""
        self._has_news, self._sent_at = False, now_ms
        return wire.encode(wire.TO_LAPTOP, self._status())

    def report_crash(self, description: str, now_ms: int) -> None:
        """Tell the player and the laptop that the key has had to start again."""
        self._crash = description[:200]
        self._unsaved = True  # the crash may have come before a save
        self._show_message("crashed", now_ms)

    # The screen and the settings

    def tick(self, now_ms: int) -> None:
        if self._pictures:
            still_ms = 0 if self.move else elapsed(now_ms, self._lit_at)
            self._has_news |= self._pictures.follow(self.view, still_ms)
        if self._overlay:
            waited = elapsed(now_ms, self._opened_at)
            if self._overlay.step.name == "crashed" and waited >= CRASH_NOTICE_MS:
                self._overlay = None
                self._show_new_screen(now_ms)
        elif self.move and elapsed(now_ms, self._moved_at) >= PATIENCE_MS:
            self._show_message("no_laptop", now_ms)
        elif self.dialogue.step.hint:
            stuck = elapsed(now_ms, self._lit_at) - STUCK_MS
            self._show_hint(stuck >= 0 and stuck // HINT_MS % 2 == 0)

    def frame(self) -> "Any":
        """Return the screen as its painter draws it."""
        if self._frame is None:
            cursor = self.on_screen.cursor
            self._frame = self.on_screen.frame(cursor)
            self._near = {cursor: self._frame}
        return self._frame

    def draw_ahead(self) -> bool:
        """Prepare the picture for one click either way. Return False once both are ready."""
        if not self._to_draw:
            return False
        on_screen, shown = self.on_screen, self.frame()
        cursor, self._to_draw = on_screen.turned(self._to_draw[0]), self._to_draw[1:]
        near = (on_screen.turned(-1), on_screen.cursor, on_screen.turned(1))
        self._near = {at: self._near[at] for at in near if at in self._near}
        if cursor not in self._near:
            self._near[cursor] = on_screen.frame(cursor)
        self._near[cursor].changes_from(shown)
        return True

    def is_dim(self, now_ms: int) -> bool:
        return elapsed(now_ms, self._lit_at) >= DIM_AFTER_MS

    def settings_to_save(self, now_ms: int) -> "dict[str, Any] | None":
        """Return the settings, once, when it is time to write them."""
        # A new id cannot wait: without it, a replugged key would lose its seat.
        if self._unsaved and (self._new_id or elapsed(now_ms, self._touched_at) >= SAVE_AFTER_MS):
            self._unsaved = self._new_id = False
            return self.settings
        return None

    # Inside

    def _status(self) -> dict[str, object]:
        on_ring = self.dialogue.step.target >= 0
        status: dict[str, object] = {
            "id": wire.usable_id(self.settings["id"]),
            "build": self._build,
            "view": self.view and self.view["view"],
            "counter": self.dialogue.cursor if on_ring else self.settings["counter"],
            "gestures": self._gestures,
            "knows": _KNOWS,
        }
        if self.move:
            status["move"] = self.move
        if self._crash:
            status["crash"] = self._crash
        if not self.has_screen:
            status["screen"] = False
        if self._pictures:
            self._pictures.add_to(status)
        return status

    def _consider(self, message: "tuple[int, dict[str, Any]]", now_ms: int) -> None:
        protocol, view = message
        if protocol == wire.PROTOCOL and _is_view(view) and self._is_news(view):
            self._take_view(view, now_ms)
        elif protocol == wire.PROTOCOL and self._pictures and self._pictures.take(view):
            self._redraw()

    def _restart_question(self) -> None:
        self.dialogue = Dialogue(self._script, self.painter, self.large)

    def _script(self) -> "Script":
        counter = self.settings["counter"]
        if self.view:
            return playing.script(self.view, self._say.at_table(self.view, self.large), counter)
        return alone.counter(self._say, counter)

    def _menu(self) -> "Script":
        return alone.menu(self._say, self.settings, self._languages, self.view, self.can_leave)

    def _message(self, name: str) -> Dialogue:
        return Dialogue(lambda: alone.message(self._say, name), self.painter, self.large)

    def _show_message(self, name: str, now_ms: int) -> None:
        self._overlay = self._message(name)
        self._opened_at = now_ms
        self._show_new_screen(now_ms)

    def _show_new_screen(self, now_ms: int) -> None:
        self.shown_at, self._shown_cursor = now_ms, self.on_screen.cursor
        self._redraw()

    def _is_too_soon(self, now_ms: int) -> bool:
        """Say whether a press comes before what it would act on can have been seen."""
        # The laptop's questions come unannounced, so even a turn may be meant for the one before.
        if not self._overlay and elapsed(now_ms, self._asked_at) < settle_ms(self.dialogue):
            return True
        has_turned = self.on_screen.cursor != self._shown_cursor
        return not has_turned and elapsed(now_ms, self.shown_at) < SETTLE_MS

    def _show_hint(self, is_shown: bool) -> None:
        if self.dialogue.shows_hint != is_shown:
            self.dialogue.shows_hint = is_shown
            self._redraw()

    def _finish_dialogue(self, now_ms: int) -> None:
        """Act on a dialogue that the last gesture brought to its end."""
        if self._overlay and self._overlay.outcome is not None:
            changes, self._overlay = self._overlay.outcome, None
            self._moved_at = now_ms
            if changes.pop(alone.LEAVE, False):
                self.view = self.move = None
            for name, value in changes.items():
                self._change(name, value)
            if self.view:
                self.dialogue.refresh(self.large)
            else:
                self._restart_question()
        else:
            self._make_move(now_ms)
        self._show_new_screen(now_ms)

    def _make_move(self, now_ms: int) -> bool:
        if not (self.view and self.dialogue.outcome) or self.move:
            return False
        self._moves_made += 1
        self.move = dict(self.dialogue.outcome, turn=self.view["turn"], n=self._moves_made)
        self._moved_at = now_ms
        return True

    def _is_news(self, view: "View") -> bool:
        # The offer of an id may answer a line from before this key had one, and a seat with it.
        if "was" in view and wire.usable_id(self.settings["id"]) not in (view["was"], view["id"]):
            return False
        held, label = self.view["view"] if self.view else None, view["view"]
        return not held or held[0] != label[0] or held[1] < label[1]

    def _take_view(self, view: "View", now_ms: int) -> None:
        before, self.view = self.view, view
        self._has_news = True
        if view["id"] != self.settings["id"]:
            self._change("id", view["id"])
            self._new_id = True
        if view["lang"] in self._languages:
            self._change("language", view["lang"])
        if "total" in view:
            self._change("counter", view["total"] % RING)
        for rule in house_rules.for_scoring():  # for counting with no laptop
            self._change(rule.name, view.get(rule.name, self.settings[rule.name]))
        refused = view.get("refused")
        if refused:  # after a restart, the next move must not look like the one that was refused
            self._moves_made = max(self._moves_made, refused[0])
        lasts = self.dialogue.step.lasts and not self.move
        if (
            not before
            or before["ask"] != view["ask"]
            or (before["turn"] != view["turn"] and not lasts)
        ):
            self.move = None
            self._restart_question()
            self._asked_at = self._lit_at = now_ms
            if self._overlay and self._overlay.step.name != "crashed":
                self._overlay = None
        elif self.move and refused and refused[0] == self.move["n"]:
            self.move = None
            self.dialogue.reopen()
            name = "refused_" + refused[1]
            self._show_message(name if self._say.has(name) else "refused", now_ms)
        elif not self.dialogue.refresh(self.large):
            self._show_new_screen(now_ms)
        self._redraw()

    def _change(self, name: str, value: "Any") -> None:
        if self.settings[name] != value:
            self.settings[name] = value
            self._unsaved = True
            if name == "language":
                self._load_words()

    def _load_words(self) -> None:
        language = self.settings["language"]
        table = self._words_for(language if language in self._languages else "en")
        self._say = Words(table, self.painter)

    def _touch(self, now_ms: int) -> None:
        self._touched_at = self._lit_at = now_ms
        self._show_hint(False)
        self._gestures = (self._gestures + 1) % 1000
        self._has_news = True

    def _redraw(self) -> None:
        self._frame, self._near, self._to_draw = None, {}, _EITHER_WAY


def settle_ms(dialogue: Dialogue) -> int:
    """Return how long after a new question a press begins to count."""
    return max(SETTLE_MS, dialogue.step.wait_ms)


def _pictures_for(painter: "Any") -> "Pictures | None":
    if not hasattr(painter, "pictures"):
        return None
    from scorekey.pictures import Pictures

    return Pictures(painter.pictures)


def _is_view(body: "Mapping[str, object]") -> "TypeGuard[View]":
    for name in ("id", "lang", "turn", "ask"):
        if not isinstance(body.get(name), str):
            return False
    return wire.is_label(body.get("view"))
