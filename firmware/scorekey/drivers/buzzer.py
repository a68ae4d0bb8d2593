"""Plays a key's cues on a passive buzzer, a note at a time, without ever waiting."""

from machine import PWM, Pin, Timer

from scorekey.buzzer import TICK, Cues
from scorekey.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.buzzer import Notes
    from scorekey.key import Key

_DUTY = 8192  # of 65,535: a half would be the loudest
_GAP_MS = 15  # between two notes


class Buzzer:
    """A timer ends each note, so that none sounds on through a slow frame, a crash or Ctrl-C."""

    def __init__(self, gpio: int) -> None:
        self._pwm = PWM(Pin(gpio), freq=TICK[0][0], duty_u16=0)
        self._timer, self._cues = Timer(0), Cues()
        self._notes: Notes = ()  # still to begin
        self._began_at = self._busy_ms = 0

    def poll(self, key: "Key", now_ms: int) -> None:
        if self._busy_ms and elapsed(now_ms, self._began_at) >= self._busy_ms:
            self._busy_ms = 0
        notes = self._cues.due(key)
        if notes and not (notes is TICK and (self._notes or self._busy_ms)):
            self._notes = notes
        if self._notes and not self._busy_ms:
            self._begin_note(now_ms)

    def _begin_note(self, now_ms: int) -> None:
        (hertz, ms), self._notes = self._notes[0], self._notes[1:]
        self._began_at, self._busy_ms = now_ms, ms + _GAP_MS
        self._pwm.freq(hertz)
        self._pwm.duty_u16(_DUTY)
        self._timer.init(mode=Timer.ONE_SHOT, period=ms, callback=self._end_note)

    def _end_note(self, timer: Timer) -> None:
        self._pwm.duty_u16(0)
