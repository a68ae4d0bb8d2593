"""Who and what is at the tables in one seeded game."""

from shared_rules.deal import PAIR, cards_needed, gift_count, receivers
from shared_rules.ranking import MIDDLES, slot_choices
from shared_rules.scoring import TIES
from tools.soak.board import Board
from tools.soak.disk import Disk
from tools.soak.laptop import Laptop
from tools.soak.network import WifiNetwork
from tools.soak.player import Player
from tools.soak.referee import Referee
from tools.soak.referees import Referees
from tools.soak.wireless_board import WirelessBoard
from tools.soak.world import World
from wishkey.decks.shelf import Pool, Shelf
from wishkey.engine.setup import Rules, Setup
from wishkey.household.household import Household
from wishkey.store import people
from wishkey.table.seating import Seating
from wishkey.table.table import Table
from wishkey.wish import CATEGORIES, Wish

# Short games and small tables come most often: they meet as many kinds of moment, sooner.
_TABLES = {1: 92, 2: 5, 3: 3}
_SEATS = {2: 16, 3: 27, 4: 29, 5: 11, 6: 6, 7: 5, 8: 6}
_ROUNDS = {1: 76, 2: 15, 3: 7, 4: 1, 5: 1}
_PAPER, _GUESSING, _FAVOURITES = 0.2, 0.3, 0.25
_WIRELESS = (0, 0, 0.5, 1)  # the chance that a key is; a game has one of these
_IN_COLOUR = 0.15  # the chance that a key is
_DECK = [
    Wish(f"Wish {n}. Blåbær ★", CATEGORIES[n % 4], "🐌🐝🦕🐳🦉"[n % 5])
    for n in range(cards_needed(8, 5))
]
_POOL = Pool({wish.text.casefold(): wish for wish in _DECK}, {})


class Scenario:
    def __init__(self, world: World) -> None:
        rng = world.rng
        self.world = world
        self.tables = self._weighted(_TABLES)
        self.referees = Referees(world, self.tables)
        self.disk: Disk = Disk(lambda: self.referees.sees_commit(self.disk))
        seats, rounds = self._weighted(_SEATS), self._weighted(_ROUNDS)
        self.keyless_seats = rng.choice((0, 0, 1, rng.randrange(seats)))
        if self.tables > 1:
            seats, self.keyless_seats = self.tables + rng.randint(1, 4), 0
        elif seats == PAIR:  # whose rounds are short, and which a latecomer changes the most
            rounds = max(rounds, rng.choice((1, 2)))
        self.rules = Rules(
            rounds,
            paper=rng.random() < _PAPER,
            ties=rng.choice(TIES),
            middle=rng.choice(MIDDLES),
            guess=rng.random() < _GUESSING,
            favourites=rng.random() < _FAVOURITES,
        )
        self.is_hosted = rng.random() < (0.5 if self.tables > 1 else 0.05)
        self.seats_may_start = False  # until the host has set the tables
        self._on_paper: dict[tuple[Referee, int, int], list[int]] = {}
        for name in rng.sample(("Maja", "Åse", "Tom"), rng.randrange(4)):
            people.add(self.disk, name, people.PLAYER)
        self.laptop: Laptop | None = None  # None while it is dead
        self.is_asleep = False
        self.players: list[Player] = []
        self.wifi, wireless = WifiNetwork(world), rng.choice(_WIRELESS)
        self.paired: list[WirelessBoard] = []
        for _ in range(seats - self.keyless_seats):
            self.add_key(is_wireless=rng.random() < wireless)
        self.start_laptop()

    def close(self) -> None:
        self.disk.close()

    @property
    def awake(self) -> Laptop | None:
        return None if self.is_asleep else self.laptop

    @property
    def is_back_in_lobby(self) -> bool:
        if self.laptop is None or not all(referee.is_over for referee in self.referees.all):
            return False
        return not any(table.view for table in self.laptop.tables.all)

    def add_key(self, is_wireless: bool = False) -> Board:
        model = "m5dial" if self.world.rng.random() < _IN_COLOUR else "pico"
        parts = self.world, self.referees, self.disk, model
        if is_wireless:
            self.paired.append(WirelessBoard(*parts, self.wifi))
        board = self.paired[-1] if is_wireless else Board(*parts)
        self.players.append(Player(self.world, self.referees, board, self.paper_stars))
        return board

    def start_laptop(self) -> None:
        household = Household(self.disk)
        # A change of players deals again, and the referee knows a wish only by its words.
        household.shelf.pool = lambda *languages: _POOL  # type: ignore[method-assign]
        table = Table(household, dealer=self._deal)
        self.laptop = Laptop(self.world, table, self.referees, self.wifi, self.paired)

    def let_players_act(self) -> None:
        laptop = self.awake
        switchboard = laptop.switchboard if laptop else None
        tables = laptop.tables.all if laptop and self.seats_may_start else []
        unplayed = [table.seating for table in tables if not self.referees.at(table).setup]
        for player in self.players:
            player.act(may_start=any(one.has(player.board.holder) for one in unplayed))
            player.board.exchange(switchboard)
        if laptop:
            laptop.tick()
            for player in self.players:
                player.board.check_screen(laptop.switchboard)
        else:
            self.wifi.laptop.in_flight.clear()

    def paper_stars(self, turn: str, players: int) -> list[int]:
        referee = self.referees.asking(turn)
        round_ = referee, len(referee.rounds), players
        if round_ not in self._on_paper:
            self._on_paper[round_] = self.possible_stars(players)
        return self._on_paper[round_]

    def possible_stars(self, players: int) -> list[int]:
        """Play a round with paper cards."""
        rng, seats, stars = self.world.rng, range(players), [0] * players
        gifts = [(giver, to) for giver in seats for to in receivers(giver, players, 0)]
        for receiver in seats:
            slots = rng.choice(slot_choices(gift_count(players), self.rules.middle))
            givers = [giver for giver, to in gifts if to == receiver]
            for giver, earned in zip(givers, rng.sample(slots, len(givers)), strict=True):
                stars[giver] += earned
        return stars

    def _deal(self, shelf: Shelf, seating: Seating, language: str) -> Setup:
        rng, players = self.world.rng, len(seating.seats)
        needed = 0 if seating.rules.paper else cards_needed(players, seating.rules.rounds)
        wishes = shelf.draw(_DECK, needed, rng)
        return Setup.shuffled(rng.randbytes(6).hex(), seating.rules, players, wishes, rng)

    def _weighted(self, weights: dict[int, int]) -> int:
        return self.world.rng.choices(list(weights), list(weights.values()))[0]
