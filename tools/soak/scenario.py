"""Who and what is at the table in one seeded game."""

from shared_rules.deal import cards_needed, gift_count, receivers
from shared_rules.ranking import MIDDLES, slot_choices
from shared_rules.scoring import TIES
from tools.soak.board import Board
from tools.soak.disk import Disk
from tools.soak.laptop import Laptop
from tools.soak.network import WifiNetwork
from tools.soak.player import Player
from tools.soak.referee import Referee
from tools.soak.wireless_board import WirelessBoard
from tools.soak.world import World
from wishkey.decks.shelf import Shelf
from wishkey.engine.setup import Rules, Setup
from wishkey.household.household import Household
from wishkey.store import people
from wishkey.table.seating import Seating
from wishkey.table.table import Table
from wishkey.wish import CATEGORIES, Wish

# Short games and small tables come most often: they meet as many kinds of moment, sooner.
_SEATS = {3: 32, 4: 32, 5: 14, 6: 8, 7: 6, 8: 8}
_ROUNDS = {1: 76, 2: 15, 3: 7, 4: 1, 5: 1}
_PAPER, _GUESSING = 0.2, 0.3
_WIRELESS = (0, 0, 0.5, 1)  # the chance that a key is; a game has one of these
_DECK = [Wish(f"Wish {n}. Blåbær ★", CATEGORIES[n % 4]) for n in range(cards_needed(8, 5))]


class Scenario:
    def __init__(self, world: World) -> None:
        rng = world.rng
        self.world, self.referee = world, Referee(world)
        self.disk: Disk = Disk(lambda: self.referee.sees_commit(self.disk))
        self.seats = self._weighted(_SEATS)
        self.keyless_seats = rng.choice((0, 0, 1, rng.randrange(self.seats)))
        rounds, paper = self._weighted(_ROUNDS), rng.random() < _PAPER
        ties, middle, guess = rng.choice(TIES), rng.choice(MIDDLES), rng.random() < _GUESSING
        self.rules = Rules(rounds, paper, ties=ties, middle=middle, guess=guess)
        self._on_paper = [self.possible_stars() for _ in range(rounds)]
        for name in rng.sample(("Maja", "Åse", "Tom"), rng.randrange(4)):
            people.add(self.disk, name, people.PLAYER)
        self.laptop: Laptop | None = None  # None while it is dead
        self.is_asleep = False
        self.players: list[Player] = []
        self.wifi, wireless = WifiNetwork(world), rng.choice(_WIRELESS)
        self.paired: list[WirelessBoard] = []
        for _ in range(self.seats - self.keyless_seats):
            self.add_key(is_wireless=rng.random() < wireless)
        self.start_laptop()

    def close(self) -> None:
        self.disk.close()

    @property
    def awake(self) -> Laptop | None:
        return None if self.is_asleep else self.laptop

    @property
    def is_back_in_lobby(self) -> bool:
        return self.referee.is_over and self.laptop is not None and self.laptop.table.view is None

    def add_key(self, is_wireless: bool = False) -> Board:
        if is_wireless:
            self.paired.append(WirelessBoard(self.world, self.referee, self.disk, self.wifi))
        board = self.paired[-1] if is_wireless else Board(self.world, self.referee, self.disk)
        self.players.append(Player(self.world, self.referee, board, self.paper_stars))
        return board

    def start_laptop(self) -> None:
        table = Table(Household(self.disk), dealer=self._deal)
        self.referee.sees_restart(table)
        self.laptop = Laptop(self.world, table, self.referee, self.wifi, self.paired)

    def let_players_act(self) -> None:
        laptop = self.awake
        switchboard = laptop.switchboard if laptop else None
        is_set = laptop is not None and self._is_set(laptop.table.seating)
        for player in self.players:
            player.act(may_start=is_set and not self.referee.setup)
            player.board.exchange(switchboard)
        if laptop:
            laptop.tick()
            for player in self.players:
                player.board.check_screen(laptop.switchboard)
        else:
            self.wifi.laptop.in_flight.clear()

    def paper_stars(self) -> list[int]:
        return self._on_paper[min(self.referee.round_index, self.rules.rounds - 1)]

    def possible_stars(self) -> list[int]:
        """Play a round with paper cards."""
        rng, seats, stars = self.world.rng, range(self.seats), [0] * self.seats
        gifts = [(giver, to) for giver in seats for to in receivers(giver, self.seats, 0)]
        for receiver in seats:
            slots = rng.choice(slot_choices(gift_count(self.seats), self.rules.middle))
            givers = [giver for giver, to in gifts if to == receiver]
            for giver, earned in zip(givers, rng.sample(slots, len(slots)), strict=True):
                stars[giver] += earned
        return stars

    def _is_set(self, seating: Seating) -> bool:
        return len(seating.seats) == self.seats and seating.rules == self.rules

    def _deal(self, shelf: Shelf, seating: Seating, language: str) -> Setup:
        rng, players = self.world.rng, len(seating.seats)
        needed = 0 if seating.rules.paper else cards_needed(players, seating.rules.rounds)
        wishes = shelf.draw(_DECK, needed, rng)
        return Setup.shuffled(rng.randbytes(6).hex(), seating.rules, players, wishes, rng)

    def _weighted(self, weights: dict[int, int]) -> int:
        return self.world.rng.choices(list(weights), list(weights.values()))[0]
