"""The lines that cross the USB cable, as docs/wire.md describes them. No I/O here.

    #wk1< {"id":"k7f3a9c21","counter":13} 5f1c09aa

A line starts with `#` so that a board which has dropped to its REPL reads it as a comment.
"""

import json
import sys
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PROTOCOL = 1
LONGEST_LINE = 4096  # bytes, with the line end
TO_KEY = b">"
TO_LAPTOP = b"<"

_MARK = b"#wk"
_CHECK_LENGTH = 9  # a space and eight hex digits
_LONGEST_ID = 40
_ID_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

# MicroPython always writes raw UTF-8, and misreads escaped surrogate pairs.
_JSON_STYLE: "dict[str, Any]" = {"separators": (",", ":")}
if sys.implementation.name != "micropython":
    _JSON_STYLE["ensure_ascii"] = False


def encode(direction: bytes, body: "dict[str, Any]", protocol: int = PROTOCOL) -> bytes:
    text = json.dumps(body, **_JSON_STYLE).encode()
    head = b"".join((_MARK, b"%d" % protocol, direction, b" ", text))
    line = head + _check(head) + b"\n"
    if len(line) > LONGEST_LINE:
        raise ValueError("line too long")
    return line


def decode(direction: bytes, line: bytes) -> "tuple[int, dict[str, Any]] | None":
    """Return a line's protocol number and body, or None if it is not a sound line for us."""
    start = line.find(_MARK)  # a REPL prompt may stand before it
    if start < 0:
        return None
    line = line[start:].rstrip()
    head = line[:-_CHECK_LENGTH]
    if line[-_CHECK_LENGTH:] != _check(head):
        return None
    prefix, _, text = head.partition(b" ")
    number = prefix[len(_MARK) : -1]
    if not prefix.endswith(direction) or not number.isdigit() or len(number) > 4:
        return None
    try:
        body = json.loads(text.decode())
    except (ValueError, RuntimeError):  # the latter for nesting past the stack's depth
        return None
    return (int(number), body) if isinstance(body, dict) else None


def usable_id(value: object) -> str:
    """Return a key's id, or "" for what both ends treat as having none."""
    if isinstance(value, str) and len(value) <= _LONGEST_ID and not value.strip(_ID_LETTERS):
        return value
    return ""


def is_label(value: object) -> bool:
    """Say whether this names a view: a connection's series, and a count within it."""
    return isinstance(value, list) and [type(number) for number in value] == [int, int]


def _check(head: bytes) -> bytes:
    return b" %08x" % crc32(head)


class Reader:
    """Turns a stream of bytes, cut anywhere, into the sound lines in it."""

    def __init__(self, direction: bytes) -> None:
        self._direction = direction
        self._partial = b""

    def feed(self, data: bytes) -> "list[tuple[int, dict[str, Any]]]":
        if b"\n" not in data:  # a key reads a line in many pieces
            self._partial = (self._partial + data)[:LONGEST_LINE]
            return []
        lines = (self._partial + data).split(b"\n")
        # Keeping no more than this bounds memory, and still marks the line as too long.
        self._partial = lines.pop()[:LONGEST_LINE]
        decoded = [decode(self._direction, line) for line in lines if len(line) < LONGEST_LINE]
        return [message for message in decoded if message]
