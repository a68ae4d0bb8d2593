"""The laptop's real table and link, joined to an emulated Pico and running on its clock."""

from tools.drivers.seeded_table import seeded_table
from tools.drivers.wire_tap import Tap
from tools.pico.emulator import Pico
from wishkey.link.switchboard import Switchboard
from wishkey.table.tables import Tables


class Laptop:
    """It answers within a millisecond. `sent_at` has the time of each of `tap.views`."""

    def __init__(self, pico: Pico) -> None:
        self.tap = Tap()
        self.sent_at: list[float] = []
        self._pico = pico
        self._switchboard = Switchboard(Tables(seeded_table()), lambda: int(pico.now_ms))
        self._link = self._switchboard.attach("emulated", self._send)
        pico.on_millisecond = self._hear

    def _send(self, line: bytes) -> None:
        self.tap.to_key(line)
        self.sent_at += [self._pico.now_ms] * (len(self.tap.views) - len(self.sent_at))
        self._pico.to_send += line

    def _hear(self) -> None:
        data = bytes(self._pico.received)
        self._pico.received.clear()
        self.tap.to_laptop(data)
        self._switchboard.hear(self._link, data)
