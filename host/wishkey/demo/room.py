"""A room with a key at every seat: simulated or a MicroPython process, by cable or by radio."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from random import Random

from wishkey.demo import wireless_keys
from wishkey.demo.players import Players
from wishkey.link.noise import Noise
from wishkey.room import Room, running
from wishkey.sim.gestures import Touchable
from wishkey.sim.micropython_key import MicroPythonKey, new_flash
from wishkey.table.table import Table
from wishkey.usb.ports import Ports

_PROCESS_WAIT_S = 0.004


@asynccontextmanager
async def demo_room(
    table: Table, micropython: str | None, model: str, wireless: bool, noise: float, rng: Random
) -> AsyncIterator[tuple[Room, Players]]:
    wrap = partial(Noise, chance=noise, rng=rng)
    room = Room(table, wrap)
    holders = [seat.holder for seat in table.seating.seats]
    for key_id in list(table.household.pairings.by_id):  # of an earlier demo
        table.household.pairings.forget(key_id)
    async with AsyncExitStack() as stack:
        start = None if micropython is None else partial(_start_process, stack, micropython, model)
        keys: Sequence[Touchable]
        if wireless:
            keys = await wireless_keys.start_keys(stack, room, start, noise, rng)
        elif start:
            keys = cabled = [start(holder.id, None) for holder in holders]
            room.ports = Ports(room.switchboard, [key.port for key in cabled], list, wrap)
            await stack.enter_async_context(running(room.ports.watch()))
        else:
            room.tick()
            keys = [room.simulated[holder] for holder in holders]
        await stack.enter_async_context(running(room.run()))
        await asyncio.sleep(0)
        yield room, Players(room, keys, _PROCESS_WAIT_S if start else 0, wireless, model)


def _start_process(
    stack: AsyncExitStack, program: str, model: str, key_id: str, radio: dict[str, object] | None
) -> MicroPythonKey:
    flash = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wishkey-")))
    key = MicroPythonKey(program, new_flash(flash, radio, model, id=key_id))
    stack.callback(key.unplug)
    return key
