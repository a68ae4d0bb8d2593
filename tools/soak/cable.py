"""One direction of a cable that does to lines everything a bad cable can."""

from heapq import heappop, heappush
from itertools import count

from tools.soak.world import World

BANNER = b'MicroPython v1.27.0; Raspberry Pi Pico with RP2040\r\nType "help()"\r\n>>> '

_LATEST_MS = 5000
_DIGITS = b"0123456789"


class Cable:
    def __init__(self, world: World) -> None:
        self.noise = 0.0  # the chance that a line is spoilt
        self.clear_at = 0  # when the last spoilt line will have arrived
        self._world = world
        self._in_flight: list[tuple[int, int, bytes]] = []  # by when each is due
        self._order = count()
        self._ends_in_junk = False

    def send(self, line: bytes) -> None:
        if self._ends_in_junk:  # however long ago that came, it spoils the line that it runs into
            self._ends_in_junk, self.clear_at = False, max(self.clear_at, self._world.now_ms)
        if self.noise and self._world.slips(self.noise):
            self._spoil(line)
        else:
            self._carry(line)

    def inject(self, junk: bytes) -> None:
        self._carry(junk)
        self._ends_in_junk = not junk.endswith(b"\n")
        self.clear_at = max(self.clear_at, self._world.now_ms)

    def arrived(self) -> list[bytes]:
        """Return what has arrived, in the pieces in which a read would find it."""
        pieces = []
        while self._in_flight and self._in_flight[0][0] <= self._world.now_ms:
            pieces.append(heappop(self._in_flight)[2])
        return pieces

    def cut(self) -> None:
        self._in_flight.clear()

    def _spoil(self, line: bytes) -> None:
        rng = self._world.rng
        at, late_ms = rng.randrange(len(line)), rng.randrange(_LATEST_MS)
        # A changed digit leaves sound JSON, and perhaps a legal move: only the CRC can tell.
        digit = rng.choice([place for place, byte in enumerate(line) if byte in _DIGITS])
        fate, pieces = rng.choice(
            [
                ("dropped", []),
                ("damaged", [(0, line[:at] + rng.randbytes(1) + line[at + 1 :])]),
                ("damaged", [(0, line[:digit] + b"%d" % rng.randrange(5) + line[digit + 1 :])]),
                ("doubled", [(0, line), (0, line)]),
                ("doubled", [(0, line), (late_ms, line)]),
                ("late", [(late_ms, line)]),
                ("split", [(0, line[:at]), (late_ms // 20, line[at:])]),
            ]
        )
        self._world.tally[f"lines {fate}"] += 1
        self.clear_at = max(self.clear_at, self._world.now_ms + late_ms)
        for delay_ms, piece in pieces:
            self._carry(piece, delay_ms)

    def _carry(self, data: bytes, delay_ms: int = 0) -> None:
        heappush(self._in_flight, (self._world.now_ms + delay_ms, next(self._order), data))
