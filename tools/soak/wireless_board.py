"""A paired key on batteries, which is now and then on a cable too."""

from scorekey.key import Key
from scorekey.radio.joining import BROKEN
from shared_rules import datagrams
from tools.soak.board import Board
from tools.soak.chip import Chip
from tools.soak.disk import WHILE_ANSWERING, Disk
from tools.soak.network import LATEST_MS, Station, WifiNetwork
from tools.soak.referees import Referees
from tools.soak.world import Failure, World
from wishkey.link.link import QUIET_MS
from wishkey.link.switchboard import Switchboard
from wishkey.sim.wireless_key import new_wireless_key, radio_fields
from wishkey.store.pairings import Pairing, Pairings
from wishkey.table.tables import Tables
from wishkey.wireless.endpoint import Address
from wishkey.wireless.radio_link import POLL_MS

_A_STEP_MS = 320
_RECOVERY_MS = 9000  # a silence, and then five calls that the key may ignore
_PAYLOAD = slice(34, -32)


class WirelessBoard(Board):
    right_screen_ms = _RECOVERY_MS

    def __init__(
        self, world: World, referees: Referees, disk: Disk, model: str, wifi: WifiNetwork
    ) -> None:
        self.station, self._wifi = Station(wifi), wifi
        self._secret = world.rng.randbytes(datagrams.SECRET)
        self.pairing = datagrams.KeyEnd(self._secret, bytes).pairing
        self._paired_id = f"w{len(wifi.stations)}"
        self._parts = b""
        super().__init__(world, referees, disk, model, {"id": self._paired_id})
        self.is_cabled = False
        Pairings(disk).keep(Pairing(self.id, self._secret, "Home"))

    def put_cable_in(self) -> None:
        if not self.is_cabled:
            self._lose_cable()
            self.is_cabled, self.upset_at = True, self._world.now_ms

    def pull_cable(self) -> None:
        self._lose_cable()
        self.is_cabled, self.upset_at = False, self._world.now_ms

    def exchange(self, switchboard: Switchboard | None) -> None:
        super().exchange(switchboard)
        if self.id != self._paired_id:
            raise Failure("a key on cable and radio at once was taken for a copy")
        if self.key is None or not self._chip.has_joined:
            self.station.in_flight.clear()
        if self.key and self.key.is_dim(self.now_ms):  # the laptop is slower to miss it
            self.right_screen_ms = _RECOVERY_MS + POLL_MS
        self._note_faults(switchboard)

    def check_screen(self, switchboard: Switchboard) -> None:
        self._note_faults(switchboard)  # its newest view may have been lost since the exchange
        super().check_screen(switchboard)

    def _note_faults(self, switchboard: Switchboard | None) -> None:
        upset_at = max(self.station.upset_at, self._wifi.laptop.upset_at)
        if not self._wifi.is_up or switchboard is None:
            upset_at = self._world.now_ms
        if self._world.now_ms - upset_at <= _A_STEP_MS:
            self.upset_at = max(upset_at, self.upset_at or 0)

    def sees_datagram(self, tables: Tables, datagram: bytes, to: Address) -> None:
        """Check what the laptop sends in this key's name."""
        if not (payload := datagram[_PAYLOAD]):
            return
        since_ms = self._world.now_ms - self.station.left_at.get(to[0], -(10**9))
        if to[0] != self.station.host and since_ms > QUIET_MS + LATEST_MS + _A_STEP_MS:
            raise Failure(f"a view leaked to {to}, where its key is not")
        self._parts += payload
        if payload.endswith(b"\n"):
            line, self._parts = self._parts, b""
            self._sees_sent(tables, line)
            self._disk.reach(WHILE_ANSWERING)

    def _start(self) -> None:
        self._chip = Chip(self._world, self._wifi, self.station)
        radio = radio_fields(self._secret)
        self.key, self._carrier = new_wireless_key(
            self._flash, radio, self._chip, self.now_ms, self.model
        )

    def _say(self, key: Key) -> None:
        while self._carrier.work(self.now_ms, may_block=True):
            pass
        if self._carrier._joining.state == BROKEN:  # the firmware takes any error for that
            raise Failure("a key's carrier raised an error")
        if (line := self._carrier.line_for_cable()) and self.is_cabled:
            self._send_up(line)

    def _listen(self, key: Key) -> None:
        if self.is_cabled:
            super()._listen(key)
        while self._carrier.has_input():
            with self._taking_view(key):
                self._carrier.receive(self.now_ms)
