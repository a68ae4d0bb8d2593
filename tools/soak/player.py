"""A person with a key, who knows only what it shows, and sometimes thinks again."""

from collections.abc import Callable
from typing import Any

from scorekey.key import SETTLE_MS, Key
from scorekey.questions.dialogue import Dialogue
from shared_rules import asks
from tools.drivers.key_player import presses, random_choice
from tools.soak.board import Board
from tools.soak.referees import Referees
from tools.soak.world import Failure, World
from wishkey.engine.moves import Move
from wishkey.sim.finger import next_gesture
from wishkey.sim.gestures import PRESS
from wishkey.sim.simulated_key import touch

_MOST_GESTURES = 24  # at one go; a move can take longer, and so be cut short
_FOR_ANYONE = ("take_floor", "nudge", "go_on", "start", "confirm", "enter", "guess")
_BACK_IN = {"come_back": 0.03, "join": 0.15}  # the chance at each step, once a game has begun


class Player:
    """`paper_stars` returns the stars on the table, given a turn and how many play."""

    def __init__(
        self,
        world: World,
        referees: Referees,
        board: Board,
        paper_stars: Callable[[str, int], list[int]],
    ) -> None:
        self.board = board
        self._world, self._referees, self._paper_stars = world, referees, paper_stars
        self._answering: Dialogue | None = None
        self._plan: Move | None = None

    def act(self, may_start: bool) -> None:
        key = self.board.key
        if key is None or key.view is None or key.move:
            return
        if key.on_screen is not key.dialogue:
            touch(key, PRESS, self.board.now_ms)  # closes a message, and the menu too
            return
        if key.dialogue is not self._answering or not _is_on_offer(self._plan, key.view):
            self._answering, self._plan = key.dialogue, self._choose(key.view, may_start)
        if self._plan:
            self._work(key, self._plan)

    def _work(self, key: Key, plan: Move) -> None:
        self.board.skipped_ms += key.dialogue.step.wait_ms
        now = self.board.now_ms
        for _ in range(self._world.rng.randint(1, _MOST_GESTURES)):
            step = key.dialogue.step
            gesture = next_gesture(key.dialogue, plan)
            key.shown_at = now - SETTLE_MS  # a pause at each step would make the soak far longer
            touch(key, gesture, now)
            if key.move:
                self._referees.sees_made(self.board.id, key.move)
                self._check(key.move, plan)
                return  # the plan stands, to be tried again if it is refused
            if gesture is PRESS and key.dialogue.step is step:
                return  # too soon after a new question

    def _check(self, made: dict[str, Any], plan: Move) -> None:
        if made["do"] != plan.kind or any(made[name] != plan.facts[name] for name in plan.facts):
            raise Failure(f"a player chose {plan}, and the key sent {made}")

    def _choose(self, view: Any, may_start: bool) -> Move | None:
        world = self._world
        ask = asks.named(view["ask"])
        kinds = presses(view)
        if ask.hold in view["moves"] and world.slips(0.02):
            return Move(ask.hold, view["turn"])
        if not kinds or (kinds == ["start"] and not may_start):
            return None
        kind = kinds[-1]
        is_in_no_hurry = kind in _FOR_ANYONE and world.slips(0.3)
        is_outside = kind in _BACK_IN and self._referees.has_begun
        if is_in_no_hurry or (is_outside and world.rng.random() > _BACK_IN[kind]):
            return None
        return Move(kind, view["turn"], self._facts(kind, view))

    def _facts(self, kind: str, view: Any) -> dict[str, Any]:
        rng = self._world.rng
        match kind:
            case "name":
                return {"person": rng.choice([None, *(person for person, _ in view["people"])])}
            case "enter":
                on_paper = self._paper_stars(view["turn"], len(view["stars"]))
                return entry(self._world, on_paper, view["stars"])
        return random_choice(kind, view, rng)


def _is_on_offer(plan: Move | None, view: Any) -> bool:
    if plan is None or plan.facts.get("person") is None:
        return plan is not None
    return any(person == plan.facts["person"] for person, _ in view["people"])


def entry(world: World, on_paper: list[int], entered: list[Any]) -> dict[str, Any]:
    """Return the stars to enter next, now and then somebody else's by mistake."""
    seats = range(len(on_paper))
    whose = world.rng.choice([seat for seat in seats if entered[seat] != on_paper[seat]] or seats)
    stars = world.rng.choice(on_paper) if world.slips(0.1) else on_paper[whose]
    return {"whose": whose, "stars": stars}
