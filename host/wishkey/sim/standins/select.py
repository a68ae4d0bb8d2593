"""Stands in for `select`, since the unix port's own waits 1 ms on any stream with no descriptor."""

import io

import uselect  # type: ignore[import-not-found]  # the built-in module's other name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

POLLIN, POLLOUT = uselect.POLLIN, uselect.POLLOUT

_POLL = 3


class poll:
    """It watches one stream, and never waits for a stand-in."""

    def register(self, stream: "Any", events: int) -> None:
        if isinstance(stream, io.IOBase):
            is_ready = stream.ioctl  # type: ignore[attr-defined]
            self.poll = self.ipoll = lambda ms: [stream] if is_ready(_POLL, events) else []
        else:
            real = uselect.poll()
            real.register(stream, events)
            self.poll, self.ipoll = real.poll, real.ipoll
