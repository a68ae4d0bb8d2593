"""The USB serial line, read so that it never blocks. Each chip's `Console` adds the writing.

A poll promises only one byte, so bytes are taken one at a time.
"""

import select
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_PIECE = 32  # a click may have to wait for this many bytes
_MOST_PIECES = 24


class Usb:
    def __init__(self, may_block: "Callable[[int], bool]" = bool) -> None:
        """`may_block` says whether a stall at a given time would keep no player waiting."""
        self._may_block = may_block
        # The `.buffer` streams leave line ends alone.
        self._input, self._output = sys.stdin.buffer, sys.stdout.buffer
        readable, writable = select.poll(), select.poll()
        readable.register(self._input, select.POLLIN)
        writable.register(self._output, select.POLLOUT)
        # Unlike `poll`, `ipoll` allocates nothing.
        self._readable = readable.ipoll  # type: ignore[attr-defined]
        self._writable = writable.ipoll  # type: ignore[attr-defined]
        self._byte, self._piece = bytearray(1), memoryview(bytearray(_PIECE))
        self._slots = tuple(self._piece[at : at + 1] for at in range(_PIECE))
        self.unsent = b""

    def has_input(self) -> bool:
        return any(self._readable(0))

    def read(self, is_urgent: "Callable[[], bool]" = bool) -> bytes:
        """Return what has come, or only a piece of it if something else `is_urgent`."""
        pieces = []
        for _ in range(_MOST_PIECES):
            count = self._fill()
            pieces.append(bytes(self._piece if count == _PIECE else self._piece[:count]))
            if count < _PIECE or is_urgent():
                break
        return b"".join(pieces)

    def _fill(self) -> int:
        # The loop runs for every byte of a question, so it uses only locals and allocates nothing.
        readable, count = self._readable, 0
        read_into = self._input.readinto  # type: ignore[union-attr]
        for slot in self._slots:
            for _ in readable(0):
                count += read_into(slot)
                break
            else:
                break
        return count
