"""A bad cable, for demos and tests."""

from random import Random

from wishkey.link.link import Sink


class Noise:
    """Wraps a sink of bytes so that each line is, with some chance, dropped, damaged or doubled."""

    def __init__(self, sink: Sink, chance: float, rng: Random) -> None:
        self._sink, self._chance, self._rng = sink, chance, rng
        self._partial = b""

    def __call__(self, data: bytes) -> None:
        *lines, self._partial = (self._partial + data).split(b"\n")
        for line in lines:
            self._sink(self._add_noise(line + b"\n"))

    def _add_noise(self, line: bytes) -> bytes:
        if self._rng.random() >= self._chance:
            return line
        at = self._rng.randrange(len(line))
        # A printable byte: a stray Ctrl-C would stop a real board, as it is meant to.
        damaged = line[:at] + bytes([self._rng.randrange(32, 127)]) + line[at + 1 :]
        return self._rng.choice((b"", damaged, line + line))
