"""The radio as a carrier of a key's lines. It is handed the chip and the time.

Nothing that the chip raises gets out of here, so a failing radio never stops a game by cable.
"""

from hashlib import sha256

from scorekey.clock import elapsed
from scorekey.radio.joining import IDLE, LINKED, START, Joining
from shared_rules import datagrams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from scorekey.pairing import Pairing
    from scorekey.radio.wireless_key import WirelessKey
    from shared_rules.datagrams import Address

    class Chip(Protocol):
        """`drivers/radio_chip.py` is the real one, and says what each method does."""

        def start(self, pairing: Pairing) -> None: ...
        def join(self, pairing: Pairing) -> None: ...
        def stop(self) -> None: ...
        def link(self) -> int: ...
        def host(self) -> str: ...
        def signal(self) -> int: ...
        def power_save(self, enabled: bool) -> None: ...
        def has_input(self) -> bool: ...
        def receive(self) -> tuple[bytes, Address]: ...
        def send(self, datagram: bytes, to: Address) -> None: ...
        def entropy(self) -> bytes: ...


CHECK_MS = 250
_SIGNAL_MS = 10_000
_SIGNAL_STEP = 5  # dB


class Carrier:
    def __init__(self, key: "WirelessKey", pairing: "Pairing", chip: "Chip", now_ms: int) -> None:
        self._key, self._pairing, self._chip = key, pairing, chip
        self._joining = Joining(now_ms)
        self._end: datagrams.KeyEnd | None = None
        self._own: Address | None = None  # while it is on the network
        self._signal: int | None = None
        self._dozes: bool | None = None
        self._checked_at = self._measured_at = now_ms - CHECK_MS
        self._pool = b""
        self._unsent = self._for_cable = self._last_sent = b""
        self._is_stopped = self._was_called = False
        self._reported: object = None
        self._report()

    def has_input(self) -> bool:
        try:
            return self._own is not None and self._chip.has_input()
        except Exception:
            return True  # so that `receive` meets it too

    def receive(self, now_ms: int) -> bool:
        """Take one datagram at most, whatever floods in. Say whether the key got a line."""
        try:
            line = self._take_datagram(now_ms) if self._own and self._chip.has_input() else None
        except MemoryError:  # taking a datagram needs a gap for the largest; it waits meanwhile
            self._key.make_room()
            return False
        except Exception:
            self._fail(now_ms)
            return False
        if line:
            self._key.receive_by_radio(line, now_ms)
        return bool(line)

    def work(self, now_ms: int, may_block: bool) -> bool:
        """Do one short piece of work, if there is any. Only `may_block` allows a long one."""
        if not self._unsent and (line := self._key.status_line(now_ms)):
            self._unsent = self._for_cable = line
            return True
        try:
            if self._unsent:
                line, self._unsent = self._unsent, b""
                self._send(line)
            elif elapsed(now_ms, self._checked_at) >= CHECK_MS and not self._is_stopped:
                self._checked_at = now_ms
                self._check(now_ms, may_block)
            else:
                return False
        except Exception:
            self._fail(now_ms)
        return True

    def line_for_cable(self) -> bytes:
        """Return the newest status line, once. The radio never waits for the cable to take it."""
        line, self._for_cable = self._for_cable, b""
        return line

    def stop(self) -> None:
        self._is_stopped, self._own, self._end = True, None, None
        try:
            self._chip.stop()
        except Exception:
            pass

    def _take_datagram(self, now_ms: int) -> "bytes | None":
        datagram, sender = self._chip.receive()
        if not (self._end and self._own):
            return None
        line, reply = self._end.receive(datagram, sender, self._own)
        if reply:
            self._chip.send(reply, sender)
            self._was_called = True
        if line is not None:
            self._joining.hear_laptop(now_ms)
            if self._was_called or self._key.is_asleep:  # the laptop is waiting for a status line
                self._was_called, self._reported, self._last_sent = False, None, b""
            self._report()
        return line

    def _send(self, line: bytes) -> None:
        if self._key.is_asleep and line == self._last_sent:
            return  # each datagram keeps the radio awake for 200 ms
        end, own, self._last_sent = self._end, self._own, line
        # After a silence the laptop's address may be another's, and the laptop will call again.
        if end and end.peer and own and self._joining.state == LINKED:
            for datagram in end.send(line, own):
                self._chip.send(datagram, end.peer)

    def _check(self, now_ms: int, may_block: bool) -> None:
        chip, joining = self._chip, self._joining
        due = joining.due(chip.link() if joining.is_started else IDLE, now_ms)
        if due == START and may_block:
            chip.start(self._pairing)
            self._dozes = None
        if due and (due != START or may_block):
            chip.join(self._pairing)
            joining.done(now_ms)
        if joining.is_started and self._dozes != self._key.is_dim(now_ms):
            self._dozes = self._key.is_dim(now_ms)
            chip.power_save(self._dozes)
        if joining.is_up:
            self._follow_network(now_ms, may_block)
        else:
            self._own = self._signal = None
        self._report()

    def _follow_network(self, now_ms: int, may_block: bool) -> None:
        self._own = self._chip.host(), self._pairing.port
        if may_block and (self._signal is None or elapsed(now_ms, self._measured_at) >= _SIGNAL_MS):
            self._measured_at = now_ms
            self._signal = (self._chip.signal() + _SIGNAL_STEP // 2) // _SIGNAL_STEP * _SIGNAL_STEP
        if self._end is None:  # only now, so that how long the joining took is in its first nonce
            self._end = datagrams.KeyEnd(self._pairing.secret, self._nonce)

    def _nonce(self) -> bytes:
        self._pool = sha256(self._pairing.secret + self._pool + self._chip.entropy()).digest()
        return self._pool[: datagrams.NONCE]

    def _fail(self, now_ms: int) -> None:
        self._joining.mark_broken(now_ms)
        self._own = self._signal = None
        self._report()

    def _report(self) -> None:
        news = self._joining.state, self._pairing.network, self._own, self._signal
        if news != self._reported:
            self._reported = news
            self._key.note_radio(*news)
