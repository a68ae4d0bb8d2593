"""One seeded game, from plugging in to the next lobby."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing

from shared_rules import asks
from tools.soak.accidents import Accidents
from tools.soak.disk import LaptopKilled
from tools.soak.host import Host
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
        host, accidents = Host(scenario), Accidents(scenario)
        while not scenario.is_back_in_lobby:
            _pass_time(scenario)
            for step in (accidents.happen, host.act, scenario.let_players_act):
                _surviving(step, accidents)
        scenario.referee.sees_history(scenario.disk)
        kinds = Counter(kind for kind, _, _ in scenario.referee.events)
    world.tally[f"games of {scenario.seats} players"] += 1
    world.tally["games with wireless keys"] += bool(scenario.paired)
    world.tally["games with paper cards"] += scenario.rules.paper
    world.tally["games abandoned"] += kinds["abandon"]
    world.tally["take-backs"] += kinds[asks.named("gave").hold]
    world.tally["floors passed or given up"] += kinds[asks.named("speak").hold]
    world.tally["stars corrected"] += kinds["correct"]
    world.tally["events stored"] += kinds.total()
    return world.tally


def _pass_time(scenario: Scenario) -> None:
    world = scenario.world
    world.now_ms += world.rng.choice(_STEP_MS)
    # A restart or a replug would free most stuck games, so none may happen to one that looks it.
    idle_ms = world.now_ms - scenario.referee.committed_at
    world.is_calm = idle_ms > CALM_AFTER_MS
    if idle_ms > STUCK_AFTER_MS or world.now_ms > LONGEST_GAME_MS:
        keys = [player.board.key for player in scenario.players]
        raise Failure(f"the game is stuck: {[key and (key.view, key.move) for key in keys]}")


def _surviving(step: Callable[[], None], accidents: Accidents) -> None:
    try:
        step()
    except LaptopKilled as death:
        accidents.kill_laptop(str(death))
