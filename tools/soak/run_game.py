"""One seeded game, from plugging in to the next lobby."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from itertools import pairwise

from shared_rules import asks
from shared_rules.deal import PAIR
from tools.soak.accidents import Accidents
from tools.soak.disk import LaptopKilled
from tools.soak.host import Host
from tools.soak.organiser import Organiser
from tools.soak.referee import Referee
from tools.soak.scenario import Scenario
from tools.soak.world import Failure, World

CALM_AFTER_MS = (
    6_000  # with nothing stored for this long, all faults are undone and no more are injected
)
STUCK_AFTER_MS = 20_000
LONGEST_GAME_MS = 3_600_000

_STEP_MS = (100, 320)


def play(seed: int) -> Counter[str]:
    """Play a game, and return what happened in it. Raises Failure if an invariant breaks."""
    world = World(seed)
    with world.seeding_secrets(), closing(Scenario(world)) as scenario:
        organiser, host, accidents = Organiser(scenario), Host(scenario), Accidents(scenario)
        while not scenario.is_back_in_lobby:
            _pass_time(scenario)
            for step in (accidents.happen, organiser.act, host.act, scenario.let_players_act):
                _surviving(step, accidents)
        for referee in scenario.referees.all:
            referee.sees_history(scenario.disk)
    tally, rules = world.tally, scenario.rules
    played = [_what_happened(referee) for referee in scenario.referees.all]
    for what in played[0]:
        tally[f"games {what}"] += any(table[what] for table in played)
    tally[f"games at {scenario.tables} tables"] += scenario.tables > 1
    players = len(scenario.referees.all[0].rounds[0].seats)
    tally[f"games of {players} players"] += scenario.tables == 1
    tally["games with a host in charge"] += scenario.is_hosted
    tally["games with wireless keys"] += bool(scenario.paired)
    tally["games with paper cards"] += rules.paper
    tally["games with just the favourites"] += rules.favourites and not rules.paper
    kinds = Counter(kind for referee in scenario.referees.all for kind, _, _ in referee.events)
    tally["take-backs"] += kinds[asks.named("gave").hold]
    tally["floors passed or given up"] += kinds[asks.named("speak").hold]
    tally["stars corrected"] += kinds["correct"]
    tally["last rounds undone"] += kinds["all_rounds"]
    tally["events stored"] += kinds.total()
    return +tally


def _what_happened(referee: Referee) -> dict[str, bool]:
    assert referee.setup is not None
    rules, seats = referee.setup.rules, [set(round_.seats) for round_ in referee.rounds]
    is_pair, is_abandoned = len(seats[0]) == PAIR, referee.events[-1][0] == "abandon"
    has_latecomer = any(later - seats[0] for later in seats)
    return {
        "abandoned": is_abandoned,
        "ended early": not is_abandoned and len(seats) < rules.rounds,
        "against the deck": is_pair,
        "against the deck, with paper cards": is_pair and rules.paper,
        "against the deck, until a latecomer came": is_pair and has_latecomer,
        "with a latecomer": has_latecomer,
        "in which someone sat out": any(one - after for one, after in pairwise(seats)),
        "in which someone sat out and came back": any(
            (after - one) & seats[0] for one, after in pairwise(seats)
        ),
    }


def _pass_time(scenario: Scenario) -> None:
    world = scenario.world
    world.now_ms += world.rng.choice(_STEP_MS)
    # A restart or a replug would free most stuck games, so none may happen to one that looks it.
    idle_ms = world.now_ms - scenario.referees.committed_at
    world.is_calm = idle_ms > CALM_AFTER_MS
    if idle_ms > STUCK_AFTER_MS or world.now_ms > LONGEST_GAME_MS:
        keys = [player.board.key for player in scenario.players]
        raise Failure(f"the game is stuck: {[key and (key.view, key.move) for key in keys]}")


def _surviving(step: Callable[[], None], accidents: Accidents) -> None:
    try:
        step()
    except LaptopKilled as death:
        accidents.kill_laptop(str(death))
