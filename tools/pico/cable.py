"""An emulated Pico's USB line as a pseudo-terminal, for the real pyserial and mpremote."""

import os
import pty
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tools.drivers.wire_tap import Tap
from tools.pico.emulator import Pico

_CHUNK = 4096


class Cable:
    """Carries bytes whenever the Pico's time passes."""

    def __init__(self, pico: Pico, board_end: int, port: str) -> None:
        self.port = port
        self.tap = Tap()
        self._pico, self._board_end = pico, board_end

    def carry(self) -> None:
        pico = self._pico
        with suppress(BlockingIOError):
            data = os.read(self._board_end, _CHUNK)
            pico.to_send += data
            self.tap.to_key(data)
        if pico.received:
            with suppress(BlockingIOError):
                sent = os.write(self._board_end, pico.received)
                self.tap.to_laptop(bytes(pico.received[:sent]))
                del pico.received[:sent]


@contextmanager
def plugged_in(pico: Pico) -> Iterator[Cable]:
    board_end, laptop_end = pty.openpty()
    tty.setraw(laptop_end)
    os.set_blocking(board_end, False)
    cable = Cable(pico, board_end, os.ttyname(laptop_end))
    pico.on_millisecond = cable.carry
    try:
        yield cable
    finally:
        pico.on_millisecond = lambda: None
        os.close(board_end)
        os.close(laptop_end)
