"""A bad cable or radio link, for demos and tests."""

from random import Random

from wishkey.link.link import Sink


class Noise:
    """Wraps a sink of bytes, and may `spoil` each line."""

    def __init__(self, sink: Sink, chance: float, rng: Random) -> None:
        self._sink, self._chance, self._rng = sink, chance, rng
        self._partial = b""

    def __call__(self, data: bytes) -> None:
        *lines, self._partial = (self._partial + data).split(b"\n")
        for line in lines:
            self._sink(b"".join(spoil(line + b"\n", self._chance, self._rng)))


def spoil(data: bytes, chance: float, rng: Random) -> list[bytes]:
    """Return what arrives of a line or datagram that may be dropped, damaged or doubled."""
    if not data or rng.random() >= chance:
        return [data]
    at = rng.randrange(len(data))
    # A printable byte: a stray Ctrl-C would stop a real board, as it is meant to.
    damaged = data[:at] + bytes([rng.randrange(32, 127)]) + data[at + 1 :]
    return rng.choice(([], [damaged], [data, data]))
