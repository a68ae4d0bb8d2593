"""Stands in for `time` on the unix port, and plays the outside world while the firmware sleeps.

The file descriptor in WISHKEY_WORLD carries lines both ways. Coming in, `PIN LEVEL MICROSECONDS`
drives a pin (or none, if -1) and then lets that long pass on the key's clock with no real waiting.
`wifi JSON` goes to the `change` of a `network` that a test has put first on the path.
`usb 0` and `usb 1` stop and start the laptop's reading, for `esp32_port`, which may say `stall MS`.
Going out are `i2c HEX` for each transfer to the screen, `pin GPIO LEVEL`, `pwm GPIO HERTZ DUTY`,
`spi MS LENGTH` followed by that many bytes, and `done` for each line carried out.
"""

import os
import select
from binascii import hexlify

import machine
import utime  # type: ignore[import-not-found]  # the built-in module's other name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SCREEN = 0x3C
_LONGEST_SKIP_US = 5_000  # so that the firmware still polls often
# While lines are being played, no more real time than this counts between two looks at the clock.
# A busy computer would otherwise stretch a bounce into a press, and a press into a hold.
_LONGEST_LAG_US = 1_000

_world = open(int(os.getenv("WISHKEY_WORLD") or ""), "r+b")  # noqa: SIM115
_poller = select.poll()
_poller.register(_world, select.POLLIN)

# A Pico's ticks wrap at 2**30. Starting just short of that makes every run cross it.
_now_us = _timed_us = (2**30 - 5_000) * 1000
_real_us = utime.ticks_us()
_to_skip_us = _hurry_until_us = 0
_is_playing = False
is_usb_read = True


def ticks_ms() -> int:
    return _read_clock() // 1000 & 0x3FFFFFFF


def ticks_us() -> int:
    return _read_clock() & 0x3FFFFFFF


def _read_clock() -> int:
    global _now_us, _real_us
    before, _real_us = _real_us, utime.ticks_us()
    passed = utime.ticks_diff(_real_us, before)
    _now_us += min(passed, _LONGEST_LAG_US) if _is_playing else passed
    return _now_us


def hurry(ms: int) -> None:
    """Let this long pass on the key's clock with no real waiting."""
    global _hurry_until_us
    _hurry_until_us = _now_us + 1000 * ms


def stall(ms: int) -> None:
    """Let this long pass within one call of the firmware's."""
    global _now_us
    _now_us += 1000 * ms
    _tell("stall", ms)


def sleep_ms(ms: int) -> None:
    global _now_us, _to_skip_us, _is_playing, is_usb_read
    _run_timers()
    if not _to_skip_us:
        is_hurried = _now_us < _hurry_until_us
        _is_playing = bool(_poller.poll(0 if is_hurried else ms))
        if not _is_playing:
            _now_us += is_hurried * _LONGEST_SKIP_US
            return
        line = _world.readline()
        if not line:  # whoever started this key has gone
            raise SystemExit
        if line.startswith(b"wifi "):
            __import__("network").change(line[5:])
            line = b"-1 0 0"
        elif line.startswith(b"usb "):
            is_usb_read, line = bool(int(line[4:])), b"-1 0 0"
        gpio, level, _to_skip_us = map(int, line.split())
        if gpio >= 0:
            machine.drive(gpio, level)
    step = min(_to_skip_us, _LONGEST_SKIP_US)
    _now_us += step
    _to_skip_us -= step
    if not _to_skip_us:
        _world.write(b"done\n")


def _run_timers() -> None:
    global _timed_us
    passed, _timed_us = _now_us - _timed_us, _now_us
    for timer in machine.running[:]:
        timer.left_us -= passed
        if timer.left_us <= 0:
            machine.running.remove(timer)
            timer.callback(timer)


def _show(transfer: bytes) -> None:
    _world.write(b"i2c " + hexlify(transfer) + b"\n")


def _tell(kind: str, *values: "Any") -> None:
    if kind == "spi":  # not in hex, which would take the key's own heap
        data = memoryview(values[0])
        _world.write(f"spi {_read_clock() // 1000} {len(data)}\n".encode())
        _world.write(data)
    else:
        _world.write((" ".join(map(str, (kind,) + values)) + "\n").encode())


machine.devices[_SCREEN] = _show
machine.listeners.append(_tell)
