"""Stands in for the Pico W's `network`: a radio that never fails, on loopback."""

STA_IF = 0

_HOST, _IDLE, _UP, _SIGNAL_DBM = "127.0.0.1", 0, 3, -52


def reachable_host() -> str:
    return _HOST


class WLAN:
    PM_NONE, PM_PERFORMANCE = 0x10, 0xA11142

    def __init__(self, interface: int) -> None:
        self._is_on, self._link = False, _IDLE

    def active(self, is_on: bool = False) -> bool:
        self._is_on |= is_on
        return self._is_on

    def deinit(self) -> None:
        self._is_on, self._link = False, _IDLE

    def connect(self, name: str, password: "str | None") -> None:
        self._link = _UP

    def disconnect(self) -> None:
        self._link = _IDLE

    def config(self, pm: int) -> None:
        pass

    def ifconfig(self) -> tuple[str, str, str, str]:
        return _HOST, "255.0.0.0", _HOST, _HOST

    def status(self, of: str = "") -> int:
        return _SIGNAL_DBM if of == "rssi" else self._link
