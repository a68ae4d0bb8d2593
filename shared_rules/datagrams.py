"""Lines of the wire in signed datagrams, for a key on Wi-Fi. docs/wire.md has the format.

There is no I/O, clock or randomness here: each end is handed a source of fresh nonces. These need
not be secret, but one that comes again, also after a power cut, lets its old session be replayed.
Only a line, even an empty one, shows that the other end is there: anyone can replay a call.
"""

import struct
from hashlib import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Address = tuple[str, int]
    Received = tuple[bytes | None, bytes | None]  # a whole line, and a reply for its sender

PORT = 8764  # on which a key listens
NONCE, SECRET = 8, 32  # bytes
LARGEST = 1440  # so that a datagram fits one frame
CALL, ANSWER, TO_KEY, TO_LAPTOP = 1, 2, 3, 4

_MAGIC = b"wk1"
_HEAD = ">3sB8s8s8sIBB"  # magic, kind, pairing, laptop's nonce, key's nonce, number, part, parts
_HEAD_SIZE, _MAC_SIZE = struct.calcsize(_HEAD), 32
_ROOM = LARGEST - _HEAD_SIZE - _MAC_SIZE
_MOST_PARTS = 3  # a key's socket queues four datagrams, and the longest line needs three
_BLOCK = 64
_CALLS_A_NONCE = 5


class Hmac:
    """HMAC-SHA-256, which MicroPython lacks."""

    def __init__(self, key: bytes) -> None:
        key = sha256(key).digest() if len(key) > _BLOCK else key
        key += bytes(_BLOCK - len(key))
        self._inner = bytes([byte ^ 0x36 for byte in key])
        self._outer = bytes([byte ^ 0x5C for byte in key])

    def of(self, message: bytes) -> bytes:
        return sha256(self._outer + sha256(self._inner + message).digest()).digest()


def pairing_of(datagram: bytes) -> bytes:
    """Return the public name of the pairing that a datagram claims to be of."""
    return datagram[4:12]


class _Datagram:
    def __init__(self, datagram: bytes) -> None:
        head = struct.unpack(_HEAD, datagram[:_HEAD_SIZE])
        _, self.kind, _, self.call, self.reply, self.number, self.part, self.parts = head
        self.payload = datagram[_HEAD_SIZE:-_MAC_SIZE]


class _Session:
    """One conversation, named by a nonce from each end. No line of it is taken twice, or late."""

    def __init__(self, call: bytes, reply: bytes) -> None:
        self.call, self.reply = call, reply
        self.sent = 0
        self._taken = self._gathering = -1
        self._parts: dict[int, bytes] = {}

    def has(self, datagram: _Datagram) -> bool:
        return bool(datagram.call == self.call and datagram.reply == self.reply)

    def take(self, datagram: _Datagram) -> "bytes | None":
        """Return the line that a datagram completes."""
        if datagram.number <= self._taken or datagram.number < self._gathering:
            return None
        if datagram.number > self._gathering:
            self._gathering, self._parts = datagram.number, {}
        self._parts[datagram.part] = datagram.payload
        if len(self._parts) < datagram.parts:
            return None
        parts, self._parts, self._taken = self._parts, {}, datagram.number
        return b"".join([parts[part] for part in sorted(parts)])


class _End:
    """`own` is always this end's address as the other sees it, which every signature covers.

    So a datagram that is sent on from another address is worthless, and cannot draw replies there.
    """

    _SENDS = 0

    def __init__(self, secret: bytes, fresh: "Callable[[], bytes]") -> None:
        self._hmac, self._fresh = Hmac(secret), fresh
        self.pairing = self._hmac.of(b"pairing")[:8]
        self.peer: Address | None = None
        self._nonce = fresh()  # for the next session
        self._session: _Session | None = None

    def send(self, line: bytes, own: "Address") -> list[bytes]:
        """Return the datagrams for `peer` that carry a line. An empty one says "still here"."""
        session = self._session
        if session is None:
            return []
        session.sent += 1
        return self._seal(own, self._SENDS, session, line)

    def _renew(self) -> None:
        self._nonce = self._fresh()

    def _take(self, datagram: _Datagram, sender: "Address", is_new: bool) -> "bytes | None":
        if is_new:
            self._session, self.peer = _Session(datagram.call, datagram.reply), sender
            self._renew()
        session = self._session
        line = session.take(datagram) if session and session.has(datagram) else None
        if line is not None:
            self.peer = sender
        return line

    def _seal(self, own: "Address", kind: int, session: _Session, line: bytes = b"") -> list[bytes]:
        """Return a line as signed datagrams. An empty line takes exactly one."""
        parts = [line[start : start + _ROOM] for start in range(0, len(line) or 1, _ROOM)]
        head = _MAGIC, kind, self.pairing, session.call, session.reply, session.sent
        bodies = [struct.pack(_HEAD, *head, n, len(parts)) + part for n, part in enumerate(parts)]
        return [body + self._mac(own, body) for body in bodies]

    def _open(self, datagram: bytes, sender: "Address") -> "_Datagram | None":
        fits = _HEAD_SIZE + _MAC_SIZE <= len(datagram) <= LARGEST
        if not fits or datagram[:3] != _MAGIC or pairing_of(datagram) != self.pairing:
            return None
        if not self._is_signed(datagram, sender):
            return None
        opened = _Datagram(datagram)
        return opened if opened.part < opened.parts <= _MOST_PARTS else None

    def _is_signed(self, datagram: bytes, sender: "Address") -> bool:
        # Comparing hashes of the two, so that the time taken tells nothing of the right one.
        due = self._mac(sender, datagram[:-_MAC_SIZE])
        return sha256(due).digest() == sha256(datagram[-_MAC_SIZE:]).digest()

    def _mac(self, sender: "Address", body: bytes) -> bytes:
        return self._hmac.of(f"{sender[0]}:{sender[1]} ".encode() + body)


class KeyEnd(_End):
    _SENDS = TO_LAPTOP

    def receive(self, datagram: bytes, sender: "Address", own: "Address") -> "Received":
        opened = self._open(datagram, sender)
        if opened and opened.kind == TO_KEY:
            return self._take(opened, sender, opened.reply == self._nonce), None
        # A call changes nothing here, so an old one played again does no harm.
        if opened and opened.kind == CALL and opened.call != (self._session and self._session.call):
            return None, self._seal(own, ANSWER, _Session(opened.call, self._nonce))[0]
        return None, None


class LaptopEnd(_End):
    _SENDS = TO_KEY
    _calls = 0

    def call(self, own: "Address") -> bytes:
        """Return a datagram that asks the key where it is. It may be broadcast."""
        return self._seal(own, CALL, _Session(self._nonce, bytes(NONCE)))[0]

    def note_unanswered(self) -> None:
        """Count a round of calls. A key answers no call that it has already taken up."""
        self._calls += 1
        if self._calls >= _CALLS_A_NONCE:
            self._renew()

    def _renew(self) -> None:
        self._nonce, self._calls = self._fresh(), 0

    def receive(self, datagram: bytes, sender: "Address", own: "Address") -> "Received":
        opened = self._open(datagram, sender)
        if opened and opened.kind == TO_LAPTOP:
            return self._take(opened, sender, opened.call == self._nonce), None
        if opened and opened.kind == ANSWER and opened.call == self._nonce:
            return None, self._seal(own, TO_KEY, _Session(opened.call, opened.reply))[0]
        return None, None
