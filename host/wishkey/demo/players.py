"""The demo's bots, each with a finger on a key."""

import asyncio
from collections.abc import Callable, Sequence

from scorekey.key import DIM_AFTER_MS
from scorekey.radio.wireless_key import WAKING_MS
from wishkey.bots import choices
from wishkey.bots.characters import CHARACTERS
from wishkey.decks.packs import themes_of
from wishkey.engine.moves import Move
from wishkey.engine.views import Phase
from wishkey.link.key_view import key_view
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.sim.finger import perform
from wishkey.sim.gestures import Gesture, Touchable
from wishkey.table.playing import prompt_of
from wishkey.table.table import Table

_SKIP_MS = 50
_MOST_SKIPS = 20_000
_SURELY_AWAKE_MS = DIM_AFTER_MS // 3  # a key's clock runs ahead of the room's


def next_move(table: Table, seed: str) -> tuple[int, Move] | None:
    """Return the move that comes next when seats act in order, or None once the game is over."""
    if table.view and table.view.phase is Phase.END:
        return None
    prompts = [prompt_of(table, seat.holder) for seat in table.seating.seats]
    for seat, (prompt, character) in enumerate(zip(prompts, CHARACTERS.values(), strict=False)):
        if "ready" in prompt.moves:
            return seat, Move("ready", prompt.turn)
        if prompt.view and (
            move := choices.choose(prompt.view, character, seed, themes_of)
            or choices.sharing_move(prompt.view)
        ):
            return seat, move
    seat = (table.view and table.view.speaker) or 0
    return seat, Move("go_on" if table.view else "start", prompts[seat].turn)


class Players:
    """`wait_s` is the real time to wait for an answer whenever the clock skips ahead."""

    def __init__(
        self, room: Room, keys: Sequence[Touchable], wait_s: float, wireless: bool, model: str
    ) -> None:
        self._room, self._keys, self._wait_s, self._are_wireless = room, keys, wait_s, wireless
        self._model = model
        self._touched_at = [room.now_ms()] * len(keys)

    async def play(self, seed: str, pace: float) -> None:
        while found := next_move(self._room.table, seed):
            await self.make(*found)
            await asyncio.sleep(pace)

    async def make(self, seat: int, move: Move) -> None:
        """Make a move on a seat's key, and wait until the table has taken it."""
        room, table = self._room, self._room.table
        holder = table.seating.seats[seat].holder

        def has_view() -> bool:
            link = room.switchboard.link_of(holder)
            return link is not None and link.is_current

        await self._until(has_view)
        if prompt_of(table, holder).turn == move.turn:  # unless someone on the page got there first
            self._wake(seat)
            # A key on screen may have been made a Dial, on which a face takes room.
            model = room.simulated[holder].model if holder in room.simulated else self._model
            view = key_view(table, holder, room.household.key_knows[holder.id])
            perform(self._keys[seat], [view], move, room.counter(holder) or 0, model)
            await self._until(lambda: prompt_of(table, holder).turn != move.turn)

    def _wake(self, seat: int) -> None:
        """A sleeping key on batteries uses its first press only to wake."""
        key, now = self._keys[seat], self._room.now_ms()
        if self._are_wireless and now - self._touched_at[seat] > _SURELY_AWAKE_MS:
            key.do(Gesture("turn", 1))
            key.do(Gesture("turn", -1))
            key.wait(WAKING_MS)
        self._touched_at[seat] = now

    async def _until(self, condition: Callable[[], bool]) -> None:
        for _ in range(_MOST_SKIPS):
            await asyncio.sleep(self._wait_s)
            if self._room.table.trouble:
                raise self._room.table.trouble
            if condition():
                return
            self._room.skipped_ms += _SKIP_MS
            self._room.wireless.tick()
            for key in self._keys:
                key.wait(_SKIP_MS)
        raise Refusal("demo_stuck")
