"""Stands in for the Pico W's `network`, and for an access point beyond it that can fail.

WISHKEY_WIFI has fields of `access_point` as JSON. Every address in it is loopback.
As on real chips, the first join fails and each takes seconds, which the key's clock hurries past.
"""

import json
import os
from time import hurry, ticks_ms  # type: ignore[attr-defined]

STA_IF = 0

_IDLE, _BUSY, _AWAITS_ADDRESS, _UP, _NOT_FOUND, _DENIED = 0, 1, 2, 3, -2, -3
_EPERM = 1
_FAILING_MS, _RETRYING_MS = 3000, 3000  # until the chip says so, and then until the key tries again
_HURRIED_FAILURES = 3  # with no limit, a key that can never join would be asleep in no time


class AccessPoint:
    def __init__(self) -> None:
        self.name: str | None = None  # None answers to any, and likewise the password
        self.password: str | None = None
        self.is_on = True
        self.host: str | None = "127.0.0.1"  # what it hands out, if anything
        self.signal = -52
        self.restarts = 0  # one more, and it has forgotten the key, which is not told
        self.chip_works = True
        self.first_joins = [_DENIED]  # how they end, whatever the name and password
        self.joining_ms = 8000


class _Chip:
    def __init__(self) -> None:
        self.is_on = False
        self.link = self.outcome = _IDLE
        self.asked_at = self.takes_ms = self.joins = 0
        self.joined_in = -1  # the access point's restarts at that time
        self.power = WLAN.PM_PERFORMANCE


def country(code: str) -> None:
    if len(code) != 2:
        raise ValueError


def reachable_host() -> "str | None":
    """Return the key's address, if datagrams can come and go."""
    is_known = access_point.is_on and chip.joined_in == access_point.restarts
    return access_point.host if chip.link == _UP and is_known else None


class WLAN:
    PM_NONE, PM_PERFORMANCE, SEC_WPA2_WPA3 = 0x10, 0xA11142, 0x1400004

    def __init__(self, interface: int) -> None:
        pass

    def active(self, is_on: "bool | None" = None) -> bool:
        if is_on is not None:
            chip.is_on = is_on and access_point.chip_works
            if not access_point.chip_works:
                print("[CYW43] Failed to start CYW43")
        return chip.is_on

    def deinit(self) -> None:
        chip.is_on, chip.link, chip.power = False, _IDLE, WLAN.PM_PERFORMANCE

    def connect(self, name: str, password: "str | None", security: int = -1) -> None:
        _command()
        chip.link, chip.outcome = _BUSY, _outcome(name, password or "")
        chip.asked_at, chip.joins = ticks_ms(), chip.joins + 1
        chip.takes_ms = access_point.joining_ms if chip.outcome > _IDLE else _FAILING_MS
        if chip.outcome > _IDLE:
            hurry(chip.takes_ms)
        elif chip.joins <= _HURRIED_FAILURES:
            hurry(chip.takes_ms + _RETRYING_MS)

    def disconnect(self) -> None:
        _command()
        chip.link = _IDLE

    def config(self, pm: int) -> None:
        _command()
        chip.power = pm

    def ifconfig(self) -> tuple[str, str, str, str]:
        host = access_point.host if chip.link == _UP else None
        return host or "0.0.0.0", "255.0.0.0", "127.0.0.1", "127.0.0.1"

    def status(self, of: str = "") -> int:
        if of == "rssi":
            _command()
            return access_point.signal
        waited = (ticks_ms() - chip.asked_at) % 2**30  # a bare board has no scorekey.clock
        if chip.link == _BUSY and waited >= chip.takes_ms:
            chip.link, chip.joined_in = chip.outcome, access_point.restarts
        elif chip.link == _UP and not access_point.is_on:
            chip.link = _IDLE  # and as with the real driver, it stays so
        return chip.link


def _outcome(name: str, password: str) -> int:
    if chip.joins < len(access_point.first_joins):
        return access_point.first_joins[chip.joins]
    if not access_point.is_on or access_point.name not in (None, name):
        return _NOT_FOUND
    if access_point.password not in (None, password):
        return _DENIED
    return _UP if access_point.host else _AWAITS_ADDRESS


def _command() -> None:
    if not (chip.is_on and access_point.chip_works):
        print("[CYW43] do_ioctl: timeout")
        raise OSError(_EPERM)


def change(fields: "str | bytes") -> None:
    for name, value in json.loads(fields).items():
        setattr(access_point, name, value)


access_point, chip = AccessPoint(), _Chip()
change(os.getenv("WISHKEY_WIFI") or "{}")
