"""The injected faults. Each is undone a while later."""

from collections.abc import Callable

from tools.soak.board import Board
from tools.soak.cable import BANNER
from tools.soak.disk import AFTER_COMMIT, BEFORE_COMMIT, WHILE_ANSWERING
from tools.soak.scenario import Scenario

_CHANCES = (0.02, 0.05, 0.1)  # of an accident at each step; a game has one of these
_NOISES = (0.1, 0.3, 0.6)
_AIR_NOISES = (0.1, 0.3, 0.6, 1)
_MOST_SPARES = 2
_FLOODS = (b"x" * 20_000, b"#wk1< {" * 1000, b"\r\n" * 300, bytes(range(256)) * 8)


class Accidents:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._world = scenario, scenario.world
        self._chance = self._world.rng.choice(_CHANCES)
        self._repairs: list[tuple[int, Callable[[], None]]] = []  # by when each is due
        self._spares = 0
        self._kinds: dict[Callable[[Board], None], int] = {
            self._crash: 4,
            self._sleep: 1,
            self._failing_disk: 2,
            self._unplugging: 3,
            self._key_restart: 1,
            self._spare_key: 1,
            self._bad_cable: 4,
            self._banner: 1,
            self._echo: 1,
            self._flood: 1,
            self._key_stops_reading: 1,
        }
        if scenario.paired:
            self._kinds |= {
                self._bad_wifi: 6,
                self._new_address: 2,
                self._router_restart: 1,
                self._cable_in_or_out: 3,
                self._replay: 1,
            }
        # Some cables are bad from the start, while their keys have no id or seat yet.
        for player in scenario.players:
            if self._world.slips(0.3):
                self._bad_cable(player.board)
        if scenario.paired and self._world.slips(0.3):
            self._bad_wifi(scenario.paired[0])

    def happen(self) -> None:
        world = self._world
        if world.is_calm:
            self._scenario.disk.fatal_moment = None
        for repair in [one for one in self._repairs if world.is_calm or one[0] <= world.now_ms]:
            self._repairs.remove(repair)
            repair[1]()
        if world.slips(self._chance):
            (accident,) = world.rng.choices(list(self._kinds), list(self._kinds.values()))
            accident(world.rng.choice(self._scenario.players).board)

    def kill_laptop(self, moment: str) -> None:
        scenario = self._scenario
        scenario.laptop = None
        self._begin(f"laptop deaths {moment}", scenario.start_laptop)
        keys_lose_power = self._world.slips(0.3)
        for player in scenario.players:
            player.board.lose_laptop()
            if keys_lose_power:
                self._unplugging(player.board)

    def _begin(self, name: str, repair: Callable[[], None] = lambda: None) -> None:
        self._world.tally[name] += 1
        self._repairs.append((self._world.a_while_from_now(), repair))

    def _crash(self, _: Board) -> None:
        moment = self._world.rng.choice((None, BEFORE_COMMIT, AFTER_COMMIT, WHILE_ANSWERING))
        if moment:
            self._scenario.disk.fatal_moment = moment
        elif self._scenario.laptop:
            self.kill_laptop("at rest")

    def _sleep(self, _: Board) -> None:
        self._scenario.is_asleep = True
        self._begin("laptop sleeps", lambda: setattr(self._scenario, "is_asleep", False))

    def _failing_disk(self, _: Board) -> None:
        disk = self._scenario.disk
        if self._world.slips(0.5):
            disk.is_full = True
            self._begin("disks full", disk.mend)
        else:
            disk.protect()
            self._begin("disks read-only", disk.mend)

    def _unplugging(self, board: Board) -> None:
        board.unplug()
        self._begin("keys unplugged", board.plug_in)

    def _key_restart(self, board: Board) -> None:
        board.restart()
        self._begin("keys restarted")

    def _spare_key(self, _: Board) -> None:
        if self._scenario.referees.has_begun and self._spares < _MOST_SPARES:
            self._spares += 1
            self._scenario.add_key()
            self._begin("spare keys plugged in")

    def _bad_cable(self, board: Board) -> None:
        def replace_cable() -> None:
            board.up.noise = board.down.noise = 0
            board.upset_at = self._world.now_ms

        board.up.noise = board.down.noise = self._world.rng.choice(_NOISES)
        self._world.tally["bad cables"] += 1
        self._repairs.append((self._world.a_while_from_now() + 5000, replace_cable))

    def _banner(self, board: Board) -> None:
        board.up.inject(BANNER)
        board.down.inject(b"AT\r")  # a modem manager's greeting
        self._begin("banners")

    def _echo(self, board: Board) -> None:
        board.echoes = True
        self._begin("echoes", lambda: setattr(board, "echoes", False))

    def _flood(self, board: Board) -> None:
        rng = self._world.rng
        rng.choice((board.up, board.down)).inject(rng.choice(_FLOODS))
        self._begin("floods")

    def _key_stops_reading(self, board: Board) -> None:
        board.is_deaf = True
        self._begin("keys that do not read", lambda: setattr(board, "is_deaf", False))

    def _bad_wifi(self, _: Board) -> None:
        station = self._world.rng.choice(self._scenario.wifi.stations)
        station.noise = self._world.rng.choice(_AIR_NOISES)
        self._world.tally["weak signals"] += 1
        due = self._world.a_while_from_now() + self._world.rng.choice((5000, 30_000))
        self._repairs.append((due, lambda: setattr(station, "noise", 0)))

    def _new_address(self, _: Board) -> None:
        wifi = self._scenario.wifi
        station = self._world.rng.choice(wifi.stations)
        wifi.lease(station)
        self._begin(f"addresses changed, {'laptop' if station is wifi.laptop else 'key'}")

    def _router_restart(self, _: Board) -> None:
        wifi = self._scenario.wifi
        wifi.switch_router(False)
        self._begin("routers restarted", lambda: wifi.switch_router(True))

    def _cable_in_or_out(self, _: Board) -> None:
        cabled = [board for board in self._scenario.paired if board.is_cabled]
        if cabled and self._world.slips(0.6):
            self._world.rng.choice(cabled).pull_cable()
            self._begin("cables pulled from a wireless key")
        else:
            self._world.rng.choice(self._scenario.paired).put_cable_in()
            self._begin("cables put in a wireless key")

    def _replay(self, _: Board) -> None:
        self._scenario.wifi.replay()
        self._begin("recordings played again")
