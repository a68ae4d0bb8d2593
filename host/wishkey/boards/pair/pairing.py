"""Pairing the plugged-in keys with this laptop, on one Wi-Fi network."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from wishkey.boards.flash.flashing import Options
from wishkey.boards.pair.laptop_radio import LaptopRadio
from wishkey.boards.pair.one_key import KeyToPair, NoRadio, prepare
from wishkey.boards.pair.wait_for_wifi import NetworkRefusal
from wishkey.boards.ui import NO, Question, SetupUI
from wishkey.boards.wifi import Login
from wishkey.refusal import Refusal

_RETYPE, _SAME, _WPA3 = "retype", "same", "wpa3"


class PairingRun:
    def __init__(self, ui: SetupUI, laptop: LaptopRadio, network: str | None = None) -> None:
        self._ui, self._laptop, self._network = ui, laptop, network
        self._waiting: list[KeyToPair] = []
        self._nearby: list[str] = []
        self._paired = 0

    def pair(self, ports: Sequence[str], language: str) -> int:
        """Return how many were paired. However this ends, the others are as they were found."""
        try:
            self._prepare(ports, Options(language))
            login = self._first_login() if self._waiting else None
            while login and self._waiting:
                login = self._pair_next(login)
        finally:
            for key in self._waiting:
                key.abort(self._ui, self._laptop)
        return self._paired

    def _prepare(self, ports: Sequence[str], options: Options) -> None:
        cabled = []
        for port in ports:
            self._ui.raise_if_cancelled()
            taken = [key.key_id for key in self._waiting]
            try:
                self._waiting.append(prepare(port, self._ui, self._laptop, options, taken))
            except NoRadio as refusal:
                cabled.append(refusal)
            except Refusal as refusal:  # one bad cable should not hold up the other keys
                self._ui.problem(refusal)
        for one in cabled:
            if self._waiting:
                self._ui.success("pair.stays_cabled", port=one.details["port"])
            else:
                self._ui.problem(one)

    def _first_login(self) -> Login:
        key = self._waiting[0]
        self._ui.reserve_port(key.port)
        if self._network is None:
            self._ui.step("pair.scanning")
            with suppress(Refusal):  # the name can still be typed
                self._nearby = key.scan()
        return self._ui.choose_network(self._nearby, self._network)

    def _pair_next(self, login: Login) -> Login | None:
        """Return what to go on with, or None to give up."""
        key = self._waiting[0]
        try:
            key.pair(login, self._ui, self._laptop)
        except NetworkRefusal as refusal:
            return self._ask_to_retry(login, refusal)
        except Refusal as refusal:
            self._ui.problem(refusal)
            key.abort(self._ui, self._laptop)
        else:
            self._paired += 1
        self._waiting.remove(key)
        return login

    def _ask_to_retry(self, login: Login, refusal: Refusal) -> Login | None:
        # A key's scan does not tell WPA3 from WPA2, so only its owner can know.
        may_be_wpa3 = refusal.name in ("pair_refused", "pair_joining") and not login.is_wpa3
        answers = (_RETYPE, _SAME, *[_WPA3] * may_be_wpa3, NO)
        answer = self._ui.ask(Question("retry", answers, NO, reason=refusal))
        if answer == _RETYPE:
            return self._ui.choose_network(self._nearby, login.network)
        if answer in (_SAME, _WPA3):
            return replace(login, is_wpa3=login.is_wpa3 or answer == _WPA3)
        self._ui.problem(refusal)
        return None
