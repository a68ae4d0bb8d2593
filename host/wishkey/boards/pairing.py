"""Pairing the plugged-in keys with this laptop, on one Wi-Fi network."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from wishkey.boards.flashing import Options
from wishkey.boards.front import NO, Front, Question
from wishkey.boards.joining import NetworkRefusal
from wishkey.boards.laptop_radio import LaptopRadio
from wishkey.boards.pairable import NoRadio, Pairable, prepare
from wishkey.boards.wifi import Login
from wishkey.refusal import Refusal

_RETYPE, _SAME, _WPA3 = "retype", "same", "wpa3"


def pair(
    ports: Sequence[str], front: Front, laptop: LaptopRadio, language: str, network: str | None
) -> int:
    """Return how many keys were paired. However this ends, the others are as they were found."""
    return _Pairing(front, laptop, network).run(ports, Options(language))


class _Pairing:
    def __init__(self, front: Front, laptop: LaptopRadio, network: str | None) -> None:
        self._front, self._laptop, self._network = front, laptop, network
        self._waiting: list[Pairable] = []
        self._nearby: list[str] = []
        self._paired = 0

    def run(self, ports: Sequence[str], options: Options) -> int:
        try:
            self._prepare(ports, options)
            login = self._first_login() if self._waiting else None
            while login and self._waiting:
                login = self._pair_next(login)
        finally:
            for key in self._waiting:
                key.leave(self._front, self._laptop)
        return self._paired

    def _prepare(self, ports: Sequence[str], options: Options) -> None:
        cabled = []
        for port in ports:
            self._front.check_wanted()
            taken = [key.key_id for key in self._waiting]
            try:
                self._waiting.append(prepare(port, self._front, self._laptop, options, taken))
            except NoRadio as refusal:
                cabled.append(refusal)
            except Refusal as refusal:  # one bad cable should not hold up the other keys
                self._front.problem(refusal)
        for one in cabled:
            if self._waiting:
                self._front.well("pair.stays_cabled", port=one.details["port"])
            else:
                self._front.problem(one)

    def _first_login(self) -> Login:
        key = self._waiting[0]
        self._front.borrow(key.port)
        if self._network is None:
            self._front.tell("pair.scanning")
            with suppress(Refusal):  # the name can still be typed
                self._nearby = key.scan()
        return self._front.choose_network(self._nearby, self._network)

    def _pair_next(self, login: Login) -> Login | None:
        """Return what to go on with, or None to give up."""
        key = self._waiting[0]
        try:
            key.pair(login, self._front, self._laptop)
        except NetworkRefusal as refusal:
            return self._another_try(login, refusal)
        except Refusal as refusal:
            self._front.problem(refusal)
            key.leave(self._front, self._laptop)
        else:
            self._paired += 1
        self._waiting.remove(key)
        return login

    def _another_try(self, login: Login, refusal: Refusal) -> Login | None:
        # A key's scan does not tell WPA3 from WPA2, so only its owner can know.
        may_be_wpa3 = refusal.name in ("pair_refused", "pair_joining") and not login.is_wpa3
        answers = (_RETYPE, _SAME, *[_WPA3] * may_be_wpa3, NO)
        answer = self._front.ask(Question("retry", answers, NO, reason=refusal))
        if answer == _RETYPE:
            return self._front.choose_network(self._nearby, login.network)
        if answer in (_SAME, _WPA3):
            return replace(login, is_wpa3=login.is_wpa3 or answer == _WPA3)
        self._front.problem(refusal)
        return None
